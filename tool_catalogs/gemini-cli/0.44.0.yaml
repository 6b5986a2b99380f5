schema: 1
provider: gemini-cli
version: "0.44.0"
released: 2026-05-27
summary: save_memory is removed; by now MCP resources have tools
evidence: {kind: source, ref: this tag of google-gemini/gemini-cli, date: 2026-08-21}
tools:
  save_memory: null
  list_mcp_resources: {effect: read, availability: conditional, parameters: [serverName, wait_for_previous]}
  read_mcp_resource: {effect: read, availability: conditional, parameters: [uri, wait_for_previous]}
