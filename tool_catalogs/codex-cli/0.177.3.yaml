schema: 1
provider: codex-cli
version: "0.177.3"
released: 2026-12-11
summary: onFailure makes a failed hook block; a patch sent through the shell raises a patch hook too
evidence: {kind: ran, ref: this release and 0.172.0, date: 2026-12-25}
tools:
  list_agent_models: {effect: other}
  request_user_input_async: {effect: other, availability: conditional}
  send_message_to_user_async: {effect: other, availability: conditional}
  clock/sleep: {effect: other, availability: conditional, hook_name: clocksleep}
  clock/curr_time: {effect: other, availability: conditional, hook_name: clockcurr_time}
fail_closed:
  key: onFailure
  value: block
  handlers: [command, mcp_tool]
  closes: [crash, timeout, missing-program]
behaviour:
  controls_checked: true
  shell_patch_raises_patch_hook: true
  fail_open_advice: Use a handler on which "onFailure" works.
  fail_closed_caveat: make sure that the script prints nothing to allow, as an explicit allow counts as a failure
