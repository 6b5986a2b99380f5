schema: 1
provider: claude-code
version: "2.0.24"
summary: Bash gains dangerouslyOverrideSandbox
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Bash: {parameters: [command, timeout, description, run_in_background, dangerouslyOverrideSandbox]}
