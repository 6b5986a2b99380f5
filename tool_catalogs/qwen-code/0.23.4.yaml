schema: 1
provider: qwen-code
version: "0.23.4"
released: 2026-09-14
summary: Bash, Read and Write match as aliases. A timeout below 1000 counts seconds
evidence: {kind: source, ref: the bundles of 0.23.3 and 0.23.4, date: 2026-12-26}
tools:
  run_shell_command: {aliases: [Bash, Shell, ShellTool], evidence: &ran {kind: ran, ref: release 0.24.4, date: 2026-12-26}}
  write_file: {aliases: [Write, WriteFile, WriteFileTool], evidence: *ran}
  read_file: {aliases: [Read, ReadFile, ReadFileTool], evidence: *ran}
behaviour: {timeout_unit: seconds}
