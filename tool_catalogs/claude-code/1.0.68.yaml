schema: 1
provider: claude-code
version: "1.0.68"
summary: NotebookRead is removed
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  NotebookRead: null
