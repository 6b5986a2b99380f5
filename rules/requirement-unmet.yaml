level: error
title: An agent falls short of what the policy requires
why: >-
  The policy requires a guard on an effect, guards that fail closed, or a named hook that sees certain tools, and this
  agent's configuration does not deliver it. Only guarded and removed tools meet a requirement, and an
  unconfirmed one only under `basis: assumed`. It is a warning where a named hook misses a tool that no hook can see, and
  where the answer depends on a disputed fact.
remedy: >-
  Widen the matcher, register the hook or set the fail-closed switch. Where hooks cannot meet the requirement, use the
  agent's own permissions or sandbox, and record that in a waiver.
bad:
  files:
    hook-policy.yaml: |
      require:
        guarded: [shell]
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [
        {"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
good:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [
        {"matcher": "*", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
