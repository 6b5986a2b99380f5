schema: 1
provider: claude-code
version: "2.1.3"
released: 2026-01-09
summary: The default timeout goes from 60 s to 600 s
evidence: {kind: docs, ref: CHANGELOG.md in anthropics/claude-code, date: 2026-08-22}
tools:
  Bash:
    parameters: [command, timeout, description, run_in_background, dangerouslyDisableSandbox, _simulatedSedEdit]
    evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
behaviour: {default_timeout: 600}
