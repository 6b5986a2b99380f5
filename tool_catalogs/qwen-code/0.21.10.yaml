schema: 1
provider: qwen-code
version: "0.21.10"
released: 2026-08-11
summary: By this release a matcher can list exact names, display names included
evidence: {kind: source, ref: the bundle of 0.21.10, date: 2026-12-26}
matchers:
  default: {also_compared: entries}
