schema: 1
provider: claude-code
version: "2.1.154"
summary: Workflow is added
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Workflow: {effect: delegation, parameters: [script, name, description, title, args, scriptPath, resumeFromRunId]}
