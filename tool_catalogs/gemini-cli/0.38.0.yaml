schema: 1
provider: gemini-cli
version: "0.38.0"
summary: list_background_processes and read_background_output are added; run_shell_command gains delay_ms
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  list_background_processes: {effect: read, parameters: [wait_for_previous]}
  read_background_output: {effect: read, parameters: [pid, lines, delay_ms, wait_for_previous]}
  run_shell_command: {parameters: [command, description, dir_path, is_background, delay_ms]}
