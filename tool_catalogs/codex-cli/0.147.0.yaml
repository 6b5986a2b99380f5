schema: 1
provider: codex-cli
version: "0.147.0"
summary: By this release, the SessionEnd event
evidence: {kind: ran, ref: this release, date: 2026-12-25}
events:
  SessionEnd: {subject: other}
behaviour:
  setting_types: {
    agents: table, agents.max_depth: integer, agents.max_threads: unsigned, allow_login_shell: boolean,
    approval_policy: [untrusted, on-failure, on-request, never, {}],
    approvals_reviewer: [user, auto_review, guardian_subagent], compact_prompt: string, default_permissions: string,
    developer_instructions: string, features: object, features.*: boolean|table, features.codex_hooks: boolean,
    features.hooks: boolean, features.multi_agent: boolean,
    file_opener: [vscode, vscode-insiders, windsurf, cursor, none], hide_agent_reasoning: boolean, history: table,
    history.persistence: [save-all, none], hooks.state: object, instructions: string, mcp_servers: object,
    mcp_servers.*: object, memories: table, model: string, model_auto_compact_token_limit: integer,
    model_context_window: integer, model_instructions_file: string, model_reasoning_effort: string,
    model_reasoning_summary: [auto, concise, detailed, none], model_verbosity: [low, medium, high], permissions: table,
    personality: [none, friendly, pragmatic], plan_mode_reasoning_effort: string, plugins: table,
    project_doc_fallback_filenames: strings, project_doc_max_bytes: unsigned, project_root_markers: strings,
    review_model: string, sandbox_mode: [read-only, workspace-write, danger-full-access], sandbox_workspace_write: table,
    sandbox_workspace_write.network_access: boolean, sandbox_workspace_write.writable_roots: strings,
    service_tier: string, shell_environment_policy: table, shell_environment_policy.exclude: strings,
    shell_environment_policy.include_only: strings, shell_environment_policy.inherit: [core, all, none],
    shell_environment_policy.set: object, show_raw_agent_reasoning: boolean, skills: table,
    suppress_unstable_features_warning: boolean, tool_output_token_limit: unsigned, tools: table, tui: table,
    web_search: [disabled, cached, indexed, live]}
