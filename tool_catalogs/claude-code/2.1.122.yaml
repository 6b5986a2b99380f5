schema: 1
provider: claude-code
version: "2.1.122"
released: 2026-04-28
summary: An event that is no list stops voiding the file, except for the two that decide on a call
evidence: {kind: ran, ref: this build and the one before it, date: 2026-12-25}
tools:
  ExitWorktree: {effect: file-write, availability: niche, parameters: [action, discard_changes]}
  CronCreate: {effect: other, parameters: [cron, prompt, recurring, durable]}
  CronDelete: {effect: other, parameters: [id]}
  CronList: {effect: other}
  ScheduleWakeup: {effect: other, parameters: [delaySeconds, reason, prompt, stop, noop]}
behaviour: {non_list_event_voids_file: false}
