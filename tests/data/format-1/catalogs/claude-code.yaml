schema: 1
provider: claude-code
version: '99.0'
summary: Every fact that format 1 has for this agent
evidence: {kind: reported, ref: an example, date: '2027-01-05'}
behaviour:
  shell: /bin/sh
  order: concurrent
  stops_at_deny: false
  waits_for_output: false
  niche_paths: {NotebookEdit: '*.ipynb'}
  default_timeout: 600
  timeout_unit: seconds
  mcp_name: mcp__{server}__{tool}
  handler_types: [command, prompt, agent, http, mcp_tool]
  plugin_hooks: true
  front_matter_hooks: true
  conditions: true
  exec_form: true
  unknown_event_voids_file: false
  non_list_event_voids_file: false
  any_bad_entry_voids_file: false
  strict_events: [PreToolUse, PermissionRequest]
  stray_event_voids_file: true
  project_overrides_user_switch: false
  exit_2_beats_valid_json: true
  exit_2_beats_invalid_json: true
  setting_types: {$schema: string, model: string}
  fail_open_advice: Use a command or HTTP handler, on which "onFailure" works.
  writable_advice: Deny Edit(.claude/**) and the scripts' folder, or ship the h
