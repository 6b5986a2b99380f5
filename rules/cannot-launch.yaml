level: error
title: The hook cannot start
why: >-
  The script is missing from the folder where the agent looks, is run directly without the executable bit, has CRLF in
  its `#!` line, or is sent with a request and does not compile; or an HTTP hook's host is out of the agent's reach.
  The finding says whether that allows or blocks every call. A warning off the pre-tool event, where the command first
  tests for the file, where the hook can still deny in another way, and where it is plainly no guard and blocks nothing.
  A script that a committed or staged config needs and git does not have is missing from every other clone. That is a warning where
  git ignores the script, and is not reported while the config has unstaged edits.
  A note for a file that a guard's script needs only for some calls.
remedy: >-
  Commit the script, correct its path or mode, or start it through its interpreter.
bad:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
        {"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
    guard.sh: |
      #!/bin/sh
      if grep -q 'rm -rf'; then echo 'blocked: rm -rf' >&2; exit 2; fi
good:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
        {"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
