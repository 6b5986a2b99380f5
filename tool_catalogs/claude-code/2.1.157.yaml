schema: 1
provider: claude-code
version: "2.1.157"
released: 2026-05-29
summary: A plugin in .claude/skills loads without being installed
evidence: {kind: docs, ref: CHANGELOG.md in anthropics/claude-code, date: 2026-12-27}
behaviour: {skills_folder_plugins: true}
