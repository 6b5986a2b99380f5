schema: 1
provider: claude-code
version: "2.1.62"
summary: By this build, tools for tasks, and ToolSearch
evidence: {kind: ran, ref: this build, date: 2026-12-25}
tools:
  ToolSearch: {effect: other, availability: conditional}
  TaskCreate: {effect: other, availability: conditional, parameters: [subject, description, activeForm, metadata]}
  TaskGet: {effect: other, availability: conditional, parameters: [taskId]}
  TaskList: {effect: other, availability: conditional}
  TaskUpdate: {effect: other, availability: conditional, parameters: [taskId, subject, description, activeForm, status,
    addBlocks, addBlockedBy, owner, metadata]}
