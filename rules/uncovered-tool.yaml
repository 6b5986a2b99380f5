level: error
title: A guard sees one tool of an effect, but not its sibling
why: >-
  The model picks whichever tool does the job, so a guard that sees file writes but not edits is walked round. A
  warning for a conditional or only reported sibling, for a notebook editor, for one that only another guard sees, for one
  that the matcher selects and the script always lets through, and for a shell with no guard at all. A note where no
  guard sees file edits or MCP tools at all, and for a notebook editor in a project of 20 or more files with no notebook
  (plugins excepted from both). Other niche tools, and those of a platform that the policy does not list, raise nothing.
remedy: >-
  Add the tool to the matcher, and make sure that the script reads its parameters.
bad:
  files:
    .agents/hooks.json: |
      {"gate": {"pre_tool_execution": [{"matcher": ".*_file|code_execution", "hooks": [
        {"type": "http", "url": "https://policy.example.com/check"}]}]}}
good:
  files:
    .agents/hooks.json: |
      {"gate": {"pre_tool_execution": [{"matcher": ".*_file|replace_file_content|code_execution", "hooks": [
        {"type": "http", "url": "https://policy.example.com/check"}]}]}}
