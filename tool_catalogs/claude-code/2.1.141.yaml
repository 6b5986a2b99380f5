schema: 1
provider: claude-code
version: "2.1.141"
summary: Grep gains -o
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Grep: {parameters: [pattern, path, glob, output_mode, -B, -A, -C, context, -n, -i, -o, type, head_limit, offset,
    multiline]}
