schema: 1
provider: cursor
version: "1.7"
summary: Hooks appear in the IDE. Nothing was run; versions are the IDE's
evidence: {kind: docs, ref: "https://cursor.com/docs/hooks", date: 2026-09-16}
title: Cursor
tools:
  Shell:
    effect: shell
    parameters: [command, working_directory]
    call: {command: "{command}"}
  # The docs list no parameters for the file tools, and give the tool names only as examples.
  Write:
    effect: file-write
    call: {file_path: "{absolute_path}", content: x}
    disputed_names: [StrReplace, ApplyPatch]
    disputed_parameters: [file_path, path, content, contents, old_string, new_string]
  Delete:
    effect: file-write
    call: {file_path: "{absolute_path}"}
    disputed_parameters: [file_path, path]
  "MCP:*": {effect: external, availability: conditional}
  Read:
    effect: read
    disputed_parameters: [file_path, path]
    call: {file_path: "{absolute_path}"}
  # Its arguments are those of the hook engine in @cursor/sdk 1.5.3.
  Grep:
    effect: read
    operation: search
    call: {pattern: ".", file_path: "{absolute_path}", output_mode: content}
    file_filter: glob
  Task: {effect: delegation}
  WebFetch: {effect: network, hookable: null}
  WebSearch: {effect: network, hookable: null}
events:
  beforeShellExecution: {phase: pre-tool, subject: command, matcher: text, tools: {Shell: Shell}, protocol: shell}
  beforeMCPExecution: {phase: pre-tool, subject: other, tools: {"MCP:*": "MCP:*"}, protocol: mcp}
  beforeReadFile: {phase: pre-tool, subject: tool, tools: {Read: Read}, protocol: file}
  afterFileEdit: {phase: post-tool, subject: tool, tools: {Write: Write}, protocol: file}
  afterShellExecution: {phase: post-tool, subject: command, matcher: text, tools: {Shell: Shell}, protocol: shell}
  afterMCPExecution: {phase: post-tool, subject: other, tools: {"MCP:*": "MCP:*"}, protocol: mcp}
  beforeTabFileRead: {subject: other}
  afterTabFileEdit: {subject: other}
  beforeSubmitPrompt: {subject: other}
  afterAgentResponse: {subject: other}
  afterAgentThought: {subject: other}
  stop: {subject: other}
matchers:
  # The docs say "regex" and no more. Cursor is a JavaScript program.
  default: {dialect: ecmascript, whole_name: null}
  text: {dialect: ecmascript}
failure_modes: {crash: open, timeout: open, bad-output: closed, missing-program: open}
behaviour:
  native_controls:
    value: the CLI's permissions, .cursorignore and sandbox
    evidence: {kind: docs, ref: "https://cursor.com/docs/cli/reference/permissions", date: 2026-12-26}
  shell: sh
  order: unstable
  stops_at_deny: false
  default_timeout: 60 # not documented; `probe` needs some limit
  timeout_unit: seconds
  mcp_name: "MCP:{tool}"
  never_run: Cursor is known from its documentation alone; nothing here was seen on the real agent.
  claude_events: {}
  claude_tools: {Bash: Shell, Edit: Write}
  version_required:
    value: true
    evidence: {kind: disputed, ref: the docs and microsoft/apm issue 1823; one report has hooks running, date: 2026-12-25}
  unknown_event_voids_file:
    value: true
    evidence: {kind: disputed, ref: measured in the CLI by two projects; not known for the IDE, date: 2026-10-01}
  trust: each user has trusted the workspace
  fail_closed_caveat: make sure that the script always prints a permission, as silence counts as a failure
  fail_open_advice: Use .cursor/hooks.json, where "failClosed" can be set; hooks from Claude's settings cannot have it.
  writable_advice: Ship the hooks as team or enterprise hooks, and review changes under .cursor/.
