schema: 1
provider: claude-code
version: "1.0.122"
after: "1.0.117"
summary: SlashCommand is added
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  SlashCommand: {effect: delegation, parameters: [command]}
