schema: 1
provider: windsurf
version: "10-2026"
summary: Cascade's hooks as documented in this month. Nothing was run, and the app's versions are not known
evidence: {kind: docs, ref: "https://docs.windsurf.com/windsurf/cascade/hooks", date: 2026-10-10}
title: Windsurf
fallback: true
tools:
  # Hooks get no tool names. These are named after their events, and their arguments are the payload's `tool_info`.
  run_command:
    effect: shell
    parameters: [command_line, cwd]
    call: {command_line: "{command}"}
  write_code:
    effect: file-write
    parameters: [file_path, edits]
    call: {file_path: "{absolute_path}", edits: [{old_string: x, new_string: y}]}
  delete_file:
    effect: file-write
    availability: conditional
    hookable: null
    note: no event is described for deleting a file
  mcp_tool_use:
    effect: external
    availability: conditional
    parameters: [mcp_server_name, mcp_tool_name, mcp_tool_arguments]
  read_code: {effect: read, parameters: [file_path], call: {file_path: "{absolute_path}"}}
  search: {effect: read, hookable: null, note: whether a search counts as a read is not documented}
  web_access: {effect: network, hookable: false, note: no event is described for it}
events:
  pre_run_command: {phase: pre-tool, tools: {run_command: run_command}}
  pre_write_code: {phase: pre-tool, tools: {write_code: write_code, delete_file: delete_file}}
  pre_read_code: {phase: pre-tool, tools: {read_code: read_code, search: search}}
  pre_mcp_tool_use: {phase: pre-tool, tools: {mcp_tool_use: mcp_tool_use}}
  post_run_command: {phase: post-tool, tools: {run_command: run_command}}
  post_write_code: {phase: post-tool, tools: {write_code: write_code}}
  post_read_code: {phase: post-tool, tools: {read_code: read_code}}
  post_mcp_tool_use: {phase: post-tool, tools: {mcp_tool_use: mcp_tool_use}}
  pre_user_prompt: {evidence: &reported {kind: reported, ref: summaries of the current page, date: 2026-10-10}}
  post_cascade_response: {evidence: *reported}
matchers:
  default: {dialect: exact, ignored: true}
failure_modes: {crash: open, timeout: unknown, bad-output: open, missing-program: open}
behaviour:
  why_no_ask: its hooks cannot ask
  guard_entry:
    file: .windsurf/hooks.json
    user_file: .codeium/windsurf/hooks.json
    keys: [hooks]
    handler: {}
    windows_key: powershell
    timeout_key: ""
    answer: exit
    switches: [.windsurf/hooks.json, .devin/hooks.json]
  managed_layer:
    value:
      folders: {linux: /etc/windsurf, macos: /Library/Application Support/Windsurf, windows: "C:/ProgramData/Windsurf"}
      file: hooks.json
      defeated_by:
        - What can switch a hook of this file off is not known.
    evidence: {kind: docs, ref: "https://docs.windsurf.com/windsurf/cascade/hooks", date: 2027-01-02}
  payload:
    agent_action_name: "{event}"
    trajectory_id: probe
    execution_id: probe
    model_name: probe
    timestamp: "2026-01-01T00:00:00.000Z"
    tool_info: "{arguments}"
  shell: {value: bash, evidence: *reported}
  windows_shell:
    value: powershell
    evidence: &windows {kind: reported, ref: "public hook configs; what becomes of the exit code is not established", date: 2026-12-26}
  windows_exit_code: {value: unknown, evidence: *windows}
  platform_keys: {value: {windows: [powershell]}, evidence: *windows}
  windows_tool_shells: {value: [powershell], evidence: *windows}
  order: sequential
  default_timeout: 60 # no limit is documented; `probe` needs one
  never_run: Windsurf is known from its documentation and users' reports; nothing here was seen on the real agent.
  hooks_files: {value: [.devin/hooks.json, .windsurf/hooks.json], evidence: *reported}
  trust: {value: each user has left Restricted Mode, evidence: *reported}
  fail_open_advice: "No setting changes that. To block on a crash, end the command with: || exit 2"
  writable_advice: Ship the hooks as system or organization hooks, and review changes under .windsurf/ and .devin/.
