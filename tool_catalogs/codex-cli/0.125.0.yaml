schema: 1
provider: codex-cli
version: "0.125.0"
summary: view_image gains detail
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  view_image: {parameters: [detail, path]}
