level: warning
title: An entry under `protect` cannot mean what its author meant
why: >-
  It would protect nothing: a regular expression, an agent's own rule syntax, an absolute path with one slash, or two
  patterns in one string. `audit enforce` refuses such a policy, and `audit leaks` reports the entry as unknown.
remedy: Write the entry as the finding shows.
bad:
  files:
    hook-policy.yaml: |
      protect:
        history: {run: ["Bash(git push:*)"]}
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [
        {"matcher": "*", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
good:
  files:
    hook-policy.yaml: |
      protect:
        history: {run: [git push]}
