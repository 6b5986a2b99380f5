schema: 1
provider: cursor
version: '99.0'
summary: Every fact that format 1 has for this agent
evidence: {kind: reported, ref: an example, date: '2027-01-05'}
behaviour:
  shell: sh
  order: unstable
  stops_at_deny: false
  default_timeout: 60
  timeout_unit: seconds
  mcp_name: MCP:{tool}
  never_run: Cursor is known from its documentation alone; nothing here w
  claude_events: {PreToolUse: preToolUse, PostToolUse: postToolUse, Stop: stop, SubagentStop: subagentStop, SessionStart: sessionStart,
    SessionEnd: sessionEnd, PreCompact: preCompact, UserPromptSubmit: beforeSubmitPrompt}
  claude_tools: {Bash: Shell, Edit: Write}
  version_required: true
  unknown_event_voids_file: true
  trust: each user has trusted the workspace
  fail_closed_caveat: make sure that the script always prints a permission, as sil
  fail_open_advice: Use .cursor/hooks.json, where "failClosed" can be set; hooks
  writable_advice: Ship the hooks as team or enterprise hooks, and review chang
