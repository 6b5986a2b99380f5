schema: 1
provider: claude-code
version: "1.0.126"
after: "1.0.124"
summary: Bash loses sandbox and gains dangerouslyOverrideSandbox
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Bash: {parameters: [command, timeout, description, run_in_background, dangerouslyOverrideSandbox]}
