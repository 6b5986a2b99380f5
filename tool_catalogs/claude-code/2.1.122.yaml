schema: 1
provider: claude-code
version: "2.1.122"
released: 2026-04-28
summary: An event that is no list stops voiding the file, except for the two that decide on a call
evidence: {kind: ran, ref: this build and the one before it, date: 2026-12-25}
behaviour: {non_list_event_voids_file: false}
