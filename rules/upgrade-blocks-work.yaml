level: error
title: After an upgrade, a hook refuses harmless calls that it lets run today
why: >-
  Under --preview. A hook that crashes on every call goes unnoticed while the agent ignores failures, and stops all
  work on the release that blocks on them. So does a hook that cannot read a changed payload.
remedy: >-
  Fix the hook, or remove it, before you upgrade.
bad:
  files:
    .github/hooks/log.json: |
      {"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": "python3 log.py"}]}}
    log.py: |
      import json, sys
      print(json.load(sys.stdin)["tool_name"], file=sys.stderr)
  args: --target copilot-cli@1.0.56 --preview 1.0.57
good:
  files:
    log.py: |
      import json, sys
      print(json.load(sys.stdin)["toolName"], file=sys.stderr)
