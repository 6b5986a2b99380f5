schema: 1
provider: claude-code
version: "2.1.0"
released: 2026-01-07
summary: Hooks in the front matter of skills, commands and agents
evidence: {kind: docs, ref: CHANGELOG.md in anthropics/claude-code, date: 2026-08-22}
behaviour: {front_matter_hooks: true}
