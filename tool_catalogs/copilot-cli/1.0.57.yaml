schema: 1
provider: copilot-cli
version: "1.0.57"
after: {session_store_sql: "1.0.55"}
released: 2026-06-01
summary: A failed hook blocks, though exit 2 does not
evidence: {kind: ran, ref: this release and 1.0.55, date: 2026-12-25}
tools:
  session_store_sql: {effect: read, parameters: [description, query]}
failure_modes: {crash: closed, timeout: closed, missing-program: closed, http-error: unknown}
behaviour:
  fail_open_advice_is_posix: true
  fail_open_advice: >-
    No setting changes that. Run the guard as `perl -e 'alarm shift; exec @ARGV; die' 20 GUARD`, with the limit
    below the handler's: a hang is then a crash, which blocks.
