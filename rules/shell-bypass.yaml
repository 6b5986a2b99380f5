level: warning
title: A guard covers file tools but not the shell
why: >-
  `echo x > .env` writes a file with no file tool. Another script on the shell does not help, as it does not apply
  this guard's rule. Neither does a wider matcher, while the script lets every command through. A dispatcher script
  that loads this guard, or has a subcommand for each matcher, counts as the same guard. A note where the guard denies
  only if a variable is set, or where the verdict of a guard on the shell is unknown.
remedy: >-
  Register the same guard for the shell and have it check commands, or restrict the shell with a sandbox.
bad:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "Edit|Write", "hooks": [
        {"type": "command", "command": "echo no >&2; exit 2"}]}]}}
good:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "Edit|Write|Bash", "hooks": [
        {"type": "command", "command": "echo no >&2; exit 2"}]}]}}
