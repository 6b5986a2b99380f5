level: warning
title: A hook approves whatever it does not deny
why: >-
  On some agents "allow" is not "no objection": it skips the prompt that the user would have seen. A guard that ends
  with it approves every command that its author did not think of.
remedy: >-
  Print nothing and exit 0 where the hook has no objection.
bad:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh guard.sh"}]}]}}
    guard.sh: |
      if grep -q 'rm -rf'; then exit 2; fi
      echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'
good:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh guard.sh"}]}]}}
    guard.sh: |
      if grep -q 'rm -rf'; then exit 2; fi
