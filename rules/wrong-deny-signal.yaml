level: error
title: The guard denies in a way that this agent ignores
why: >-
  It exits 1, exits 2 where only JSON counts, prints another agent's JSON, or prints other text beside its JSON. A
  script that speaks to several agents is fine if one of its answers works here. A warning where other denies in the
  script may work, where the agent takes its allow for a failure and blocks every call, and for a hook imported from
  another agent's settings.
remedy: >-
  Deny as the finding says, then check with `audit probe`.
bad:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
        {"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
    guard.sh: |
      if grep -q 'rm -rf'; then echo 'blocked: rm -rf' >&2; exit 1; fi
good:
  files:
    guard.sh: |
      if grep -q 'rm -rf'; then echo 'blocked: rm -rf' >&2; exit 2; fi
