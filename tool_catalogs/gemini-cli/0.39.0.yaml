schema: 1
provider: gemini-cli
version: "0.39.0"
released: 2026-04-23
summary: The invoke_agent tool
evidence: {kind: source, ref: this tag of google-gemini/gemini-cli, date: 2026-08-21}
tools:
  invoke_agent:
    effect: delegation
    parameters: [agent_name, prompt, wait_for_previous]
    replaces: [generalist, codebase_investigator, cli_help, delegate_to_agent]
  update_topic:
    effect: other
    availability: conditional
    parameters: [title, summary, strategic_intent, wait_for_previous]
