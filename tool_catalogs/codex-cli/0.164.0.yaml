schema: 1
provider: codex-cli
version: "0.164.0"
after: {PreModelRequest: "0.150.0", PostModelRequest: "0.150.0"}
summary: By this release, events around model requests
evidence: {kind: ran, ref: this release and an earlier one, date: 2026-12-25}
events:
  PreModelRequest: {subject: other}
  PostModelRequest: {subject: other}
