schema: 1
provider: claude-code
version: "2.1.84"
released: 2026-03-25
summary: The PowerShell tool, which a Bash matcher misses
evidence: {kind: docs, ref: CHANGELOG.md in anthropics/claude-code, date: 2026-08-22}
tools:
  PowerShell:
    effect: shell
    availability: conditional
    default_on: [windows]
    parameters: [command, description, timeout, run_in_background]
    call: {command: "{command}"}
    note: on Windows, or with CLAUDE_CODE_USE_POWERSHELL_TOOL=1
    operation: powershell
events:
  TaskCreated: {}
