schema: 1
provider: claude-code
version: "1.0.76"
after: "1.0.71"
summary: BashOutput and KillBash are added; Bash gains run_in_background
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  BashOutput: {effect: other, parameters: [bash_id, filter]}
  KillBash: {effect: other, parameters: [shell_id]}
  Bash: {parameters: [command, timeout, description, run_in_background]}
