schema: 1
provider: copilot-cli
version: '99.0'
summary: Every fact that format 1 has for this agent
evidence: {kind: reported, ref: an example, date: '2027-01-05'}
behaviour:
  shell: bash
  order: sequential
  stops_at_deny: true
  waits_for_output: true
  default_timeout: 30
  timeout_unit: seconds
  mcp_name: '{server}-{tool}'
  handler_types: [command, http]
  command_keys: [linux, bash, command]
  version_required: false
  nested_groups: true
  settings_hooks: true
  setting_types:
    companyAnnouncements: strings
    contextTier: [default, long_context]
  claude_setting_types: {companyAnnouncements: strings, disableAllHooks: boolean}
  bad_entry_voids_file: false
  ask_decision: true
  exit_2_blocks: true
  snake_case_payload: true
  claude_names: true
  arguments_as_text: false
  trust: each user has trusted the folder; `copilot -p` in an untrust
  fail_open_advice: No setting changes that. Run the guard as `timeout 20 GUARD`
  writable_advice: Ship the hooks as policy in /etc/github-copilot/policy.d, an
