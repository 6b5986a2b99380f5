schema: 1
provider: claude-code
version: "2.1.162"
summary: Glob and Grep are no longer offered by default
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Glob: {availability: conditional}
  Grep: {availability: conditional}
