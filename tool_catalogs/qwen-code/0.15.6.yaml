schema: 1
provider: qwen-code
version: "0.15.6"
after: {tool_hooks: "0.12.0"}
released: 2026-04-30
summary: By this release PreToolUse fires, and hooks are on by default
evidence: {kind: source, ref: the bundle of 0.15.6, date: 2026-12-26}
behaviour: {tool_hooks: true}
