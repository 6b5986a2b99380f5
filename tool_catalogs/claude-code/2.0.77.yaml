schema: 1
provider: claude-code
version: "2.0.77"
after: {BashOutput: "2.0.37", SlashCommand: "2.0.37", TaskOutput: "2.0.37"}
summary: TaskOutput has replaced BashOutput, and SlashCommand is gone
evidence: {kind: ran, ref: this build, date: 2026-12-25}
tools:
  BashOutput: null
  SlashCommand: null
  TaskOutput:
    effect: other
    aliases: [BashOutput, BashOutputTool, AgentOutput, AgentOutputTool]
    parameters: [task_id, block, timeout]
