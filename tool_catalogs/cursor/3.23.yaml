schema: 1
provider: cursor
version: "3.23"
released: 2026-10-01
summary: The newest release that the documentation covers
evidence: {kind: docs, ref: "https://cursor.com/docs/hooks", date: 2026-11-10}
behaviour:
  controls_checked: true
