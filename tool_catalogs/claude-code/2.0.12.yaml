schema: 1
provider: claude-code
version: "2.0.12"
released: 2025-10-09
summary: Plugins can register hooks
evidence: {kind: docs, ref: CHANGELOG.md in anthropics/claude-code, date: 2026-08-22}
behaviour:
  plugin_hooks: true
  guard_asks: {value: true, evidence: {kind: ran, ref: "2.1.358 only, headless, also with the bypass flag", date: 2027-01-02}}
