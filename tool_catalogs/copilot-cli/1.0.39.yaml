schema: 1
provider: copilot-cli
version: "1.0.39"
after: "1.0.34"
summary: grep, glob and rg lose path and gain paths
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  grep:
    parameters: [pattern, paths, output_mode, glob, type, -i, -A, -B, -C, -n, head_limit, multiline]
    renamed_parameters: {path: paths}
    file_filter: glob
    call: {pattern: ".", paths: "{absolute_path}", output_mode: content}
  glob: {parameters: [pattern, paths], renamed_parameters: {path: paths}}
  rg:
    parameters: [pattern, paths, output_mode, glob, type, -i, -A, -B, -C, -n, head_limit, multiline]
    renamed_parameters: {path: paths}
    file_filter: glob
    call: {pattern: ".", paths: "{absolute_path}", output_mode: content}
