schema: 1
provider: qwen-code
version: "0.24.4"
after: {tool_call: "0.23.0"}
released: 2026-09-22
summary: Many tools are deferred, and reached through tool_call
evidence: {kind: ran, ref: release 0.24.4, date: 2026-12-26}
tools:
  # The model reaches a deferred tool by name or through tool_call. Hooks see the inner tool either way.
  tool_call: {effect: other, hookable: false, note: hooks see the tool that it calls, parameters: [name, arguments]}
  exec:
    effect: delegation
    availability: conditional
    aliases: [Exec, ExecTool]
    note: only in code mode, which was not run
    evidence: &source {kind: source, ref: the bundle of 0.24.4, date: 2026-12-26}
  workflow: {effect: delegation, availability: conditional, aliases: [Workflow], evidence: *source}
  image_gen: {effect: network, availability: conditional, aliases: [ImageGen], evidence: *source}
  enter_plan_mode: {effect: other, availability: conditional, aliases: [EnterPlanMode], evidence: *source}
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
