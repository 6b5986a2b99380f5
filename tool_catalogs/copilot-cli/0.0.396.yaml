schema: 1
provider: copilot-cli
version: "0.0.396"
released: 2026-01-27
summary: preToolUse can deny. What no later file changes was seen on 1.0.34 and 1.0.102
evidence: {kind: ran, ref: releases 1.0.34 to 1.0.102, date: 2026-12-25}
title: Copilot CLI
tools:
  # The model decides which file tools a session has, so this is the union. Aliases are the Claude names.
  bash:
    effect: shell
    only_on: [linux, macos]
    aliases: [Bash]
    parameters: [command, description, shellId, mode, detach, initial_wait]
    call: {command: "{command}", description: probe}
  powershell:
    effect: shell
    availability: conditional
    default_on: [windows]
    only_on: [windows]
    aliases: [Bash]
    parameters: [command, description]
    call: {command: "{command}", description: probe}
    note: on Windows
    evidence: &docs {kind: docs, ref: "https://docs.github.com/en/copilot/reference/hooks-reference", date: 2026-10-20}
    operation: powershell
  write_bash:
    effect: shell
    availability: niche
    parameters: [shellId, input, delay]
    note: it types into a running shell
  create:
    effect: file-write
    aliases: [Write]
    parameters: [path, file_text]
    call: {path: "{absolute_path}", file_text: x}
    operation: create
  edit:
    effect: file-write
    aliases: [Edit]
    parameters: [path, old_str, new_str]
    call: {path: "{absolute_path}", old_str: x, new_str: y}
  apply_patch:
    effect: file-write
    availability: conditional
    aliases: [Edit]
    call: "*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch\n"
    note: GPT-5 models get it in place of create and edit
  str_replace_editor:
    call: {command: str_replace, path: "{absolute_path}", old_str: x, new_str: y}
    effect: file-write
    availability: conditional
    aliases: [Edit]
    parameters: [command, path, file_text, old_str, new_str]
    note: documented, but offered to no model that was tried
    evidence: *docs
  view:
    effect: read
    aliases: [Read]
    parameters: [path, view_range, forceReadLargeFiles]
    call: {path: "{absolute_path}"}
  grep:
    effect: read
    aliases: [Grep]
    parameters: [pattern, path, output_mode, glob, type, -i, -A, -B, -C, -n, head_limit, multiline]
    operation: search
    call: {pattern: ".", path: "{absolute_path}", output_mode: content}
  rg:
    effect: read
    availability: conditional
    aliases: [Grep]
    parameters: [pattern, path, output_mode, glob, type, -i, -A, -B, -C, -n, head_limit, multiline]
    operation: search
    call: {pattern: ".", path: "{absolute_path}", output_mode: content}
  glob: {effect: read, aliases: [Glob], parameters: [pattern, path]}
  read_bash: {effect: read, parameters: [shellId, delay]}
  list_bash: {effect: read}
  read_agent: {effect: read, parameters: [agent_id, wait, timeout, since_turn]}
  list_agents: {effect: read, parameters: [include_completed]}
  task: {effect: delegation, aliases: [Agent, Task], parameters: [description, prompt, agent_type, name, model,
    reasoning_effort, context_tier, mode]}
  web_fetch: {effect: network, aliases: [WebFetch], parameters: [url]}
  web_search: {effect: network, availability: conditional, aliases: [WebSearch], evidence: *docs}
  semantic_code_search: {effect: network, availability: conditional}
  stop_bash: {effect: other, parameters: [shellId]}
  sql: {effect: other, parameters: [description, query]}
  skill: {effect: other, parameters: [skill]}
  report_intent: {effect: other, parameters: [intent]}
  fetch_copilot_cli_documentation: {effect: other}
  ask_user: {effect: other, availability: conditional, aliases: [AskUserQuestion]}
  task_complete: {effect: other, availability: conditional}
  update_todo: {effect: other, availability: conditional, aliases: [TodoWrite], evidence: *docs}
events:
  preToolUse: {phase: pre-tool, subject: tool, protocol: camel}
  postToolUse: {phase: post-tool, subject: tool, protocol: camel, matcher: post}
  postToolUseFailure: {}
  sessionStart: {}
  sessionEnd: {}
  userPromptSubmitted: {}
  userPromptTransformed: {}
  agentStop: {}
  subagentStart: {subject: other}
  subagentStop: {}
  errorOccurred: {}
  preCompact: {subject: other}
  notification: {subject: other}
  preMcpToolCall: {subject: other}
  postResult: {}
  prePRDescription: {}
matchers:
  default: &camel {dialect: ecmascript, whole_name: true, match_all: [], regex_names: own, ignored: true}
  pascal: *camel
  post: *camel
  pascal-post: *camel
failure_modes: {crash: open, timeout: open, bad-output: open, missing-program: open}
behaviour:
  npm_package: "@github/copilot"
  loads_from: {value: git-root, evidence: {kind: ran, ref: "1.0.102 only, with the project below the git root", date: 2027-01-02}}
  guard_entry: # the same for both engines that read the folder, so that they share one entry
    file: .github/hooks/hook-audit.json
    user_file: .copilot/hooks/hook-audit.json
    home_variable: COPILOT_HOME
    keys: [hooks, preToolUse]
    command_key: bash
    windows_key: powershell
    timeout_key: timeoutSec
    answer: permissionDecision
    agent: copilot-cli
    switches: [".github/copilot/settings*.json", ".claude/settings*.json"] # each can set disableAllHooks
    new_files: {hook-audit.json: {version: 1}}
  protocol_payloads:
    default:
      sessionId: probe
      timestamp: 1767225600000
      cwd: "{root}"
      toolName: "{tool}"
      toolArgs: "{arguments}"
    permission:
      sessionId: probe
      timestamp: 1767225600000
      cwd: "{root}"
      toolName: "{tool}"
      toolInput: "{arguments}"
    pascal:
      hook_event_name: "{event}"
      session_id: probe
      timestamp: "2026-01-01T00:00:00.000Z"
      cwd: "{root}"
      tool_name: "{tool}"
      tool_input: "{arguments}"
  folder_variables: [COPILOT_PROJECT_DIR, CLAUDE_PROJECT_DIR]
  plugin_root:
    value: [PLUGIN_ROOT, COPILOT_PLUGIN_ROOT, CLAUDE_PLUGIN_ROOT]
    evidence: {kind: docs, ref: "changelog.md in github/copilot-cli, 1.0.26", date: 2026-12-26}
  shell: bash
  windows_shell:
    value: pwsh
    evidence: &windows {kind: docs, ref: "the hooks reference; PowerShell ran on Linux with 1.0.102", date: 2026-12-26}
  windows_exit_code: {value: collapsed, evidence: *windows}
  platform_keys: {value: {windows: [powershell, command]}, evidence: *windows}
  order: sequential
  stops_at_deny: true
  waits_for_output: true # for a child that the hook leaves holding its pipes
  default_timeout: 30
  timeout_unit: seconds
  mcp_name: "{server}-{tool}"
  also_read_by:
    value: copilot-vscode
    evidence: {kind: source, ref: VS Code 1.139.1 with Copilot Chat 0.67.0, date: 2026-12-26}
  handler_types: [command]
  command_keys: [bash]
  version_required: true
  nested_groups: false
  settings_hooks: false
  setting_types: {} # a bad value under any of these keys voids a settings file's hooks
  claude_setting_types: {} # the same for Claude Code's settings
  bad_entry_voids_file: true
  ask_decision: false
  exit_2_blocks: false
  snake_case_payload: false
  claude_names: false
  arguments_as_text: true
  trust: ""
  fail_open_advice: No setting changes that. 1.0.57 and later block on a crash.
  writable_advice: Ship the hooks as policy in /etc/github-copilot/policy.d, and review changes under .github/hooks.
