schema: 1
provider: gemini-cli
version: "0.37.2"
after: "0.32.1"
summary: enter_plan_mode is offered by default; save_memory gains scope
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  enter_plan_mode: {availability: default}
  save_memory: {parameters: [fact, scope]}
