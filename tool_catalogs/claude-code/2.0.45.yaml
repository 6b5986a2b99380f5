schema: 1
provider: claude-code
version: "2.0.45"
released: 2025-11-18
summary: The PermissionRequest event
evidence: {kind: docs, ref: CHANGELOG.md in anthropics/claude-code, date: 2026-08-22}
events:
  PermissionRequest: {phase: permission, subject: tool}
behaviour:
  prompt_event: PermissionRequest
