schema: 1
provider: copilot-cli
version: "1.0.80"
after: "1.0.62"
summary: write_agent is added; list_agents gains scope; session_store_sql gains source
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  write_agent: {effect: delegation, parameters: [agent_id, agent_ids, scope, message]}
  list_agents: {parameters: [include_completed, scope]}
  session_store_sql: {parameters: [description, query, source]}
