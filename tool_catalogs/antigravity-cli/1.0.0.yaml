schema: 1
provider: antigravity-cli
version: "1.0.0"
summary: Hooks in the CLI. What no later file changes is from the docs and the hook engine's code
evidence: {kind: docs, ref: "https://antigravity.google/docs/hooks/", date: 2026-10-30}
title: Local Antigravity
tools:
  run_command:
    effect: shell
    parameters: [CommandLine, Cwd, WaitMsBeforeAsync]
    call: {CommandLine: "{command}"}
  manage_task: {effect: shell, availability: niche, parameters: [Action, TaskId, Input], note: it feeds a running process}
  write_to_file:
    effect: file-write
    parameters: [TargetFile, CodeContent, Overwrite]
    call: {TargetFile: "{absolute_path}", CodeContent: x, Overwrite: true}
  replace_file_content:
    effect: file-write
    parameters: [TargetFile, TargetContent, ReplacementContent, StartLine, EndLine]
    call: {TargetFile: "{absolute_path}", TargetContent: x, ReplacementContent: y, StartLine: 1, EndLine: 1}
  multi_replace_file_content:
    effect: file-write
    parameters: [TargetFile, ReplacementChunks]
    call: {TargetFile: "{absolute_path}", ReplacementChunks: [{TargetContent: x, ReplacementContent: y}]}
  # A second, undocumented set of file tools. What selects it is not known, so both sets count on every version.
  write_file:
    effect: file-write
    availability: conditional
    parameters: [Path, Content, Overwrite, Append]
    call: {Path: "{absolute_path}", Content: x}
    note: undocumented, but sent to hooks on 1.4.12
    evidence: &seen {kind: reported, ref: agy 1.4.12 in makubexD/sigil, date: 2026-11-01}
  edit_file:
    effect: file-write
    availability: conditional
    parameters: [Path, Target, Replacement]
    call: {Path: "{absolute_path}", Target: x, Replacement: y}
    note: undocumented, but named by `agy plugin validate`
    evidence: *seen
  read_file:
    effect: read
    availability: conditional
    parameters: [Path]
    evidence: *seen
    call: {Path: "{absolute_path}"}
  call_mcp_tool:
    effect: external
    availability: conditional
    parameters: [ServerName, ToolName, Arguments]
    note: every MCP server arrives under this one name
    evidence: *seen
  view_file:
    effect: read
    parameters: [AbsolutePath, StartLine, EndLine]
    call: {AbsolutePath: "{absolute_path}"}
  list_dir: {effect: read, parameters: [DirectoryPath]}
  find_by_name: {effect: read, parameters: [SearchDirectory, Pattern]}
  grep_search:
    effect: read
    parameters: [SearchPath, Query]
    operation: search
    call: {SearchPath: "{absolute_path}", Query: x}
  search_web: {effect: network, parameters: [query]}
  read_url_content: {effect: network, parameters: [Url]}
  invoke_subagent: {effect: delegation, parameters: [Subagents]}
  define_subagent: {effect: delegation}
  manage_subagents: {effect: delegation}
  send_message: {effect: delegation, parameters: [Recipient, Message]}
  run_workflow:
    parameters: [Script, ScriptPath]
    effect: delegation
    availability: conditional
    evidence: &engine {kind: source, ref: the hook engine in google-antigravity 0.1.22, date: 2026-12-25}
  schedule: {effect: other, parameters: [Prompt, DurationSeconds, CronExpression]}
  generate_image: {effect: other, parameters: [Prompt, ImageName]}
  ask_question: {effect: other}
  ask_permission: {effect: other}
  list_permissions: {effect: other}
  # `agy` announces these as a session starts. When the model gets them, and their arguments, are not known.
  browser_subagent:
    effect: delegation
    availability: conditional
    evidence: &announced {kind: reported, ref: "public transcripts of agy 1.1.27 to 1.5.8", date: 2026-12-26}
  browser_click_element: {effect: network, availability: conditional, evidence: *announced}
  browser_drag_pixel_to_pixel: {effect: network, availability: conditional, evidence: *announced}
  browser_get_dom: {effect: network, availability: conditional, evidence: *announced}
  browser_get_network_request: {effect: network, availability: conditional, evidence: *announced}
  browser_input: {effect: network, availability: conditional, evidence: *announced}
  browser_list_network_requests: {effect: network, availability: conditional, evidence: *announced}
  browser_mouse_down: {effect: network, availability: conditional, evidence: *announced}
  browser_mouse_up: {effect: network, availability: conditional, evidence: *announced}
  browser_move_mouse: {effect: network, availability: conditional, evidence: *announced}
  browser_press_key: {effect: network, availability: conditional, evidence: *announced}
  browser_refresh_page: {effect: network, availability: conditional, evidence: *announced}
  browser_resize_window: {effect: network, availability: conditional, evidence: *announced}
  browser_scroll: {effect: network, availability: conditional, evidence: *announced}
  browser_scroll_dom: {effect: network, availability: conditional, evidence: *announced}
  browser_select_option: {effect: network, availability: conditional, evidence: *announced}
  capture_browser_console_logs: {effect: network, availability: conditional, evidence: *announced}
  capture_browser_screenshot: {effect: network, availability: conditional, evidence: *announced}
  click_browser_pixel: {effect: network, availability: conditional, evidence: *announced}
  execute_browser_javascript: {effect: network, availability: conditional, evidence: *announced}
  list_browser_pages: {effect: network, availability: conditional, evidence: *announced}
  open_browser_url: {effect: network, availability: conditional, evidence: *announced}
  read_browser_page: {effect: network, availability: conditional, evidence: *announced}
  notebook_edit: {effect: file-write, availability: niche, evidence: *announced}
  sed_file: {effect: file-write, availability: niche, evidence: *announced}
  notebook_execution: {effect: other, availability: conditional, evidence: *announced}
  command_status: {effect: read, availability: conditional, evidence: *announced}
  list_resources: {effect: read, availability: conditional, evidence: *announced}
  read_resource: {effect: read, availability: conditional, evidence: *announced}
  ask_custom_permission: {effect: other, availability: conditional, evidence: *announced}
  delete_knowledge: {effect: other, availability: conditional, evidence: *announced}
  finish: {effect: other, availability: conditional, evidence: *announced}
  manage_inbox: {effect: other, availability: conditional, evidence: *announced}
events:
  PreToolUse: {phase: pre-tool, subject: tool}
  PostToolUse: {phase: post-tool, subject: tool}
  SessionStart: {}
  PreInvocation: {}
  PostInvocation: {}
  Stop: {}
matchers:
  default: {dialect: re2, whole_name: true, evidence: *engine}
failure_modes: {crash: unknown, timeout: unknown, bad-output: unknown, missing-program: unknown}
defects:
  desktop:
    level: note
    unpinned_only: true
    message: the desktop app (2.11) and the IDE (1.107) are reported never to fire hooks
    fix: Test on the surface that your team uses. If that is the CLI, pin its version under `targets` in the policy.
    evidence: {kind: reported, ref: one machine each; one other log has them firing, date: 2026-12-25}
  early:
    message: early releases are reported to fire hooks only partly, and not right after a folder is trusted
    fix: Upgrade to 1.4.7 or later.
    evidence: {kind: reported, ref: google-antigravity/antigravity-cli issues 222 and 257, date: 2026-12-25}
  token-budget:
    message: hooks are dropped without a word when customizations exceed their token budget
    fix: Upgrade to 1.4.7 or later.
    evidence: &log {kind: docs, ref: CHANGELOG.md in google-antigravity/antigravity-cli, date: 2026-12-25}
  default-credentials:
    message: hooks are not loaded under Application Default Credentials
    fix: Upgrade to 1.4.7 or later.
    evidence: *log
behaviour:
  why_no_ask: --dangerously-skip-permissions approves a hook's question
  guard_entry:
    file: .agents/hooks.json
    user_file: .gemini/config/hooks.json
    keys: [hook-audit, PreToolUse]
    group: {matcher: "*"}
    answer: decision
    starts_in: config-folder
  payload:
    toolCall: {name: "{tool}", args: "{arguments}"}
    stepIdx: 1
    conversationId: probe
    workspacePaths: ["{root}"]
    transcriptPath: ""
    artifactDirectoryPath: ""
    modelName: probe
    lastUserInput: ""
  deny_ignored_for:
    value: [invoke_subagent, define_subagent, manage_subagents]
    evidence:
      kind: disputed
      ref: google-antigravity/antigravity-cli issue 640, seen on 1.1.1 and 1.1.4 and still open; one tester saw the deny hold
      date: 2026-12-27
  shell: sh
  windows_shell:
    value: cmd
    evidence: &windows {kind: docs, ref: "the hooks guide", date: 2026-12-26}
  windows_tool_shells: {value: [powershell, shell], evidence: *windows}
  order: {value: unstable, evidence: *engine}
  stops_at_deny: true
  default_timeout: 30
  timeout_unit: seconds
  strict_shape: {value: true, evidence: *engine}
  bom_loads: false
  event_in_payload: false
  fail_open_advice: What a failure does was first measured on 1.3.3, where it blocks. Upgrade.
  writable_advice: Keep the hooks in ~/.gemini/config/hooks.json, outside the workspace, and review changes under .agents/.
