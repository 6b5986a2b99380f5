schema: 1
provider: claude-code
version: "2.1.51"
summary: EnterWorktree is added
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  EnterWorktree: {effect: file-write, availability: niche, parameters: [name]}
