schema: 1
provider: gemini-cli
version: "0.30.0"
released: 2026-02-25
summary: JSON decides whatever the exit code; other text blocks from exit 2 up
evidence: {kind: ran, ref: releases 0.26.0 and 0.35.3; the edge is from the source, date: 2026-12-25}
tools:
  grep_search: {parameters: [pattern, dir_path, include, exclude_pattern, names_only, max_matches_per_file,
    total_max_matches, case_sensitive, fixed_strings, context, after, before, no_ignore]}
failure_modes: {missing-program: closed}
behaviour: {any_output_decides: true}
