level: warning
title: The version in use is within 30 days of its announced shutdown
why: >-
  A move that is forced on the day leaves no time to fix the matchers that it breaks.
remedy: >-
  Check the successor with --preview, then move to it. `audit deadlines` says whether you are ready.
bad:
  files:
    .agents/hooks.json: |
      {"gate": {"pre_tool_execution": [{"matcher": "*", "hooks": [
        {"type": "http", "url": "https://policy.example.com/check"}]}]}}
  args: --target antigravity@05-2026 --today 2026-09-20
good:
  args: --target antigravity@09-2026 --today 2026-09-20
