schema: 1
provider: codex-cli
version: "0.114.0"
summary: Hooks appear, for SessionStart and Stop. What no later file changes was seen on 0.147.0 and 0.177.3
evidence: {kind: ran, ref: releases 0.116.0 to 0.177.3, date: 2026-12-25}
title: Codex CLI
tools:
  # Hooks get {"command": text} for the shell and for patches alike.
  exec_command:
    effect: shell
    hook_name: Bash
    hookable: false
    parameters: [cmd, justification, login, max_output_tokens, prefix_rule, sandbox_permissions, shell, tty, workdir,
      yield_time_ms]
    call: {cmd: "{command}"}
    remedy: upgrade to 0.117.0 or later
  shell_command:
    effect: shell
    availability: conditional
    hook_name: Bash
    hookable: false
    parameters: [command, workdir]
    call: {command: "{command}"}
    remedy: upgrade to 0.117.0 or later
  write_stdin:
    effect: shell
    hookable: false
    parameters: [chars, max_output_tokens, session_id, yield_time_ms]
    note: it types into a shell that is already running
    remedy: set `features.unified_exec = false` in .codex/config.toml
  apply_patch:
    effect: file-write
    hookable: false
    call: "*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch\n"
    remedy: upgrade to 0.124.0 or later
  view_image: {effect: read, hookable: false, parameters: [path]}
  web_search: {effect: network, hookable: false}
  tool_search: {effect: other, hookable: false, parameters: [limit, query]}
  exec: {effect: other, availability: conditional, hookable: false, note: the calls that it makes do reach hooks}
  wait: {effect: other, availability: conditional, hookable: false}
  spawn_agent:
    effect: delegation
    hookable: false
    parameters: [agent_type, fork_context, items, message, model, reasoning_effort, service_tier]
  send_input: {effect: delegation, hookable: false, parameters: [interrupt, items, message, target]}
  resume_agent: {effect: delegation, hookable: false, parameters: [id]}
  wait_agent: {effect: delegation, hookable: false, parameters: [targets, timeout_ms]}
  close_agent: {effect: delegation, hookable: false, parameters: [target]}
  update_plan: {effect: other, availability: conditional, hookable: false, parameters: [explanation, plan]}
  request_user_input: {effect: other, hookable: false, parameters: [questions]}
events:
  SessionStart: {subject: other}
  Stop: {}
matchers:
  default: {dialect: rust}
failure_modes: {crash: open, timeout: open, bad-output: open, missing-program: open}
behaviour:
  npm_package: "@openai/codex"
  managed_only_switch: {value: allow_managed_hooks_only, evidence: {kind: ran, ref: "0.177.3 only", date: 2027-01-02}}
  why_no_ask: {value: the agent does not obey a hook's question, evidence: {kind: ran, ref: "0.177.3 only, headless", date: 2027-01-02}}
  guard_entry:
    file: .codex/hooks.json
    user_file: .codex/hooks.json
    home_variable: CODEX_HOME
    user_defeated_by: ["Nothing holds until you have reviewed the hook with /hooks, and again after every edit to it."]
    keys: [hooks, PreToolUse]
    group: {matcher: "*"}
    windows_key: commandWindows
    answer: exit
    starts_in: start-folder
    switches: [.codex/config.toml, ".codex/rules/**"]
    sandbox_gaps: >-
      Its sandbox is dropped by `-s`, by the bypass flag and by a start in a subfolder. It ignores a write pattern with a
      wildcard, and holds a bare name against writes only at the root.
  managed_layer:
    value:
      folders: {linux: /etc/codex, macos: /etc/codex, windows: "C:/ProgramData/OpenAI/Codex"}
      file: requirements.toml
      pins: {features.hooks: true} # or a trusted project turns managed hooks off
      local_switch: {.codex/config.toml: "[features]\nhooks = false\n"}
      bypass_flag: --dangerously-bypass-approvals-and-sandbox --disable hooks --ignore-rules
      hooks_under_bypass: managed
      defeated_by:
        - Requirements from the vendor's cloud or from MDM outrank this file where they set the same key.
    evidence: {kind: ran, ref: "0.177.3 on Linux; the rest from https://learn.chatgpt.com/docs/enterprise/managed-configuration", date: 2027-01-02}
  payload:
    session_id: probe
    turn_id: probe
    transcript_path: null
    cwd: "{root}"
    hook_event_name: "{event}"
    model: probe
    permission_mode: default
    tool_name: "{tool}"
    tool_input: "{arguments}"
    tool_use_id: probe
  plugin_root:
    value: [PLUGIN_ROOT, CLAUDE_PLUGIN_ROOT]
    evidence: {kind: source, ref: "openai/codex, codex-rs/hooks/src/engine/discovery.rs", date: 2026-12-26}
  native_controls:
    value: command rules, permission profiles and sandbox mode
    evidence: {kind: ran, ref: "0.177.3 only, on Linux", date: 2026-12-26}
  shell: bash
  windows_shell:
    value: pwsh
    evidence: &windows {kind: reported, ref: "https://github.com/Dicklesworthstone/destructive_command_guard/issues/183, and shell_detect.rs", date: 2026-12-26}
  windows_exit_code: {value: collapsed, evidence: *windows}
  platform_keys: {value: {windows: [commandWindows, command_windows, command]}, evidence: *windows}
  windows_tool_shells: {value: [powershell], evidence: *windows}
  order: concurrent
  stops_at_deny: false
  waits_for_output: true # for a child that the hook leaves holding its pipes
  default_timeout: 600
  timeout_unit: seconds
  mcp_name: "mcp__{server}__{tool}"
  mcp_hookable: false
  mcp_hyphens: false # hyphens in a server's or a tool's name become underscores
  feature_flags: [codex_hooks] # the first one that is set decides
  on_by_default: false
  toml_hooks: false
  setting_types: {} # a bad value under any of these keys of config.toml keeps Codex from starting
  file_keys: [] # the only top-level keys that hooks.json may have; empty for any
  handler_types: [command, prompt, agent]
  skipped_handler_types: [prompt, agent]
  async_handlers: false
  input_rewrites: false
  shell_patch_raises_patch_hook: false
  tool_switches: # a feature set to false, and the tools that go with it
    shell_tool: [exec_command, shell_command, write_stdin]
    unified_exec: [write_stdin]
  trust: ""
  trust_per_hook: false
  fail_closed_caveat: ""
  unreliable_outcomes:
    exec_command: the post-tool event also fires after a failed command, and carries no exit code
  fail_open_advice: >-
    This version has no setting for that; 0.177.3 has "onFailure": "block". Until then, end the command with
    `|| { echo failed >&2; exit 2; }`, which catches all but a timeout.
  writable_advice: Ship the hooks in /etc/codex/requirements.toml. Review covers a hook's definition, not its script.
