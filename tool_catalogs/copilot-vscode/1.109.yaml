schema: 1
provider: copilot-vscode
version: "1.109"
released: 2026-02-03
summary: Hooks appear, as a preview. Versions are VS Code's. What no later file changes was read in 1.139.1
evidence: {kind: source, ref: VS Code 1.139.1 with Copilot Chat 0.67.0, date: 2026-12-26}
title: Copilot in VS Code
fallback: true
tools:
  run_in_terminal:
    effect: shell
    parameters: [command, explanation, goal, mode, isBackground, timeout]
    call: {command: "{command}", explanation: probe, goal: probe, mode: sync}
  send_to_terminal:
    effect: shell
    availability: conditional
    parameters: [command, id, waitForOutput]
    call: {id: probe, command: "{command}"}
    note: it types into an open terminal
  create_and_run_task:
    effect: shell
    availability: conditional
    parameters: [task, workspaceFolder]
    call: {workspaceFolder: ".", task: {label: probe, type: shell, command: "{command}"}}
    note: the command is in task.command
  run_task: {effect: shell, availability: niche, parameters: [id, workspaceFolder], note: it runs a task that is already defined}
  runTests: {effect: other, parameters: [files, testNames, mode, coverageFiles], note: it runs the project's tests}
  run_notebook_cell: {effect: other, parameters: [filePath, cellId, reason, continueOnError], note: it runs a notebook's code}
  run_vscode_command: {effect: other, parameters: [commandId, name, args, skipCheck], note: it runs any editor command}
  install_extension: {effect: other, parameters: [id, name]}
  # The model decides which edit tools a session has, so this is the union.
  create_file:
    effect: file-write
    parameters: [filePath, content]
    call: {filePath: "{absolute_path}", content: x}
    operation: create
  replace_string_in_file:
    effect: file-write
    parameters: [filePath, oldString, newString]
    call: {filePath: "{absolute_path}", oldString: x, newString: y}
  multi_replace_string_in_file:
    effect: file-write
    availability: conditional
    parameters: [replacements, explanation]
    call: {explanation: probe, replacements: [{filePath: "{absolute_path}", oldString: x, newString: y}]}
    note: some models get it; its paths are in the list `replacements`
  insert_edit_into_file:
    effect: file-write
    availability: conditional
    parameters: [filePath, code, explanation]
    call: {explanation: probe, filePath: "{absolute_path}", code: y}
    note: some models get it
  apply_patch:
    effect: file-write
    availability: conditional
    parameters: [input, explanation]
    call: {input: "*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch\n", explanation: probe}
    note: some models get it; its paths are in the patch
  edit_notebook_file:
    effect: file-write
    availability: niche
    parameters: [filePath, cellId, editType, newCode, language]
    call: {filePath: "{absolute_path}", cellId: TOP, editType: insert, newCode: x}
    operation: notebook
    note: it edits Jupyter notebooks
  create_directory: {effect: file-write, availability: niche, parameters: [dirPath], note: it makes an empty folder}
  vscode_renameSymbol:
    effect: file-write
    availability: niche
    parameters: [symbol, newName, lineContent, uri, filePath]
    note: it renames a symbol in every file that uses it
  read_file:
    effect: read
    parameters: [filePath, startLine, endLine]
    call: {filePath: "{absolute_path}", startLine: 1, endLine: 100}
  grep_search:
    effect: read
    parameters: [query, isRegexp, includePattern, maxResults, includeIgnoredFiles]
    operation: search
    call: {query: ".", isRegexp: true, includePattern: "{path}", includeIgnoredFiles: true}
  view_image: {effect: read, parameters: [filePath]}
  copilot_getNotebookSummary: {effect: read, parameters: [filePath]}
  read_notebook_cell_output: {effect: read, parameters: [filePath, cellId]}
  list_dir: {effect: read, parameters: [path]}
  file_search: {effect: read, parameters: [query, maxResults]}
  semantic_search: {effect: read, parameters: [query]}
  get_errors: {effect: read}
  get_changed_files: {effect: read}
  search_workspace_symbols: {effect: read}
  vscode_listCodeUsages: {effect: read}
  test_search: {effect: read}
  testFailure: {effect: read}
  read_project_structure: {effect: read}
  get_vscode_api: {effect: read}
  get_terminal_output: {effect: read}
  get_task_output: {effect: read}
  terminal_selection: {effect: read}
  terminal_last_command: {effect: read}
  fetch_webpage: {effect: network, parameters: [urls, query]}
  github_repo: {effect: network, parameters: [query, repo]}
  github_text_search: {effect: network, parameters: [query, scope]}
  open_browser_page: {effect: network, availability: conditional}
  navigate_page: {effect: network, availability: conditional}
  read_page: {effect: network, availability: conditional}
  screenshot_page: {effect: network, availability: conditional}
  click_element: {effect: network, availability: conditional}
  hover_element: {effect: network, availability: conditional}
  drag_element: {effect: network, availability: conditional}
  type_in_page: {effect: network, availability: conditional}
  handle_dialog: {effect: network, availability: conditional}
  run_playwright_code: {effect: network, availability: conditional}
  runSubagent: {effect: delegation, parameters: [prompt, description, agentName, model]}
  execution_subagent: {effect: delegation, availability: conditional, parameters: [query, description]}
  search_subagent: {effect: delegation, availability: conditional, parameters: [query, description, details]}
  explore_subagent: {effect: delegation, availability: conditional, parameters: [query, description, details]}
  create_new_workspace: {effect: other, parameters: [query]}
  create_new_jupyter_notebook: {effect: other, parameters: [query]}
  memory: {effect: other}
  kill_terminal: {effect: other}
  manage_todo_list: {effect: other}
  vscode_askQuestions: {effect: other}
  switch_agent: {effect: other}
  skill: {effect: other}
  tool_search: {effect: other}
  session_store_sql: {effect: other}
  resolve_memory_file_uri: {effect: other}
  task_complete: {effect: other}
events:
  PreToolUse: {phase: pre-tool, subject: tool}
  PostToolUse: {phase: post-tool, subject: tool}
  SessionStart: {}
  UserPromptSubmit: {}
  Stop: {}
  SubagentStart: {}
  SubagentStop: {}
  PreCompact: {}
  SessionEnd: {} # this one and the next are accepted, and never fired
  ErrorOccurred: {}
matchers:
  default: {dialect: exact, ignored: true}
failure_modes: {crash: open, timeout: open, bad-output: open, missing-program: open}
defects:
  inline-chat:
    message: edits that inline chat makes in the editor reach no hook
    fix: Protect the files by other means too, such as a check in CI.
    level: note
behaviour:
  guard_asks: true
  guard_entry: # the same for both engines that read the folder, so that they share one entry
    file: .github/hooks/hook-audit.json
    user_file: .copilot/hooks/hook-audit.json
    keys: [hooks, preToolUse]
    command_key: bash
    windows_key: powershell
    timeout_key: timeoutSec
    answer: permissionDecision
    agent: copilot-cli
    switches: [".github/copilot/settings*.json", ".claude/settings*.json"] # each can set disableAllHooks
    new_files: {hook-audit.json: {version: 1}}
  payload:
    timestamp: "2026-01-01T00:00:00.000Z"
    hook_event_name: "{event}"
    session_id: probe
    transcript_path: ""
    tool_name: "{tool}"
    tool_input: "{arguments}"
    tool_use_id: probe
    cwd: "{folder}"
  approving_answers: {PreToolUse: {hookSpecificOutput.permissionDecision: allow}}
  plugin_root:
    value: [PLUGIN_ROOT, CLAUDE_PLUGIN_ROOT]
    evidence: {kind: reported, ref: "accounts of the agent plugin reference in microsoft/vscode-docs", date: 2026-12-26}
  shell: sh
  windows_shell:
    value: powershell
    evidence: &windows {kind: source, ref: "VS Code 1.139.1", date: 2026-12-26}
  windows_exit_code: {value: collapsed, evidence: *windows}
  platform_keys:
    value: {linux: [linux, bash, command], macos: [osx, bash, command], windows: [windows, powershell, command]}
    evidence: *windows
  windows_tool_shells: {value: [powershell, shell], evidence: *windows}
  order: sequential
  stops_at_deny: false
  default_timeout: 30
  timeout_unit: seconds
  mcp_name: "mcp_{server}_{tool}"
  niche_paths: {edit_notebook_file: "*.ipynb"}
  never_run: Copilot in VS Code is known from its source; nothing here was seen on the real agent.
  other_spellings:
    preToolUse: PreToolUse
    postToolUse: PostToolUse
    sessionStart: SessionStart
    userPromptSubmitted: UserPromptSubmit
    agentStop: Stop
    subagentStop: SubagentStop
    sessionEnd: SessionEnd
    errorOccurred: ErrorOccurred
  exit_2_blocks: false
  snake_case_payload: false
  claude_hooks: {value: true, evidence: {kind: docs, ref: "microsoft/vscode-docs, hooks.md", date: 2026-06-03}}
  trust: each user has trusted the workspace, and their organization allows preview features
  fail_open_advice: "No setting changes that. To block on a crash, end the command with: || exit 2"
  writable_advice: Review changes under .github/hooks and to .vscode/settings.json, which can switch hooks off.
