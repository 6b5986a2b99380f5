schema: 1
provider: claude-code
version: "2.1.72"
summary: ExitWorktree, CronCreate, CronDelete and CronList are added
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  ExitWorktree: {effect: file-write, availability: niche, parameters: [action, discard_changes]}
  CronCreate: {effect: other, parameters: [cron, prompt, recurring, durable]}
  CronDelete: {effect: other, parameters: [id]}
  CronList: {effect: other}
