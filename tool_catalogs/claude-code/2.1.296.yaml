schema: 1
provider: claude-code
version: "2.1.296"
summary: Read gains allow_large
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Read: {parameters: [file_path, offset, limit, pages, allow_large]}
