level: warning
title: A result rests on a guard that is unconfirmed
why: >-
  No call was found that the guard denies. A server, a model or a program outside the project decides, or the code
  has a deny that none of the calls that were tried reaches. That is reported where a named hook rests on the guard,
  where a requirement with `basis: assumed` does, where an upgrade hands it a tool with a new name or new arguments,
  and where a change puts it in place of a confirmed one.
remedy: >-
  List a call that it denies under the policy's `tests`. If its code cannot be followed, run it with
  `audit leaks --receipt FILE` and give the audit that receipt, or record your own test in a waiver.
bad:
  files:
    hook-policy.yaml: |
      require:
        guarded: [shell]
        basis: assumed
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "company-guard check"}]}]}}
good:
  files:
    hook-policy.yaml: |
      require:
        guarded: [shell]
        basis: assumed
      waivers:
        - {rule: guard-unread, reason: The security team tests company-guard in its own repository}
