schema: 1
provider: gemini-cli
version: "0.35.3"
summary: By this release, three parameters are renamed and the tracker has tools
evidence: {kind: ran, ref: this release, date: 2026-12-25}
tools:
  replace:
    parameters: [file_path, instruction, old_string, new_string, allow_multiple]
    renamed_parameters: {expected_replacements: allow_multiple}
  read_file:
    parameters: [file_path, start_line, end_line]
    renamed_parameters: {offset: start_line, limit: end_line}
  grep_search:
    parameters: [pattern, dir_path, include_pattern, exclude_pattern]
    renamed_parameters: {include: include_pattern}
  tracker_create_task: {effect: other, availability: conditional, parameters: [title, description, type, parentId,
    dependencies]}
  tracker_update_task: {effect: other, availability: conditional, parameters: [id, title, description, status,
    dependencies]}
  tracker_add_dependency: {effect: other, availability: conditional, parameters: [taskId, dependencyId]}
  tracker_get_task: {effect: read, availability: conditional, parameters: [id]}
  tracker_list_tasks: {effect: read, availability: conditional, parameters: [status, type, parentId]}
  tracker_visualize: {effect: read, availability: conditional}
