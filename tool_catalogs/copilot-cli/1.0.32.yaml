schema: 1
provider: copilot-cli
version: "1.0.32"
after: "1.0.24"
summary: apply_patch gains input
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  apply_patch: {parameters: [input]}
