level: warning
title: A result rests on a guard whose code could not be read
why: >-
  A server, a model or a program outside the project decides, so the guard is only assumed to block. That is reported
  where a requirement or a named hook rests on it, where an upgrade hands it a tool with a new name or new arguments,
  and where a change puts it in place of a guard that was read.
remedy: >-
  Test the guard with `audit probe` and record that in a waiver, or make the decision in a script of the project.
bad:
  files:
    hook-policy.yaml: |
      require:
        guarded: [shell]
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "company-guard check"}]}]}}
good:
  files:
    hook-policy.yaml: |
      require:
        guarded: [shell]
      waivers:
        - {rule: guard-unread, reason: The security team tests company-guard in its own repository}
