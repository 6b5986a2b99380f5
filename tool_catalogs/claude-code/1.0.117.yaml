schema: 1
provider: claude-code
version: "1.0.117"
after: "1.0.107"
summary: KillBash is removed; KillShell is added
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  KillBash: null
  KillShell: {effect: other, parameters: [shell_id]}
