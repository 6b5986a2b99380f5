schema: 1
provider: claude-code
version: "2.1.62"
summary: By this build, TaskStop has replaced KillShell, and worktrees have a tool
evidence: {kind: ran, ref: this build, date: 2026-12-25}
tools:
  KillShell: null
  TaskStop: {effect: other, aliases: [KillShell, KillBash], replaces: [KillShell], parameters: [task_id, shell_id]}
  EnterWorktree: {effect: file-write, availability: niche, parameters: [name, path]}
  ToolSearch: {effect: other, availability: conditional}
  TaskCreate: {effect: other, availability: conditional, parameters: [subject, description, activeForm, metadata]}
  TaskGet: {effect: other, availability: conditional, parameters: [taskId]}
  TaskList: {effect: other, availability: conditional}
  TaskUpdate: {effect: other, availability: conditional, parameters: [taskId, subject, description, activeForm, status,
    addBlocks, addBlockedBy, owner, metadata]}
