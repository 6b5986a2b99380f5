schema: 1
provider: droid
version: "0.225.2"
summary: The release that was run
evidence: {kind: ran, ref: release 0.225.2, date: 2026-12-26}
