schema: 1
provider: claude-code
version: "2.1.101"
after: {ScheduleWakeup: "2.1.97"}
released: 2026-04-10
summary: An unknown event no longer voids the file
evidence: {kind: ran, ref: this build and the one before it, date: 2026-12-25}
tools:
  ScheduleWakeup: {effect: other, parameters: [delaySeconds, reason, prompt, stop, noop]}
behaviour: {unknown_event_voids_file: false}
