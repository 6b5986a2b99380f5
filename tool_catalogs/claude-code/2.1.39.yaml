schema: 1
provider: claude-code
version: "2.1.39"
summary: Bash loses _simulatedSedEdit
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Bash: {parameters: [command, timeout, description, run_in_background, dangerouslyDisableSandbox]}
