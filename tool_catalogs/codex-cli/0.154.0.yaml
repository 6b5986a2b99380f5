schema: 1
provider: codex-cli
version: "0.154.0"
after: {tool_switches: "0.152.1"}
summary: Setting `unified_exec_tty = false` closes the path through write_stdin
evidence: {kind: ran, ref: this release and an earlier one, date: 2026-12-25}
tools:
  write_stdin: {remedy: "set `features.unified_exec_tty = false` in .codex/config.toml"}
behaviour:
  tool_switches:
    shell_tool: [exec_command, write_stdin]
    unified_exec_tty: [write_stdin]
    view_image: [view_image]
