schema: 1
provider: gemini-cli
version: "0.31.0"
summary: Parameters of read_file and replace are renamed
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  read_file: {parameters: [file_path, start_line, end_line], renamed_parameters: {offset: start_line, limit: end_line}}
  replace:
    parameters: [file_path, instruction, old_string, new_string, allow_multiple]
    renamed_parameters: {expected_replacements: allow_multiple}
