schema: 1
provider: claude-code
version: "1.0.45"
summary: Grep loses include and gains 10 parameters
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Grep:
    parameters: [pattern, path, glob, output_mode, -B, -A, -C, -n, -i, type, head_limit, multiline]
    renamed_parameters: {include: glob}
    file_filter: glob
    call: {pattern: ".", path: "{absolute_path}", output_mode: content}
