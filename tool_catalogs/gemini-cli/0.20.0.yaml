schema: 1
provider: gemini-cli
version: "0.20.0"
released: 2025-12-09
summary: Tool hooks first fire, if switched on. What no later file changes was seen on 0.57.0 and 0.72.0
evidence: {kind: ran, ref: releases 0.24.0 to 0.72.0, date: 2026-12-25}
title: Gemini CLI
tools:
  run_shell_command:
    effect: shell
    parameters: [command, description, dir_path]
    call: {command: "{command}"}
  write_file:
    effect: file-write
    parameters: [file_path, content]
    call: {file_path: "{path}", content: x}
  replace:
    effect: file-write
    parameters: [file_path, instruction, old_string, new_string, expected_replacements]
    call: {file_path: "{path}", instruction: probe, old_string: x, new_string: y}
  save_memory: {effect: file-write, availability: niche, parameters: [fact]}
  web_fetch: {effect: network, parameters: [prompt, url]}
  google_web_search: {effect: network, parameters: [query]}
  read_file:
    effect: read
    parameters: [file_path, offset, limit]
    call: {file_path: "{path}"}
  list_directory: {effect: read, parameters: [dir_path, ignore, file_filtering_options]}
  glob: {effect: read, parameters: [pattern, dir_path, case_sensitive, respect_git_ignore, respect_gemini_ignore]}
  search_file_content:
    effect: read
    parameters: [pattern, dir_path, include]
    operation: search
    call: {pattern: ".", dir_path: "{path}"}
    file_filter: include
  read_many_files: {effect: read, availability: conditional, hookable: false, note: it serves @path in a prompt}
  write_todos: {effect: other, availability: conditional, parameters: [todos]}
  complete_task: {effect: other, availability: conditional, parameters: [result]}
  codebase_investigator: {effect: delegation, parameters: [objective, wait_for_previous]}
events:
  BeforeTool: {phase: pre-tool, subject: tool}
  AfterTool: {phase: post-tool, subject: tool}
  SessionStart: {subject: other}
  SessionEnd: {subject: other}
  PreCompress: {subject: other}
  BeforeAgent: {}
  AfterAgent: {}
  BeforeModel: {}
  AfterModel: {}
  BeforeToolSelection: {}
  Notification: {}
matchers:
  default: {dialect: ecmascript-2023, trim: true} # the oldest Node.js that it supports
failure_modes: {crash: open, timeout: open, bad-output: open, missing-program: open}
behaviour:
  npm_package: "@google/gemini-cli"
  loads_from: {value: start-folder, evidence: {kind: ran, ref: "0.72.0 only, started in a subfolder", date: 2027-01-02}}
  why_no_ask:
    value: a hook's question would turn the agent's own deny rules into a prompt
    evidence: {kind: ran, ref: "0.72.0 only, interactive, with an administrator's deny rule", date: 2027-01-02}
  guard_entry:
    file: .gemini/settings.json
    user_file: .gemini/settings.json
    home_variable: GEMINI_CLI_HOME
    user_defeated_by: ["An interactive session in a folder that is not trusted drops the user's hooks too."]
    keys: [hooks, BeforeTool]
    group: {matcher: "*"}
    handler: {type: command, name: hook-audit}
    answer: decision
    switches: [".gemini/policies/**"]
    with_comments: [settings.json]
  managed_layer:
    value:
      folders: {linux: /etc/gemini-cli, macos: /Library/Application Support/GeminiCli, windows: "C:/ProgramData/gemini-cli"}
      file: settings.json
      pins: {hooksConfig.enabled: true}
      native_files: {.gemini/policies/protect.toml: policies/hook-audit.toml}
      native_cost: it then ignores --admin-policy
      local_switch: {.gemini/settings.json: '{"hooksConfig": {"enabled": false, "disabled": ["hook-audit"]}}'}
      bypass_flag: --yolo
      hooks_under_bypass: all
      defeated_by:
        - >-
          The guard is off where a project or a user lists it under hooksConfig.disabled, or where
          GEMINI_CLI_SYSTEM_SETTINGS_PATH points elsewhere. Only the native rules hold then, and they stop no read.
        - A project's hook that answers "ask" turns the deny of a native rule into a prompt.
    evidence: {kind: ran, ref: "0.72.0 on Linux; the rest from its docs/cli/enterprise.md", date: 2027-01-02}
  payload:
    session_id: probe
    transcript_path: ""
    cwd: "{root}"
    hook_event_name: "{event}"
    timestamp: "2026-01-01T00:00:00.000Z"
    tool_name: "{tool}"
    tool_input: "{arguments}"
  folder_variables: [GEMINI_PROJECT_DIR, GEMINI_CWD, GEMINI_PLANS_DIR, CLAUDE_PROJECT_DIR]
  account_shutdowns:
    value:
      "2026-06-18": free, AI Pro and AI Ultra individual accounts, which move to Antigravity CLI. API keys and enterprise licences go on
    evidence: {kind: docs, ref: "https://github.com/google-gemini/gemini-cli/discussions/28017", date: 2026-12-26}
  plugin_root:
    value: [extensionPath]
    evidence: {kind: source, ref: "the bundle of 0.72.0", date: 2026-12-26}
  native_controls:
    value: policy files, .geminiignore and tool sandboxing
    evidence: {kind: ran, ref: "0.72.0 only, on Linux", date: 2026-12-26}
  shell: bash
  windows_shell:
    value: pwsh
    evidence: &windows {kind: source, ref: "release 0.72.0", date: 2026-12-26}
  windows_exit_code: {value: last-program, evidence: *windows}
  windows_variables:
    value: {$GEMINI_PROJECT_DIR: "'{root}'", $CLAUDE_PROJECT_DIR: "'{root}'", $GEMINI_CWD: "'{root}'"}
    evidence: *windows
  windows_tool_shells: {value: [powershell], evidence: *windows}
  order: concurrent
  stops_at_deny: false
  waits_for_output: true # for a child that the hook leaves holding its pipes
  default_timeout: 60
  timeout_unit: milliseconds
  mcp_name: "{tool}"
  switches: {tools.enableHooks: false} # each with its default; all must be on
  disabled_list: hooks.disabled
  setting_types: {} # a bad value under any of these keys crashes the CLI as it starts; elsewhere it only warns
  sequential_key: sequential
  claude_decision: true
  any_output_decides: false
  ask_decision: false
  class_names: {ShellTool: run_shell_command, WriteFileTool: write_file, EditTool: replace, WebFetchTool: web_fetch}
  trust: ""
  unreliable_outcomes:
    run_shell_command: the post-tool event also fires after a failed command, with the code only in the text
  fail_open_advice_is_posix: true
  fail_open_advice: >-
    No setting changes that. Run the guard as
    `perl -e 'alarm shift; exec @ARGV; die' 30 GUARD || { echo "hook failed"; exit 2; }`, with the inner limit below the handler's.
  writable_advice: Ship the hooks as system settings, and review changes under .gemini/.
