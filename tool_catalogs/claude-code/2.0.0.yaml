schema: 1
provider: claude-code
version: "2.0.0"
summary: MultiEdit is removed
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  MultiEdit: null
  Edit: {replaces: [MultiEdit]}
