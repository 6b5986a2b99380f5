level: warning
title: The version is newer than anything that the catalog has checked
why: >-
  It is judged by the newest known facts, which a release can change. Under --preview it is an error, whatever level
  the policy gives it, because nothing was compared.
remedy: >-
  Upgrade hook-audit, or draft a catalog file with `audit catalogs capture` and pass it with --catalog.
bad:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
        {"type": "command", "command": "echo no >&2; exit 2"}]}]}}
  args: --target claude-code@9.0.0
good:
  args: --target claude-code@2.1.358
