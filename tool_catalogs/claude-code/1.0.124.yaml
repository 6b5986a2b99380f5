schema: 1
provider: claude-code
version: "1.0.124"
summary: Bash gains sandbox
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Bash: {parameters: [command, timeout, description, run_in_background, sandbox]}
