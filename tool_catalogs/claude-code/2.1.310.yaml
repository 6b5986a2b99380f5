schema: 1
provider: claude-code
version: "2.1.310"
released: 2026-10-23
summary: Monitor is always present
evidence: {kind: ran, ref: this build and the one before it, date: 2026-12-25}
tools:
  Monitor: {availability: default, note: "", parameters: [description, timeout_ms, command, ws]}
