schema: 1
provider: codex-cli
version: "0.177.3"
after: {request_user_input: "0.169.1", get_goal: "0.169.1", create_goal: "0.169.1", update_goal: "0.169.1",
  fail_closed: "0.172.0", shell_patch_raises_patch_hook: "0.172.0", list_agent_models: "0.169.1"}
released: 2026-12-11
summary: onFailure makes a failed hook block; a patch sent through the shell raises a patch hook too
evidence: {kind: ran, ref: this release and 0.172.0, date: 2026-12-25}
tools:
  list_agent_models: {effect: other}
  request_user_input_async: {effect: other, availability: conditional}
  send_message_to_user_async: {effect: other, availability: conditional}
  clock/sleep: {effect: other, availability: conditional, hook_name: clocksleep}
  clock/curr_time: {effect: other, availability: conditional, hook_name: clockcurr_time}
  # Each of these is behind a feature flag.
  permissions/request_permissions: {effect: other, availability: conditional, hook_name: request_permissions}
  new_context: {effect: other, availability: conditional}
  get_context_remaining: {effect: other, availability: conditional}
  wait_for_environment: {effect: other, availability: conditional}
  codex_settings/list: {effect: other, availability: conditional, hook_name: codex_settingslist}
  # These were never offered in a run, so whether hooks see them is not known.
  multi_env_copy_file:
    effect: file-write
    availability: conditional
    hookable: null
    note: it copies a file into a second environment
    evidence: &source {kind: source, ref: "openai/codex at 4610b57 and 01f34f8; strings of this build", date: 2026-12-26}
  request_plugin_install: {effect: other, availability: conditional, hookable: null, evidence: *source}
  list_available_plugins_to_install: {effect: read, availability: conditional, hookable: null, evidence: *source}
  request_user_input: {availability: conditional}
  get_goal: {availability: conditional}
  create_goal: {availability: conditional}
  update_goal: {availability: conditional}
fail_closed:
  key: onFailure
  value: block
  handlers: [command, mcp_tool]
  closes: [crash, timeout, missing-program]
behaviour:
  tool_flags: {value: {multi_env_copy_file: multi_env_copy_file}, evidence: *source}
  controls_checked: true
  shell_patch_raises_patch_hook: true
  fail_open_advice: Use a handler on which "onFailure" works.
  fail_closed_caveat: make sure that the script prints nothing to allow, as an explicit allow counts as a failure
