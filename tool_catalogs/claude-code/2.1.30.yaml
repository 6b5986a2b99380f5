schema: 1
provider: claude-code
version: "2.1.30"
summary: Read gains pages
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Read: {parameters: [file_path, offset, limit, pages]}
