schema: 1
provider: claude-code
version: "2.1.105"
summary: EnterWorktree gains path
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  EnterWorktree: {parameters: [name, path]}
