schema: 1
provider: copilot-cli
version: "1.0.21"
released: 2026-04-07
summary: PascalCase events get a snake_case payload
evidence: {kind: docs, ref: changelog.md in github/copilot-cli, date: 2026-10-21}
behaviour:
  snake_case_payload: true
  approving_answers:
    value:
      preToolUse: {permissionDecision: allow}
      PreToolUse: {permissionDecision: allow, hookSpecificOutput.permissionDecision: allow}
      permissionRequest: {behavior: allow}
      PermissionRequest: {behavior: allow}
    evidence: {kind: docs, ref: the changelog of 1.0.18, date: 2026-12-25}
