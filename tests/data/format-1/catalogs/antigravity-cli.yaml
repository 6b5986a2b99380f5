schema: 1
provider: antigravity-cli
version: '99.0'
summary: Every fact that format 1 has for this agent
evidence: {kind: reported, ref: an example, date: '2027-01-05'}
behaviour: {shell: sh, order: unstable, stops_at_deny: true, default_timeout: 30, timeout_unit: seconds, strict_shape: true,
  bom_loads: true, event_in_payload: true, fail_open_advice: 'What a failure does was first measured on 1.3.3, where it
    bl', writable_advice: 'Keep the hooks in ~/.gemini/config/hooks.json, outside the w'}
