schema: 1
provider: claude-code
version: "2.1.295"
after: {ListAgents: "2.1.240", TaskOutput: "2.1.240"}
released: 2026-10-08
summary: onFailure makes a failed hook block
evidence: {kind: ran, ref: this build and the one before it, date: 2026-12-25}
tools:
  ListAgents: {effect: other, aliases: [ListPeers], parameters: [channel, q, cursor]}
  SendUserMessage:
    effect: other
    availability: conditional
    aliases: [Brief]
    evidence: &source {kind: source, ref: the bundle of 2.1.295, date: 2026-12-25}
  ReadMcpResourceDirTool: {effect: read, availability: conditional, aliases: [ReadMcpResourceDir], evidence: *source,
    parameters: [server, uri]}
  TaskOutput: null
fail_closed:
  key: onFailure
  value: block
  handlers: [command, http]
  closes: [crash, timeout, missing-program, http-error]
behaviour:
  fail_open_advice: Use a command or HTTP handler, on which "onFailure" works.
