schema: 1
provider: claude-code
version: "1.0.98"
after: "1.0.96"
summary: LS is removed
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  LS: null
