schema: 1
provider: claude-code
version: "1.0.62"
after: "1.0.53"
summary: exit_plan_mode is removed
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  exit_plan_mode: null
