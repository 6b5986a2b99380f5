schema: 1
provider: gemini-cli
version: "0.22.0"
released: 2025-12-22
summary: The delegate_to_agent tool
evidence: {kind: source, ref: this tag of google-gemini/gemini-cli, date: 2026-08-21}
tools:
  delegate_to_agent: {effect: delegation, parameters: [agent_name, objective]}
  codebase_investigator: null
