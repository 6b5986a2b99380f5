schema: 1
provider: qwen-code
version: "0.20.1"
after: "0.15.6"
summary: notebook_edit and tool_search are added
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  notebook_edit:
    effect: file-write
    availability: niche
    aliases: [NotebookEdit, NotebookEditTool]
    parameters: [notebook_path, cell_id, new_source, cell_type, edit_mode]
    call: {notebook_path: "{absolute_path}", new_source: x}
    operation: notebook
    note: it edits Jupyter notebooks
  tool_search: {effect: other, aliases: [ToolSearch], parameters: [query, max_results]}
