schema: 1
provider: gemini-cli
version: '99.0'
summary: Every fact that format 1 has for this agent
evidence: {kind: reported, ref: an example, date: '2027-01-05'}
behaviour:
  shell: bash
  order: concurrent
  stops_at_deny: false
  waits_for_output: true
  default_timeout: 60
  timeout_unit: milliseconds
  mcp_name: mcp_{server}_{tool}
  switches: {hooksConfig.enabled: true}
  disabled_list: hooksConfig.disabled
  setting_types: {context.fileName: string|strings|unset, context.includeDirectories: strings|unset}
  sequential_key: sequential
  claude_decision: false
  any_output_decides: true
  ask_decision: true
  class_names: {ShellTool: run_shell_command, WriteFileTool: write_file, EditTool: replace, WebFetchTool: web_fetch}
  trust: each user has trusted the folder; with --skip-trust the tool
  unreliable_outcomes: {run_shell_command: 'the post-tool event fires as soon as an is_background command has started, and
      also after a failed command, with the code only in the text'}
  fail_open_advice: 'No setting changes that. Run the guard as `timeout 30 GUARD '
  writable_advice: 'Ship the hooks as system settings, and review changes under '
