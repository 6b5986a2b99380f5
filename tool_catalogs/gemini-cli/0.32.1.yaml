schema: 1
provider: gemini-cli
version: "0.32.1"
after: "0.31.0"
summary: generalist is offered by default; grep_search loses include and gains include_pattern
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  generalist: {availability: default}
  grep_search:
    parameters: [pattern, dir_path, include_pattern, exclude_pattern, names_only, max_matches_per_file,
      total_max_matches, case_sensitive, fixed_strings, context, after, before, no_ignore]
    renamed_parameters: {include: include_pattern}
