schema: 1
provider: antigravity
version: "09-2026"
released: 2026-09-17
summary: File tools and their parameters are renamed; edits move to replace_file_content
evidence: {kind: docs, ref: "https://ai.google.dev/gemini-api/docs/agent-hooks and the release notes of 2026-09-17", date: 2026-10-07}
tools:
  write_file: null
  read_file: null
  list_files: null
  # The release notes give the new parameter names, while the hooks page still reads `path`.
  write_to_file:
    effect: file-write
    parameters: [TargetFile, CodeContent, Overwrite, Description]
    call: {TargetFile: "{absolute_path}", CodeContent: x, Overwrite: true, Description: probe}
    replaces: [write_file]
    renamed_parameters: {path: TargetFile, content: CodeContent}
    disputed_parameters: [path, content]
  replace_file_content:
    effect: file-write
    parameters: [TargetFile, StartLine, EndLine, TargetContent, ReplacementContent]
    call: {TargetFile: "{absolute_path}", StartLine: 1, EndLine: 1, TargetContent: x, ReplacementContent: y}
    replaces: [write_file]
    renamed_parameters: {path: TargetFile, content: ReplacementContent}
    disputed_parameters: [path, content]
  view_file:
    effect: read
    parameters: [AbsolutePath, StartLine, EndLine, ContentOffset]
    replaces: [read_file]
    renamed_parameters: {path: AbsolutePath}
    disputed_parameters: [path]
    call: {AbsolutePath: "{absolute_path}"}
  list_dir:
    effect: read
    parameters: [DirectoryPath]
    replaces: [list_files]
    renamed_parameters: {path: DirectoryPath}
    disputed_parameters: [path]
  find_by_name: {effect: read, hookable: null, parameters: [SearchDirectory, Pattern, MaxDepth]}
  grep_search:
    effect: read
    hookable: null
    parameters: [SearchPath, Query, IsRegex]
    operation: search
    call: {SearchPath: "{absolute_path}", Query: x}
failure_modes: {crash: open, timeout: open, bad-output: open, missing-program: open, http-error: open}
