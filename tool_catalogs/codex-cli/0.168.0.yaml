schema: 1
provider: codex-cli
version: "0.168.0"
summary: view_image loses detail
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  view_image: {parameters: [path]}
