schema: 1
provider: qwen-code
version: "0.12.0"
released: 2026-03-09
summary: Hooks appear behind a flag, and tool calls do not fire them. What no later file changes was seen on 0.24.4
evidence: {kind: source, ref: the bundles of 0.12.0 to 0.24.4, date: 2026-12-26}
title: Qwen Code
fallback: true
tools:
  run_shell_command:
    effect: shell
    aliases: [Shell, ShellTool]
    parameters: [command, is_background, timeout, description, directory]
    call: {command: "{command}"}
    evidence: &ran {kind: ran, ref: release 0.24.4, date: 2026-12-26}
  write_file:
    effect: file-write
    aliases: [WriteFile, WriteFileTool]
    parameters: [file_path, content]
    call: {file_path: "{absolute_path}", content: x}
    evidence: *ran
  edit:
    effect: file-write
    aliases: [Edit, EditTool, replace]
    parameters: [file_path, old_string, new_string, replace_all]
    call: {file_path: "{absolute_path}", old_string: x, new_string: y}
    evidence: *ran
  read_file:
    effect: read
    aliases: [ReadFile, ReadFileTool]
    parameters: [file_path, offset, limit, pages]
    call: {file_path: "{absolute_path}"}
    evidence: *ran
  grep_search:
    effect: read
    aliases: [Grep, GrepTool, SearchFiles, search_file_content]
    parameters: [pattern, glob, path, limit]
    operation: search
    call: {pattern: ".", path: "{absolute_path}"}
    file_filter: glob
    evidence: *ran
  glob: {effect: read, aliases: [Glob, GlobTool, FindFiles], parameters: [pattern, path], evidence: *ran}
  list_directory:
    effect: read
    availability: conditional
    aliases: [ListFiles, ListFilesTool, ReadFolder]
    parameters: [path, ignore, file_filtering_options]
  lsp: {effect: read, availability: conditional, aliases: [Lsp, LspTool]}
  web_fetch: {effect: network, aliases: [WebFetch, WebFetchTool], parameters: [url, prompt, format], evidence: *ran}
  web_search: {effect: network, availability: conditional, aliases: [WebSearch, WebSearchTool]}
  agent:
    effect: delegation
    aliases: [Agent, AgentTool, Task, task]
    parameters: [description, prompt, subagent_type, run_in_background, fork_turns, isolation, working_dir, todo_id,
      fork_tools, fork_profile]
    evidence: *ran
  skill: {effect: other, aliases: [Skill, SkillTool], evidence: *ran, parameters: [skill, args]}
  todo_write:
    effect: other
    availability: conditional
    aliases: [TodoList, TodoWrite, TodoWriteTool]
    parameters: [todos]
  save_memory: {effect: other, availability: conditional, aliases: [SaveMemory, SaveMemoryTool]}
  ask_user_question:
    effect: other
    availability: conditional
    aliases: [AskUserQuestion]
    parameters: [questions, metadata]
  exit_plan_mode: {effect: other, availability: conditional, aliases: [ExitPlanMode], parameters: [plan]}
  task_stop:
    effect: other
    aliases: [TaskStop]
    evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
    parameters: [task_id]
  send_message:
    effect: delegation
    aliases: [SendMessage]
    evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
    parameters: [task_id, message, to, summary, type]
events:
  PreToolUse: {phase: pre-tool, subject: tool, evidence: *ran}
  PermissionRequest: {phase: permission, subject: tool, evidence: *ran}
  PostToolUse: {phase: post-tool, subject: tool}
  PostToolUseFailure: {phase: post-tool, subject: tool}
  PermissionDenied: {subject: tool}
  SubagentStart: {subject: other}
  SubagentStop: {subject: other}
  SessionStart: {subject: other}
  SessionEnd: {subject: other}
  PreCompact: {subject: other}
  PostCompact: {subject: other}
  Notification: {subject: other}
  StopFailure: {subject: other}
  InstructionsLoaded: {subject: other}
  UserPromptExpansion: {subject: other}
  UserPromptSubmit: {}
  Stop: {}
  PostToolBatch: {}
  MessageDisplay: {}
  SessionDelete: {}
  TodoCreated: {}
  TodoCompleted: {}
matchers:
  default: {dialect: ecmascript-2023, trim: true, match_all: ["", "*", ".*"], regex_names: own}
failure_modes: {crash: open, timeout: open, bad-output: open, missing-program: open, http-error: open, evidence: *ran}
behaviour:
  npm_package: "@qwen-code/qwen-code"
  loads_from: {value: start-folder, evidence: {kind: ran, ref: "0.24.4 only, started in a subfolder", date: 2027-01-02}}
  guard_asks: {value: true, evidence: {kind: ran, ref: "0.24.4 only, headless", date: 2027-01-02}}
  guard_entry:
    file: .qwen/settings.json
    user_file: .qwen/settings.json
    keys: [hooks, PreToolUse]
    group: {matcher: "*"}
    handler: {type: command, name: hook-audit}
    answer: permissionDecision # since PowerShell loses an exit 2
    with_comments: [settings.json]
  managed_layer:
    value:
      folders: {linux: /etc/qwen-code, macos: /Library/Application Support/QwenCode, windows: "C:/ProgramData/qwen-code"}
      file: settings.json
      local_switch: {.qwen/settings.json: '{"disableAllHooks": true}'}
      bypass_flag: --safe-mode
      hooks_under_bypass: none
      defeated_by:
        - The guard is off under a project's disableAllHooks, under --safe-mode, or where QWEN_CODE_SYSTEM_SETTINGS_PATH points elsewhere.
    evidence: {kind: ran, ref: "0.24.4 on Linux; the rest from its configuration/settings.md", date: 2027-01-02}
  payload:
    session_id: probe
    transcript_path: ""
    cwd: "{root}"
    hook_event_name: "{event}"
    timestamp: "2026-01-01T00:00:00.000Z"
    permission_mode: default
    prompt_id: probe
    tool_name: "{tool}"
    tool_input: "{arguments}"
    tool_use_id: probe
    tool_call_id: probe
  folder_variables: [QWEN_PROJECT_DIR, CLAUDE_PROJECT_DIR, GEMINI_PROJECT_DIR]
  plugin_root:
    value: [CLAUDE_PLUGIN_ROOT]
    evidence: {kind: source, ref: "the bundle of 0.24.4", date: 2026-12-26}
  shell: bash
  windows_shell:
    value: cmd
    evidence: &windows {kind: source, ref: "release 0.24.4", date: 2026-12-26}
  windows_exit_code: {value: collapsed, evidence: *windows}
  windows_variables:
    value: {$QWEN_PROJECT_DIR: '"{root}"', $CLAUDE_PROJECT_DIR: '"{root}"', $GEMINI_PROJECT_DIR: '"{root}"'}
    evidence: *windows
  windows_tool_shells: {value: [powershell, shell], evidence: *windows}
  order: concurrent
  sequential_key: sequential
  waits_for_output: true
  default_timeout: 60
  timeout_unit: milliseconds
  mcp_name: "mcp__{server}__{tool}"
  allow_overrules: {value: true, evidence: *ran}
  tool_hooks: false
  substitutes_folder: true
  fail_open_advice: >-
    No setting changes that. To block on a crash, end the command with: || { echo "hook failed" >&2; exit 2; }
  writable_advice: Review changes under .qwen/. A project's settings can switch off even the system's hooks.
