level: note
title: The agent can rewrite its own hooks
why: >-
  The config and the scripts are files in the workspace, which the agent can edit like any other.
remedy: >-
  Deny edits to them, or ship the hooks in a managed layer (`audit enforce --managed`), and review changes to them.
bad:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
        {"type": "command", "command": "echo no >&2; exit 2"}]}]}}
good:
  files:
    .claude/settings.json: |
      {"permissions": {"deny": ["Edit(.claude/**)"]},
       "hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
        {"type": "command", "command": "echo no >&2; exit 2"}]}]}}
