schema: 1
provider: antigravity
version: 01-2099
summary: Every fact that format 1 has for this agent
evidence: {kind: reported, ref: an example, date: '2027-01-05'}
behaviour:
  shell: /bin/sh
  order: unstable
  stops_at_deny: false
  default_timeout: 30
  timeout_unit: seconds
  reaches_loopback: false
  local_dispatch: true
  tool_types: [code_execution, google_search, url_context, function, mcp_server]
  fail_open_advice: No setting changes that. Have the script catch its own error
  writable_advice: Mount the hooks from a read-only source, and treat them as g
