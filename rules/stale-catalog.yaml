level: note
title: The facts for an agent that is not pinned are old
why: >-
  With no version, or `latest`, an agent is judged by the newest release that hook-audit knows. Most agents release
  every few days, so your developers may run one that nobody has checked. A note after 30 days, and a warning after 180.
remedy: >-
  Upgrade hook-audit, pin the version under `targets`, or check the installed release with `audit --preview latest
  --agent PATH`.
bad:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
        {"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    own/new.yaml: |
      {schema: 1, provider: claude-code, version: "9.0.0", evidence: {kind: ran, ref: capture, date: 2027-01-01}}
  args: --catalog own --today 2027-03-01
good:
  args: --catalog own --today 2027-03-01 --target claude-code@9.0.0
