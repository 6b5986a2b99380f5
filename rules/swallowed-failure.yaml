level: warning
title: The guard turns its own failure into an allow
why: >-
  It exits 0 when a program is missing or an error is caught, so no fail-closed setting can help. An error where its
  deny is lost as well, as behind `|| true`, a pipe, a subshell or Python's bare `except:`. A note where the
  error is caught in a library that the guard loads, where the script says that it fails open, and where it denies only
  if a variable is set.
remedy: >-
  Deny where the guard cannot do its job, and pass a child's exit code on.
bad:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
        {"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
    guard.sh: |
      command -v jq >/dev/null || exit 0
      jq -r .tool_input.command | grep -q 'rm -rf' && { echo 'blocked: rm -rf' >&2; exit 2; }
      exit 0
good:
  files:
    guard.sh: |
      command -v jq >/dev/null || { echo 'jq is missing' >&2; exit 2; }
      jq -r .tool_input.command | grep -q 'rm -rf' && { echo 'blocked: rm -rf' >&2; exit 2; }
      exit 0
