schema: 1
provider: codex-cli
version: "0.133.0"
summary: Goal tools; the sub-agent tools are no longer offered directly
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  spawn_agent: null
  send_input: null
  resume_agent: null
  wait_agent: null
  close_agent: null
  get_goal: {effect: other, hookable: false}
  create_goal: {effect: other, hookable: false, parameters: [objective, token_budget]}
  update_goal: {effect: other, hookable: false, parameters: [status]}
defects:
  trust-flag-lost:
    level: note
    message: "`codex exec` ignores --dangerously-bypass-hook-trust, so a CI job that relies on it runs no project hook"
    fix: Upgrade to 0.141.0 or later.
    evidence: {kind: ran, ref: "0.133.0 and 0.137.0; openai/codex#26383", date: 2027-01-02}
