schema: 1
provider: claude-code
version: "1.0.38"
widely_copied: true
summary: Hooks appear. What no later file changes was seen on 2.0.77 and 2.1.358
evidence: {kind: ran, ref: builds 2.0.77 and 2.1.358, date: 2026-12-25}
title: Claude Code
tools:
  Bash:
    effect: shell
    parameters: [command, timeout, description]
    call: {command: "{command}"}
  Write:
    effect: file-write
    parameters: [file_path, content]
    call: {file_path: "{absolute_path}", content: x}
  Edit:
    effect: file-write
    parameters: [file_path, old_string, new_string, replace_all]
    call: {file_path: "{absolute_path}", old_string: x, new_string: y}
  MultiEdit:
    call: {file_path: "{absolute_path}", edits: [{old_string: x, new_string: y}]}
    effect: file-write
    parameters: [file_path, edits]
  NotebookEdit:
    effect: file-write
    availability: niche
    parameters: [notebook_path, cell_id, new_source, cell_type, edit_mode]
    call: {notebook_path: "{absolute_path}", new_source: x}
    operation: notebook
  Read:
    effect: read
    parameters: [file_path, offset, limit]
    call: {file_path: "{absolute_path}"}
  Glob: {effect: read, parameters: [pattern, path]}
  Grep:
    effect: read
    parameters: [pattern, path, include]
    operation: search
    call: {pattern: ".", path: "{absolute_path}"}
    file_filter: include
  LSP: {effect: read, availability: conditional, parameters: [operation, filePath, line, character]}
  ListMcpResourcesTool: {effect: read, availability: conditional, aliases: [ListMcpResources], parameters: [server]}
  ReadMcpResourceTool: {effect: read, availability: conditional, aliases: [ReadMcpResource], parameters: [server, uri]}
  WebFetch: {effect: network, parameters: [url, prompt, offset]}
  WebSearch: {effect: network, parameters: [query, allowed_domains, blocked_domains]}
  Task:
    effect: delegation
    parameters: [description, prompt, subagent_type, model, resume, run_in_background, max_turns, name, team_name, mode,
      isolation]
  TodoWrite: {effect: other, availability: conditional, parameters: [todos]}
  AskUserQuestion: {effect: other, availability: conditional, parameters: [questions, answers, annotations, metadata]}
  EnterPlanMode: {effect: other, availability: conditional}
  ExitPlanMode:
    effect: other
    availability: conditional
    parameters: [plan, allowedPrompts, pushToRemote, remoteSessionId, remoteSessionUrl, remoteSessionTitle, launchSwarm,
      teammateCount]
  StructuredOutput: {effect: other, availability: conditional}
  LS: {effect: read, parameters: [path, ignore]}
  NotebookRead: {effect: read, parameters: [notebook_path, cell_id]}
  exit_plan_mode: {effect: other, parameters: [plan]}
  TodoRead: {effect: other}
events:
  PreToolUse: {phase: pre-tool, subject: tool}
  PostToolUse: {phase: post-tool, subject: tool}
  PostToolUseFailure: {phase: post-tool, subject: tool}
  SessionStart: {subject: other}
  SessionEnd: {subject: other}
  Notification: {subject: other}
  SubagentStart: {subject: other}
  SubagentStop: {subject: other}
  PreCompact: {subject: other}
  UserPromptSubmit: {}
  Stop: {}
matchers:
  default: {dialect: ecmascript, list_characters: "|"}
failure_modes: {crash: open, timeout: open, bad-output: open, missing-program: open}
behaviour:
  npm_package: "@anthropic-ai/claude-code"
  loads_from: {value: start-folder, evidence: {kind: ran, ref: "2.1.358 only, started in a subfolder", date: 2027-01-02}}
  managed_only_switch: {value: allowManagedHooksOnly, evidence: {kind: ran, ref: "2.1.358 only", date: 2027-01-02}}
  guard_entry:
    file: .claude/settings.json
    user_file: .claude/settings.json
    home_variable: CLAUDE_CONFIG_DIR
    keys: [hooks, PreToolUse]
    group: {matcher: "*"}
    answer: exit
    switches: [.claude/settings.json, .claude/settings.local.json]
    sandbox_gaps: Its sandbox ignores a write pattern with a wildcard, and holds a bare name only at the root.
  managed_layer:
    value:
      folders: {linux: /etc/claude-code, macos: /Library/Application Support/ClaudeCode, windows: "C:/Program Files/ClaudeCode"}
      file: managed-settings.d/hook-audit.json
      local_switch: {.claude/settings.local.json: '{"disableAllHooks": true}'}
      bypass_flag: --dangerously-skip-permissions --bare
      hooks_under_bypass: managed
      defeated_by:
        - Settings from the vendor's server or from MDM replace these files without a word. If you use them, put the entry there.
        - A hosted session reads no file of the machine.
    evidence: {kind: ran, ref: "2.1.358 on Linux; the rest from https://code.claude.com/docs/en/managed-settings", date: 2027-01-02}
  payload:
    session_id: probe
    transcript_path: ""
    cwd: "{root}"
    prompt_id: probe
    permission_mode: default
    effort: {level: medium}
    model: probe
    context_window: {}
    hook_event_name: "{event}"
    tool_name: "{tool}"
    tool_input: "{arguments}"
    tool_use_id: probe
  folder_variables: [CLAUDE_PROJECT_DIR]
  approving_answers:
    value: {PreToolUse: {hookSpecificOutput.permissionDecision: allow, decision: approve}}
    evidence: {kind: docs, ref: "https://code.claude.com/docs/en/hooks", date: 2026-12-25}
  native_controls:
    value: permission rules and sandbox
    evidence: {kind: ran, ref: "2.1.358 only, on Linux", date: 2026-12-26}
  payload_newline:
    value: true
    evidence: {kind: ran, ref: "2.1.358 only", date: 2026-12-29}
  shell: /bin/sh
  windows_shell:
    value: bash
    evidence: &windows {kind: docs, ref: "the hooks reference; PowerShell ran on Linux with 2.1.358", date: 2026-12-26}
  windows_exit_code: {value: passed, evidence: *windows}
  windows_variables:
    value: {"${CLAUDE_PROJECT_DIR}": "${env:CLAUDE_PROJECT_DIR}", "${CLAUDE_PLUGIN_ROOT}": "${env:CLAUDE_PLUGIN_ROOT}"}
    evidence: *windows
  order: concurrent
  stops_at_deny: false
  rewrites_race: {value: true, evidence: {kind: ran, ref: "2.1.358, two hooks with updatedInput, either one delayed", date: 2026-12-27}}
  waits_for_output: false # for a child that the hook leaves holding its pipes
  niche_paths: {NotebookEdit: "*.ipynb"} # what a niche tool can write
  default_timeout: 60
  timeout_unit: seconds
  mcp_name: "mcp__{server}__{tool}"
  handler_types: [command, prompt, agent]
  plugin_hooks: false
  front_matter_hooks: false
  conditions: false
  exec_form: false
  unknown_event_voids_file: true
  non_list_event_voids_file: true
  any_bad_entry_voids_file: true
  strict_events: [PreToolUse, PermissionRequest]
  stray_event_voids_file: false
  project_overrides_user_switch: true
  exit_2_beats_valid_json: false
  exit_2_beats_invalid_json: false
  setting_types: # a bad value under any of these keys voids the file; later files add keys
    $schema: ["https://json.schemastore.org/claude-code-settings.json"]
    model: string
    cleanupPeriodDays: number
    statusLine: object
    disableAllHooks: boolean
    permissions: object
    permissions.allow: list
    permissions.deny: list
    permissions.ask: list
    permissions.defaultMode: [acceptEdits, auto, bypassPermissions, default, delegate, dontAsk, manual, plan]
  fail_open_advice: >-
    This version has no setting for that; 2.1.295 adds "onFailure": "block". Until then, end the command with
    `|| exit 2`, which catches all but a timeout.
  writable_advice: Deny Edit(.claude/**) and the scripts' folder, or ship the hooks as managed settings.
