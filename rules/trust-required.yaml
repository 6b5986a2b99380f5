level: note
title: The hooks run only after a trust step
why: >-
  Trust is stored on each user's machine, so a repository cannot show it, and most agents skip untrusted hooks without
  a message. A warning under --base when the change revokes trust that users have given.
remedy: >-
  Have each user, and each CI job, take the step. Hooks in a managed layer (`audit enforce --managed`) need none.
bad:
  files:
    .codex/hooks.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
        {"type": "command", "command": "echo no >&2; exit 2"}]}]}}
good:
  files:
    .codex/hooks.json: |
      {}
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
        {"type": "command", "command": "echo no >&2; exit 2"}]}]}}
