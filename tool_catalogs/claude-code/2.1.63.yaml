schema: 1
provider: claude-code
version: "2.1.63"
released: 2026-02-28
summary: Task becomes Agent, and stays an alias; HTTP handlers
evidence: {kind: ran, ref: this build and the one before it, date: 2026-12-25}
tools:
  Task: null
  Agent:
    effect: delegation
    aliases: [Task]
    replaces: [Task]
    parameters: [description, prompt, subagent_type, resume, run_in_background, isolation, model, effort, name,
      team_name, mode]
failure_modes: {http-error: open}
behaviour:
  handler_types: [command, prompt, agent, http]
