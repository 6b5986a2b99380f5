schema: 1
provider: claude-code
version: "2.1.20"
after: "2.1.18"
summary: TaskStop is added; KillShell is removed
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  TaskStop: {effect: other, aliases: [KillShell, KillBash], replaces: [KillShell], parameters: [task_id, shell_id]}
  KillShell: null
