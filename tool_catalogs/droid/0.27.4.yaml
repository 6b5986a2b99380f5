schema: 1
provider: droid
version: "0.27.4"
released: 2025-11-28
summary: Hooks are always on. What no later file changes was seen on 0.225.2
evidence: {kind: ran, ref: release 0.225.2, date: 2026-12-26}
title: Droid
fallback: true
tools:
  Execute:
    effect: shell
    parameters: [command, summary, riskLevel, riskLevelReason, timeout, fireAndForget]
    call: {command: "{command}", summary: probe, riskLevel: low, riskLevelReason: probe}
  Create:
    effect: file-write
    parameters: [file_path, content]
    call: {file_path: "{absolute_path}", content: x}
  Edit:
    effect: file-write
    parameters: [file_path, old_str, new_str, change_all]
    call: {file_path: "{absolute_path}", old_str: x, new_str: y}
  ApplyPatch:
    effect: file-write
    availability: conditional
    parameters: [input]
    call: {input: "*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch\n"}
    note: GPT models get it in place of Create and Edit
  Read:
    effect: read
    parameters: [file_path, offset, limit, image_quality]
    call: {file_path: "{absolute_path}"}
  Grep:
    effect: read
    parameters: [pattern, path, glob_pattern, output_mode, case_insensitive, type, context_before, context_after,
      context, line_numbers, head_limit, multiline, fixed_string]
    operation: search
    call: {pattern: ".", path: "{absolute_path}", output_mode: content}
    file_filter: glob_pattern
  LS: {effect: read, parameters: [directory_path, ignorePatterns]}
  Glob: {effect: read, parameters: [patterns, excludePatterns, folder]}
  Task: {effect: delegation, parameters: [subagent_type, description, prompt, image_paths, complexity, await, resume]}
  FetchUrl: {effect: network, availability: conditional, parameters: [url]}
  WebSearch: {effect: network, availability: conditional}
  GenerateImage: {effect: other, parameters: [prompt, input_image_paths]}
  Skill: {effect: other, parameters: [skill]}
  ToolSearch: {effect: other, parameters: [query, max_results]}
  TaskOutput: {effect: other, parameters: [task_id, block, timeout]}
  TaskStop: {effect: other, parameters: [task_id]}
  # The session lists these without declaring them, so their arguments are not known.
  Script: {effect: delegation, availability: conditional, note: the tool calls that it makes reach hooks too}
  Loop: {effect: delegation, availability: conditional}
  WaitForScript: {effect: other, availability: conditional}
  TodoWrite: {effect: other, availability: conditional}
  AskUser: {effect: other, availability: conditional}
  GenerateDroid: {effect: other, availability: conditional}
  StageSettingsChanges: {effect: other, availability: conditional}
events:
  PreToolUse: {phase: pre-tool, subject: tool}
  PostToolUse: {phase: post-tool, subject: tool}
  UserPromptSubmit: {}
  Notification: {}
  Stop: {}
  SubagentStop: {}
  PreCompact: {subject: other}
  SessionStart: {subject: other}
  SessionEnd: {subject: other}
matchers:
  default: {dialect: ecmascript}
failure_modes: {crash: open, timeout: open, bad-output: open, missing-program: open}
defects:
  started-below-the-root:
    message: >-
      started in a subfolder, Droid sets $FACTORY_PROJECT_DIR to that subfolder, so a script below it is not found
      and the tool runs
    fix: Start Droid at the project's root, or find the script with "$(git rev-parse --show-toplevel)".
    level: note
behaviour:
  npm_package: "@factory/cli"
  why_no_ask: {value: the agent ignores a hook's question and runs the call, evidence: {kind: ran, ref: "0.225.2 only, headless", date: 2027-01-02}}
  guard_entry:
    file: .factory/hooks.json
    user_file: .factory/hooks.json
    keys: [PreToolUse]
    group: {matcher: "*"}
    answer: exit # the one deny that no other hook can cancel
    starts_in: start-folder
    switches: [.factory/hooks.json, .factory/hooks/hooks.json, .factory/settings.json]
    with_comments: [hooks.json, settings.json]
  managed_only_switch:
    value: allowManagedHooksOnly
    evidence: &org {kind: docs, ref: "https://docs.factory.ai/enterprise/hierarchical-settings-and-org-control", date: 2027-01-02}
  managed_layer:
    value:
      folders: {linux: /etc/factory, macos: /Library/Application Support/Factory, windows: "C:/Program Files/Factory"}
      file: settings.json
      cost: this file replaces the settings from the vendor's server
    evidence: *org
  payload:
    session_id: probe
    transcript_path: ""
    cwd: "{root}"
    permission_mode: "off"
    hook_event_name: "{event}"
    tool_name: "{tool}"
    tool_input: "{arguments}"
  folder_variables: [FACTORY_PROJECT_DIR, DROID_PROJECT_DIR, CLAUDE_PROJECT_DIR, cwd]
  approving_answers: {PreToolUse: {hookSpecificOutput.permissionDecision: allow}}
  plugin_root:
    value: [DROID_PLUGIN_ROOT, CLAUDE_PLUGIN_ROOT]
    evidence: {kind: source, ref: "strings of build 0.225.2", date: 2026-12-26}
  shell: sh
  windows_shell:
    value: cmd
    evidence: &windows {kind: reported, ref: "https://github.com/entireio/cli/pull/2349", date: 2026-12-26}
  windows_tool_shells: {value: [powershell, shell], evidence: *windows}
  order: concurrent
  waits_for_output: false
  default_timeout: 60
  timeout_unit: seconds
  mcp_name: "{server}___{tool}"
  allow_overrules: true
  hooks_files: {value: [.factory/hooks/hooks.json], evidence: {kind: docs, ref: Factory's release notes, date: 2026-07-24}}
  trust:
    value: each user has trusted the folder (`droid exec` does not ask)
    evidence: {kind: source, ref: the executable of 0.225.2, date: 2026-12-26}
  fail_open_advice: "No setting changes that. To block on a crash, end the command with: || exit 2"
  writable_advice: Ship the hooks as the organization's managed hooks, and review changes under .factory/.
