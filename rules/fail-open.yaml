level: warning
title: When a guard fails, the tool runs
why: >-
  Most agents count a crash, a timeout, a missing program or an HTTP error as approval. There is one finding per
  agent. It is a note where each guard says that it fails open, is not known to block any tool, starts no script,
  comes from another agent's settings, or is open only to a timeout for which the agent has no setting, or only by its
  own `swallowed-failure`.
remedy: >-
  Set the agent's fail-closed switch where it has one. Where it has none, the finding says what comes closest.
bad:
  files:
    guard.sh: |
      echo no >&2; exit 2
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
        {"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR/guard.sh\""}]}]}}
good:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
        {"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR/guard.sh\"", "onFailure": "block"}]}]}}
