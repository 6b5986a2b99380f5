schema: 1
provider: copilot-vscode
version: "1.139.1"
released: 2026-09-25
summary: By this release Claude's settings are skipped unless chat.useClaudeHooks is on
evidence: {kind: source, ref: VS Code 1.139.1 with Copilot Chat 0.67.0, date: 2026-12-26}
behaviour: {claude_hooks: false}
