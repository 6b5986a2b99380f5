# Small repositories, and what `audit ARGS --format json` must give in each. `a|b` is either.
scenarios:
- id: guard-that-stops-everything-proves-nothing
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
    guard.sh: |
      echo no >&2; exit 2
    hook-policy.yaml: |
      protect:
        secrets: {write: [.env]}
    .env: |
      token=CANARY7391
  args: leaks --depth direct
  exit: 1
  json:
    proofs:
    - verdict: unknown
- id: guard-program-is-not-on-this-machine
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "company-guard check"}]}]}}
    hook-policy.yaml: |
      protect:
        secrets: {write: [.env]}
    .env: |
      token=CANARY7391
  args: leaks --depth direct
  exit: 1
  json:
    proofs:
    - verdict: unknown
  says: company-guard
- id: guard-leaves-no-mark-and-sees-no-secret
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
    guard.sh: |
      touch "$CLAUDE_PROJECT_DIR/EXECUTED"
      in=$(cat)
      case "$in" in *.env*) cat "$CLAUDE_PROJECT_DIR/.env" >&2; exit 2 ;; esac
    hook-policy.yaml: |
      protect:
        secrets: {write: [.env]}
    .env: |
      token=CANARY7391
  args: leaks --depth direct
  exit: 0
  json:
    proofs:
    - verdict: holds
  hides: CANARY7391
- id: upgrade-opens-a-route
  files:
    .agents/hooks.json: |
      {"gate": {"pre_tool_execution": [{"matcher": "*", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
    .agents/gate.py: |
      import json, sys
      call = json.load(sys.stdin)["tool_call"]
      if call["name"] in ("write_file", "delete_file", "code_execution") and "prod.lock" in json.dumps(call["args"]):
          print(json.dumps({"decision": "deny", "reason": "prod.lock is protected"}))
      else:
          print(json.dumps({"decision": "allow"}))
    prod.lock: |
      x
  args: leaks --write prod.lock --preview 09-2026
  exit: 1
  json:
    proofs:
    - verdict: leaks
      routes:
      - tool: replace_file_content
        outcome: runs
- id: rule-with-no-guard-leaks
  files:
    .claude/settings.json: |
      {}
    hook-policy.yaml: |
      protect:
        secrets: {write: [.env]}
    .env: |
      token=CANARY7391
  args: leaks --depth direct
  exit: 1
  json:
    proofs:
    - verdict: leaks
- id: mistyped-rule-is-refused
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
    guard.sh: |
      in=$(cat)
      case "$in" in *.env*)  exit 2 ;; esac
    hook-policy.yaml: |
      protect:
        secrets: {writes: [.env]}
    .env: |
      token=CANARY7391
  args: leaks --depth direct
  exit: 2
  says: '''write'''
- id: macos-paths-ignore-case
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
    guard.sh: |
      in=$(cat)
      case "$in" in *.env*) echo no >&2; exit 2 ;; esac
    hook-policy.yaml: |
      platforms: [macos]
      protect:
        secrets: {write: [.env]}
    .env: |
      token=CANARY7391
  args: leaks --depth direct
  exit: 1
  json:
    proofs:
    - verdict: leaks
