schema: 1
provider: gemini-cli
version: "0.39.0"
released: 2026-04-23
summary: invoke_agent; by now also update_topic and the background-process tools
evidence: {kind: source, ref: this tag of google-gemini/gemini-cli, date: 2026-08-21}
tools:
  invoke_agent:
    effect: delegation
    parameters: [agent_name, prompt]
    replaces: [generalist, codebase_investigator, cli_help, delegate_to_agent]
  update_topic: {effect: other, parameters: [title, summary, strategic_intent, wait_for_previous]}
  list_background_processes: {effect: read, parameters: [wait_for_previous]}
  read_background_output: {effect: read, parameters: [pid, lines, delay_ms, wait_for_previous]}
