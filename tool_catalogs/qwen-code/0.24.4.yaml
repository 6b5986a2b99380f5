schema: 1
provider: qwen-code
version: "0.24.4"
released: 2026-09-22
summary: By this release there are monitor, notebook_edit and the deferred tools
evidence: {kind: ran, ref: release 0.24.4, date: 2026-12-26}
tools:
  # The model reaches a deferred tool by name or through tool_call. Hooks see the inner tool either way.
  monitor:
    effect: shell
    aliases: [Monitor, MonitorTool]
    parameters: [command, description, max_events, idle_timeout_ms, directory]
    call: {command: "{command}"}
    note: a deferred tool, which the model loads when it wants it
  notebook_edit:
    effect: file-write
    availability: niche
    aliases: [NotebookEdit, NotebookEditTool]
    parameters: [notebook_path, cell_id, new_source, cell_type, edit_mode]
    call: {notebook_path: "{absolute_path}", new_source: x}
    operation: notebook
    note: it edits Jupyter notebooks
  zoom_image: {effect: read, aliases: [ZoomImage, ZoomImageTool]}
  read_mcp_resource: {effect: read, aliases: [ReadMcpResource, ReadMcpResourceTool], parameters: [server_name, uri]}
  send_message: {effect: delegation, aliases: [SendMessage]}
  cron_create: {effect: delegation, aliases: [CronCreate]}
  loop_wakeup: {effect: delegation, aliases: [LoopWakeup]}
  enter_worktree: {effect: other, aliases: [EnterWorktree], parameters: [name]}
  exit_worktree: {effect: other, aliases: [ExitWorktree], parameters: [name, action, discard_changes]}
  tool_call: {effect: other, hookable: false, note: hooks see the tool that it calls, parameters: [name, arguments]}
  tool_search: {effect: other, aliases: [ToolSearch], parameters: [query, max_results]}
  get_goal: {effect: other, aliases: [Goal]}
  update_goal: {effect: other, aliases: [UpdateGoal], parameters: [status, reason, blockerKind]}
  list_agents: {effect: other, aliases: [ListAgents]}
  task_stop: {effect: other, aliases: [TaskStop]}
  cron_list: {effect: other, aliases: [CronList]}
  cron_delete: {effect: other, aliases: [CronDelete]}
  report_findings: {effect: other, aliases: [ReportFindings]}
  record_artifact: {effect: other, aliases: [RecordArtifact]}
  exec:
    effect: delegation
    availability: conditional
    aliases: [Exec, ExecTool]
    note: only in code mode, which was not run
    evidence: &source {kind: source, ref: the bundle of 0.24.4, date: 2026-12-26}
  workflow: {effect: delegation, availability: conditional, aliases: [Workflow], evidence: *source}
  create_sub_session: {effect: delegation, availability: conditional, aliases: [CreateSubSession], evidence: *source}
  image_gen: {effect: network, availability: conditional, aliases: [ImageGen], evidence: *source}
  enter_plan_mode: {effect: other, availability: conditional, aliases: [EnterPlanMode], evidence: *source}
  agent: {parameters: [description, prompt, subagent_type, run_in_background, isolation, working_dir, fork_turns,
    fork_tools, fork_profile]}
matchers:
  default: {also_compared: entries}
defects:
  started-below-the-root:
    message: Qwen Code reads .qwen/settings.json only in the folder where it is started, so a subfolder has no hooks
    fix: Start it at the project's root, or ship the hooks in the system settings too.
    level: note
behaviour:
  absolute_paths_only:
    value: [write_file, edit, read_file]
    evidence: {kind: ran, ref: "grep_search takes a relative path", date: 2027-01-02}
  setting_types:
    value:
      advanced.runtimeOutputDir: string|unset
      context.fileFiltering.customIgnoreFiles: strings|string
      context.fileName: strings|string|unset
      context.includeDirectories: strings|null
      general.language: string|unset
      general.outputLanguage: string|unset
      imageModel: list|string|unset
      mcp.allowed: list|unset
      mcp.excluded: list|unset
      model: object|string|unset
      model.name: string|unset
      modelFallbacks: string|unset
      permissions.allow: strings-with-gaps|string|null
      permissions.ask: strings-with-gaps|string|null
      permissions.deny: strings-with-gaps|string|null
      plansDirectory: string|null
      security.allowedHttpHookUrls: strings|null
      slashCommands.disabled: strings-with-gaps|string|null
      tools.allowed: strings-with-gaps|string|null
      tools.core: strings|null
      tools.exclude: strings-with-gaps|string|null
      tools.webSearch.model: string|null
      ui.theme: string|unset
      visionModel: string|unset
    evidence: {kind: ran, ref: "each setting that takes text, a list or an object, given a number and an object, and lists of those", date: 2026-12-29}
  niche_paths: {notebook_edit: "*.ipynb"}
