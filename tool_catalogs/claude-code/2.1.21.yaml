schema: 1
provider: claude-code
version: "2.1.21"
summary: Grep gains context
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Grep: {parameters: [pattern, path, glob, output_mode, -B, -A, -C, context, -n, -i, type, head_limit, offset,
    multiline]}
