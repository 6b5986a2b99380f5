schema: 1
provider: codex-cli
version: "0.122.0"
after: {trust: "0.117.0"}
summary: An untrusted project's hooks are skipped
evidence: {kind: ran, ref: this release and an earlier one, date: 2026-12-25}
events:
  PermissionRequest: {phase: permission, subject: tool}
behaviour:
  prompt_event: PermissionRequest
  trust: each user has marked the project as trusted
