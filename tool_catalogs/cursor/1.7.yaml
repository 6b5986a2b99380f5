schema: 1
provider: cursor
version: "1.7"
summary: Hooks appear in the IDE. Nothing was run; versions are the IDE's
evidence: {kind: docs, ref: "https://cursor.com/docs/hooks", date: 2026-09-16}
title: Cursor
tools:
  # The docs give tool names only as examples. The rest is from the SDK's engine; the IDE and the CLI are other builds.
  Shell:
    effect: shell
    parameters: [command, cwd, timeout, working_directory]
    call: {command: "{command}"}
  WriteShellStdin:
    effect: shell
    availability: niche
    parameters: [shell_id, chars_length]
    note: it types into a running shell, and hooks are not shown the text
    evidence: &sdk {kind: source, ref: "the hook engine in @cursor/sdk 1.5.3", date: 2026-12-26}
  Write:
    effect: file-write
    parameters: [file_path, content]
    call: {file_path: "{absolute_path}", content: x}
    disputed_names: [StrReplace, ApplyPatch]
    evidence: *sdk
  Delete: {effect: file-write, parameters: [file_path], call: {file_path: "{absolute_path}"}, evidence: *sdk}
  "MCP:*": {effect: external, availability: conditional}
  Read: {effect: read, parameters: [file_path], call: {file_path: "{absolute_path}"}, evidence: *sdk}
  Grep:
    effect: read
    parameters: [pattern, file_path, glob, output_mode]
    operation: search
    call: {pattern: ".", file_path: "{absolute_path}", output_mode: content}
    file_filter: glob
    evidence: *sdk
  List: {effect: read, parameters: [file_path, ignore], evidence: *sdk}
  ReadLints: {effect: read, parameters: [file_path], evidence: *sdk}
  ListMcpResources: {effect: read, availability: conditional, parameters: [server], evidence: *sdk}
  FetchMcpResource: {effect: network, availability: conditional, parameters: [server, uri, download_path], evidence: *sdk}
  ComputerUse: {effect: other, availability: conditional, parameters: [actions_count], evidence: *sdk}
  RecordScreen: {effect: other, availability: conditional, parameters: [mode, save_as_filename], evidence: *sdk}
  Task: {effect: delegation}
  Fetch: {effect: network, parameters: [url], evidence: *sdk}
  WebFetch: {effect: network, hookable: null, parameters: [url], note: "named by the docs; the SDK sends Fetch, whose argument it is taken to have"}
  WebSearch: {effect: network, hookable: null}
events:
  beforeShellExecution: {phase: pre-tool, subject: command, matcher: text, tools: {Shell: Shell}, protocol: shell}
  beforeMCPExecution: {phase: pre-tool, subject: tool, tools: {"MCP:*": "MCP:*"}, protocol: mcp}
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
  default: {dialect: ecmascript, evidence: *sdk}
  text: {dialect: ecmascript}
failure_modes: {crash: open, timeout: open, bad-output: closed, missing-program: open}
behaviour:
  why_no_ask: {value: the agent ignores a question on preToolUse, evidence: {kind: source, ref: "@cursor/sdk 1.5.3", date: 2027-01-02}}
  payload_mark: cursor_version
  guard_entry:
    file: .cursor/hooks.json
    user_file: .cursor/hooks.json
    keys: [hooks, preToolUse]
    handler: {}
    answer: permission
    new_files: {hooks.json: {version: 1}, cli.json: {permissions: {allow: []}}}
    with_comments: [hooks.json]
  managed_layer:
    value:
      folders: {linux: /etc/cursor, macos: /Library/Application Support/Cursor, windows: "C:/ProgramData/Cursor"}
      file: hooks.json
      defeated_by:
        - A program that uses its SDK can leave this file out.
    evidence: {kind: source, ref: "the npm package @cursor/sdk 1.5.3", date: 2027-01-02}
  payload:
    conversation_id: probe
    generation_id: probe
    session_id: probe
    model: probe
    hook_event_name: "{event}"
    cursor_version: "{version}"
    workspace_roots: ["{root}"]
    user_email: null
    transcript_path: null
  protocol_payloads:
    default: {tool_name: "{tool}", tool_input: "{arguments}", tool_use_id: probe, cwd: "{root}"}
    shell: {command: "{command}", cwd: "{root}", sandbox: false}
    file: {file_path: "{path}", content: "", attachments: []}
    # A remote server has the two URLs, and a local one the command.
    mcp: {tool_name: "{tool}", tool_input: "{arguments}", mcp_server_name: probe, url: "", mcp_server_url: "", command: ""}
  folder_variables: [CURSOR_PROJECT_DIR, CLAUDE_PROJECT_DIR]
  plugin_root:
    value: [CURSOR_PLUGIN_ROOT, CLAUDE_PLUGIN_ROOT]
    evidence: {kind: reported, ref: "used by public plugins", date: 2026-12-26}
  native_controls:
    value: the CLI's permissions, .cursorignore and sandbox
    evidence: {kind: docs, ref: "https://cursor.com/docs/cli/reference/permissions", date: 2026-12-26}
  shell: sh
  windows_shell:
    value: pwsh
    evidence: &windows {kind: source, ref: "@cursor/sdk 1.5.3; the mark from https://github.com/cycodehq/cycode-cli/pull/491", date: 2026-12-26}
  windows_exit_code: {value: named-program, evidence: *windows}
  windows_tool_shells: {value: [powershell], evidence: *windows}
  windows_stdin_mark: {value: true, evidence: *windows}
  order: unstable
  stops_at_deny: false
  default_timeout: {value: 60, evidence: *sdk}
  timeout_unit: seconds
  mcp_name: "MCP:{tool}"
  never_run: Cursor is known from its documentation and its SDK's source; nothing here was seen on the real agent.
  claude_events: {}
  claude_tools: {Bash: Shell, Edit: Write}
  version_required:
    value: true
    evidence: {kind: disputed, ref: the docs and microsoft/apm issue 1823; one report has hooks running, date: 2026-12-25}
  unknown_event_voids_file:
    value: true
    evidence: {kind: disputed, ref: measured in the CLI by two projects; not known for the IDE, date: 2026-10-01}
  bad_value_voids_file: {value: true, evidence: *sdk}
  comments_ignore_strings: {value: true, evidence: *sdk}
  trust: each user has trusted the workspace
  fail_closed_caveat: make sure that the script always prints a permission, as silence counts as a failure
  fail_open_advice: Use .cursor/hooks.json, where "failClosed" can be set; hooks from Claude's settings cannot have it.
  writable_advice: Ship the hooks as team or enterprise hooks, and review changes under .cursor/.
