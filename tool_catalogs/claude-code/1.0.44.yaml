schema: 1
provider: claude-code
version: "1.0.44"
after: "1.0.38"
summary: TodoRead is removed
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  TodoRead: null
