schema: 1
provider: antigravity-sdk
version: '99.0'
summary: Every fact that format 1 has for this agent
evidence: {kind: reported, ref: an example, date: '2027-01-05'}
behaviour:
  order: sequential
  stops_at_deny: true
  mcp_name: '{server}/{tool}'
  dynamic_registration: false
  checks_list_entries: true
  unmatched_call: denied
  needs_a_policy: true
  ask_needs_handler: false
  enforce_skips_workspace_rules: true
  configs_that_ignore_policies: []
  lightweight_configs: [LiteRTAgentConfig]
  assessed_tools: [run_command, read_url_content]
  policy_names: {start_subagent: invoke_subagent}
  companion_tools:
    manage_task: [run_command, schedule]
    define_subagent: [invoke_subagent]
    manage_subagents: [invoke_subagent]
    send_message: [invoke_subagent]
  subagent_tools: [invoke_subagent, run_workflow]
  model_names: {write_to_file: create_file, replace_file_content: edit_file, multi_replace_file_content: edit_file, list_dir: list_directory,
    grep_search: search_directory, find_by_name: find_file}
  wrong_keys: {command_line: CommandLine, command: CommandLine, cmd: CommandLine, working_dir: Cwd, cwd: Cwd, file_path: TargetFile,
    path: TargetFile, target_file: TargetFile, content: CodeContent}
  builtin_tools: {LIST_DIR: list_directory, SEARCH_DIR: search_directory, FIND_FILE: find_file, VIEW_FILE: view_file, CREATE_FILE: create_file,
    EDIT_FILE: edit_file, RUN_COMMAND: run_command, ASK_QUESTION: ask_question, INVOKE_SUBAGENT: invoke_subagent, RUN_WORKFLOW: run_workflow,
    GENERATE_IMAGE: generate_image, SEARCH_WEB: search_web, READ_URL_CONTENT: read_url_content, SCHEDULE: schedule, FINISH: finish,
    START_SUBAGENT: invoke_subagent}
  tool_sets:
    read_only: [view_file, read_url_content, schedule, finish]
    nondestructive: [view_file, create_file, edit_file, ask_question, invoke_subagent, run_workflow, generate_image, search_web,
      read_url_content, schedule, finish]
    file_tools: [view_file, create_file, edit_file]
    minimal: [run_command, view_file, create_file, edit_file]
    deprecated: [list_directory, search_directory, find_file]
    default: [view_file, create_file, edit_file, run_command, invoke_subagent, run_workflow, generate_image, search_web,
      read_url_content, schedule, finish]
