level: error
title: A waiver is past its last day
why: The waiver no longer holds, so the finding that it covered counts again.
remedy: Fix the cause and remove the waiver, or agree on a later day.
bad:
  files:
    hook-policy.yaml: |
      waivers:
        - {rule: shell-bypass, reason: The shell guard is in review, until: 2026-01-31}
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [
        {"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
  args: --today 2026-02-01
good:
  files:
    hook-policy.yaml: |
      waivers:
        - {rule: shell-bypass, reason: The shell guard is in review, until: 2026-02-28}
