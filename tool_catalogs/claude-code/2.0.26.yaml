schema: 1
provider: claude-code
version: "2.0.26"
summary: Bash loses dangerouslyOverrideSandbox and gains dangerouslyDisableSandbox
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Bash: {parameters: [command, timeout, description, run_in_background, dangerouslyDisableSandbox]}
