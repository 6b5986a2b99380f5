schema: 1
provider: claude-code
version: "1.0.128"
summary: Bash loses dangerouslyOverrideSandbox
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Bash: {parameters: [command, timeout, description, run_in_background]}
