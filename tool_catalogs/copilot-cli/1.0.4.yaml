schema: 1
provider: copilot-cli
version: "1.0.4"
released: 2026-03-11
summary: The decision `ask`
evidence: {kind: docs, ref: changelog.md in github/copilot-cli, date: 2026-10-21}
behaviour: {ask_decision: true, guard_asks: true}
