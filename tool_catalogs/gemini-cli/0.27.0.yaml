schema: 1
provider: gemini-cli
version: "0.27.0"
released: 2026-02-04
summary: Each sub-agent is a tool of its own
evidence: {kind: source, ref: this tag of google-gemini/gemini-cli, date: 2026-08-21}
tools:
  delegate_to_agent: null
  generalist:
    effect: delegation
    availability: conditional
    replaces: [delegate_to_agent]
    parameters: [request, wait_for_previous]
  codebase_investigator: {effect: delegation, replaces: [delegate_to_agent], parameters: [objective, wait_for_previous]}
  cli_help: {effect: delegation, replaces: [delegate_to_agent], parameters: [question, wait_for_previous]}
  ask_user: {effect: other, availability: conditional, parameters: [questions]}
