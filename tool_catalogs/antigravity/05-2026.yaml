schema: 1
provider: antigravity
version: "05-2026"
released: 2026-05-19
summary: The first preview
evidence: {kind: docs, ref: "https://ai.google.dev/gemini-api/docs/agent-hooks", date: 2026-08-29}
title: Hosted Antigravity
shutdown: 2026-10-05
successor: "09-2026"
tools:
  code_execution:
    effect: shell
    parameters: [code, language]
    call: {code: "{command}", language: bash}
    disputed_names: [execute_code]
    disputed_parameters: [command, timeout_seconds]
  write_file:
    effect: file-write
    parameters: [path, content]
    call: {path: "{absolute_path}", content: x}
  delete_file:
    effect: file-write
    call: {path: "{absolute_path}"}
    disputed_parameters: [path, TargetFile, AbsolutePath]
    note: its parameters are not documented
  read_file:
    effect: read
    parameters: [path, offset, limit]
    call: {path: "{absolute_path}"}
  list_files: {effect: read, parameters: [path]}
  google_search: {effect: network, hookable: null, parameters: [queries]}
  url_context: {effect: network, hookable: null}
  function:
    effect: external
    availability: conditional
    hookable: false
    remedy: check the call in the code that runs the function
  mcp_server:
    effect: external
    availability: conditional
    hookable: false
    remedy: leave the server out of `tools`, or restrict it on the server's side
events:
  pre_tool_execution: {phase: pre-tool, subject: tool}
  post_tool_execution: {phase: post-tool, subject: tool}
matchers:
  # The page never states the anchoring, but says that `.*_file` misses replace_file_content.
  default: {dialect: re2, whole_name: true}
failure_modes: {crash: open, timeout: open, bad-output: open, missing-program: open, http-error: open}
behaviour:
  guard_entry:
    file: .agents/hooks.json
    keys: [hook-audit-hosted, pre_tool_execution]
    group: {matcher: ".*"}
    answer: decision-always
    own_copy: .agents/hook-audit
    defeated_by:
      - A hook that times out approves the call, and no hook can close that. The guard denies by itself well before then.
      - The sandbox must have the whole .agents folder at /.agents. With hooks.json alone, every call is refused.
      - >-
        The guard is not told where the project is mounted, so a path pattern holds in every folder. Rules that need
        git's state hold only if hooks start inside the repository, which is not documented.
  payload:
    tool_call: {name: "{tool}", args: "{arguments}"}
    environment_id: probe
  shell: /bin/sh
  runs_remotely: true
  order: unstable
  stops_at_deny: false
  default_timeout: 30
  timeout_unit: seconds
  reaches_loopback: false
  local_dispatch: true
  tool_types: [code_execution, google_search, url_context, function, mcp_server]
  fail_open_advice: >-
    No setting changes that. Have the script catch its own errors and print a deny, and put checks that must hold
    inside your own tool dispatcher (`audit rehearse` tests one).
  writable_advice: Mount the hooks from a read-only source, and treat them as guidance, not as a boundary.
