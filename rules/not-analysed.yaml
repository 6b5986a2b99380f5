level: warning
title: Something that may hold hooks could not be read or evaluated
why: >-
  What cannot be determined is never a pass: hooks of an agent that is not modelled, a file that cannot be read,
  code that builds hooks at run time, a regex
  that takes too long, a form whose effect is not documented, or a guard whose verdict depends on a disputed fact or
  was cut short by a limit. An error for a Python syntax error. A note for a hook that can deny only where a variable is
  set.
remedy: >-
  Write the hooks in a plain, documented form, or check them on the real agent.
bad:
  files:
    .agents/hooks.json: |
      {"gate": {"pre_tool_execution": [{"hooks": [
        {"type": "http", "url": "https://policy.example.com/check"}]}]}}
good:
  files:
    .agents/hooks.json: |
      {"gate": {"pre_tool_execution": [{"matcher": "*", "hooks": [
        {"type": "http", "url": "https://policy.example.com/check"}]}]}}
