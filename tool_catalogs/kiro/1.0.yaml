schema: 1
provider: kiro
version: "1.0"
summary: The IDE reads .kiro/hooks/*.json, and no longer *.kiro.hook. Nothing was run; versions are the IDE's
evidence: {kind: reported, ref: "quotations of https://kiro.dev/docs/hooks/, and captures in awslabs/aidlc-workflows", date: 2026-12-26}
title: Kiro
fallback: true
tools:
  # The list is partial. Aliases are the tags that a matcher can name.
  execute_bash:
    effect: shell
    aliases: [shell, "@builtin"]
    parameters: [command, cwd, run_in_background, timeout]
    call: {command: "{command}"}
  execute_pwsh:
    effect: shell
    availability: conditional
    default_on: [windows]
    only_on: [windows]
    aliases: [shell, "@builtin"]
    parameters: [command, cwd, run_in_background, timeout]
    call: {command: "{command}"}
    operation: powershell
    note: on Windows
  control_bash_process:
    effect: shell
    aliases: [shell, "@builtin"]
    parameters: [command, action, terminalId]
    call: {action: start, command: "{command}"}
    note: it runs a command in the background
  control_pwsh_process:
    effect: shell
    availability: conditional
    default_on: [windows]
    only_on: [windows]
    aliases: [shell, "@builtin"]
    parameters: [command, action, terminalId]
    call: {action: start, command: "{command}"}
    operation: powershell
    note: on Windows
  fs_write:
    effect: file-write
    aliases: [write, "@builtin"]
    parameters: [path, text]
    call: {path: "{path}", text: x}
  # The arguments of the tools from here on are not known.
  str_replace: {effect: file-write, aliases: [write, "@builtin"]}
  fs_append: {effect: file-write, aliases: [write, "@builtin"]}
  delete_file: {effect: file-write, aliases: [write, "@builtin"]}
  "mcp_*": {effect: external, availability: conditional, aliases: ["@mcp"], note: the form of these ids is not established}
  read_file: {effect: read, aliases: [read, "@builtin"], note: it stands for the file readers; their ids are not established}
  grep_search: {effect: read, aliases: [read, "@builtin"]}
  web_fetch: {effect: network, aliases: [web, "@builtin"]}
  invoke_sub_agent: {effect: delegation, aliases: ["@builtin"]}
events:
  PreToolUse: {phase: pre-tool, subject: tool}
  PostToolUse: {phase: post-tool, subject: tool}
  UserPromptSubmit: {}
  PreTaskExec: {}
  PostTaskExec: {}
  PostFileCreate: {subject: other}
  PostFileSave: {subject: other}
  PostFileDelete: {subject: other}
  SessionStart: {}
  AgentSpawn: {}
  Stop: {}
matchers:
  default: {dialect: ecmascript, regex_names: own, also_compared: wildcard}
failure_modes: {crash: open, timeout: unknown, bad-output: open, missing-program: open}
defects:
  cli-default-engine:
    message: Kiro CLI 2.x does not read .kiro/hooks unless it is started with --v3
    fix: Use the IDE or the CLI's V3 engine.
    level: note
behaviour:
  guard_entry:
    file: .kiro/hooks/hook-audit.json
    user_file: .kiro/hooks/hook-audit.json
    keys: [hooks]
    answer: exit
    new_files: {hook-audit.json: {version: v1}}
  payload:
    session_id: probe
    hook_event_name: "{event}"
    cwd: "{root}"
    tool_name: "{tool}"
    tool_input: "{arguments}"
  shell: sh
  windows_shell:
    value: cmd
    evidence: &windows {kind: reported, ref: "https://github.com/kirodotdev/Kiro/issues/8264", date: 2026-12-26}
  windows_exit_code: {value: unknown, evidence: *windows}
  order: sequential
  stops_at_deny: false
  default_timeout: 60
  timeout_unit: seconds
  never_run: Kiro is known only from users' reports and quotations of its documentation; nothing here was seen on the real agent.
  trust: each user has trusted the folder
  fail_open_advice: >-
    No setting changes that. To block on a crash, end the command with: || { echo "hook failed" >&2; exit 2; }
  writable_advice: Review changes under .kiro/.
