schema: 1
provider: kiro
version: "1.4.154"
summary: The newest release that was reported on. The matcher rule was read in it
evidence: {kind: reported, ref: users' notes on IDE 1.4.154, date: 2026-12-26}
