schema: 1
provider: gemini-cli
version: "0.39.1"
after: "0.38.2"
summary: generalist, codebase_investigator and cli_help are no longer offered by default
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  generalist: {availability: conditional}
  codebase_investigator: {availability: conditional}
  cli_help: {availability: conditional}
