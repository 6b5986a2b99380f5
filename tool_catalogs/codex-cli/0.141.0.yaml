schema: 1
provider: codex-cli
version: "0.141.0"
after: "0.137.0"
summary: "`codex exec` honours --dangerously-bypass-hook-trust again"
evidence: {kind: ran, ref: this release and 0.137.0, date: 2027-01-02}
defects: {trust-flag-lost: null}
