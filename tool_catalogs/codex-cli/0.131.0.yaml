schema: 1
provider: codex-cli
version: "0.131.0"
after: {input_rewrites: "0.129.0"}
summary: A hook can rewrite the call
evidence: {kind: ran, ref: this release and an earlier one, date: 2026-12-25}
behaviour:
  input_rewrites: true
  rewrites_race: {value: true, evidence: {kind: source, ref: "openai/codex 0082977cebb9, codex-rs/hooks/src/events/pre_tool_use.rs", date: 2026-12-27}}
