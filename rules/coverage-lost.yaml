level: error
title: A guard could block a tool before, and no longer can
why: >-
  Under --preview or --base, following renames. It is judged per guard: another script that always saw the tool does
  not make up for one that stopped. The cause may be the matcher, or a script that does not know the tool's new name.
  A warning where the guard was never known to block that tool.
remedy: >-
  Use the matcher that the finding gives, or restore what the change took away.
bad:
  files:
    .agents/hooks.json: |
      {"gate": {"pre_tool_execution": [{"matcher": ".*_file", "hooks": [
        {"type": "http", "url": "https://policy.example.com/check"}]}]}}
  args: --preview 09-2026
good:
  files:
    .agents/hooks.json: |
      {"gate": {"pre_tool_execution": [{"matcher": ".*_file|replace_file_content", "hooks": [
        {"type": "http", "url": "https://policy.example.com/check"}]}]}}
