schema: 1
provider: codex-cli
version: '99.0'
summary: Every fact that format 1 has for this agent
evidence: {kind: reported, ref: an example, date: '2027-01-05'}
behaviour:
  shell: bash
  order: concurrent
  stops_at_deny: false
  waits_for_output: true
  default_timeout: 600
  timeout_unit: seconds
  mcp_name: mcp__{server}__{tool}
  mcp_hookable: true
  mcp_hyphens: false
  feature_flags: [hooks, codex_hooks]
  on_by_default: true
  toml_hooks: true
  setting_types: {agents: table, agents.max_depth: integer}
  file_keys: [hooks, description]
  handler_types: [command, prompt, agent, mcp_tool]
  skipped_handler_types: [prompt, agent]
  async_handlers: true
  input_rewrites: true
  shell_patch_raises_patch_hook: true
  tool_switches:
    shell_tool: [exec_command, write_stdin]
    unified_exec_tty: [write_stdin]
    view_image: [view_image]
  trust: each user has trusted the project and reviewed each hook wit
  trust_per_hook: true
  fail_closed_caveat: make sure that the script prints nothing to allow, as an exp
  unreliable_outcomes: {exec_command: 'the post-tool event also fires after a failed command, and carries no exit code'}
  fail_open_advice: Use a handler on which "onFailure" works.
  writable_advice: Ship the hooks in /etc/codex/requirements.toml. Review cover
