level: warning
title: The guard fails on some Windows machines
why: >-
  On Windows, `python3` is often a stub that offers the Microsoft Store and runs nothing, which is a note. Some releases of
  Cursor start the payload with a byte order mark, on which `json.load(sys.stdin)` and `JSON.parse` throw. Either way the guard
  fails on every call. It is reported only where the policy's `platforms` has `windows`.
remedy: Start the guard with `python` or `uv run`, and read the payload as bytes.
bad:
  files:
    hook-policy.yaml: |
      platforms: [windows]
    .cursor/hooks.json: &config |
      {"version": 1, "hooks": {"beforeShellExecution": [{"command": "python guard.py"}]}}
    guard.py: |
      import json, sys
      if "rm -rf" in json.load(sys.stdin)["command"]:
          sys.exit(2)
good:
  files:
    hook-policy.yaml: |
      platforms: [windows]
    .cursor/hooks.json: *config
    guard.py: |
      import json, sys
      if "rm -rf" in json.load(sys.stdin.buffer)["command"]:
          sys.exit(2)
