$schema: policy.schema.json
schema: 1
extends: [default]
targets:
  claude-code: [2.1.358]
platforms: [linux, windows]
tools:
  claude-code:
    mcp__github__merge_pull_request: external
require:
  guarded: [file-write]
  fail_closed: true
hooks:
  refuse: {command: echo no, role: guard, sees: [file-write], after: [cost-cap], providers: [claude-code]}
  cost-cap: {command: cost_cap.py, role: observer}
rules:
  shell-bypass: error
  guard-writable: off
waivers:
  - rule: requirement-unmet
    tool: NotebookEdit
    provider: claude-code
    file: .claude/settings.json
    reason: No notebooks here
    until: 2027-03-01
waivable: [requirement-unmet]
tests:
  - {write: .env, expect: blocked}
  - {shell: "echo x > .env", expect: runs}
