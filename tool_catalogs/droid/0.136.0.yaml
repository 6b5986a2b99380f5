schema: 1
provider: droid
version: "0.136.0"
released: 2026-05-28
summary: The hooks file moves to .factory/hooks.json
evidence: {kind: docs, ref: Factory's release notes, date: 2026-07-24}
behaviour:
  hooks_files: [.factory/hooks.json, .factory/hooks/hooks.json]
