schema: 1
provider: copilot-vscode
version: "1.142"
summary: Matchers, exit codes and the payload are documented as unchanged
evidence: {kind: docs, ref: "microsoft/vscode-docs, migrate-customizations.md", date: 2026-11-04}
