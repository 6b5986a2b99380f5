schema: 1
provider: gemini-cli
version: "0.72.0"
released: 2026-12-02
summary: The newest release that was checked
evidence: {kind: ran, ref: this release, date: 2026-12-25}
tools:
  complete_task: {parameters: [result, wait_for_previous]}
  get_internal_docs:
    effect: read
    availability: conditional
    parameters: [path]
    evidence: &source {kind: source, ref: "the bundle of this release", date: 2026-12-26}
  navigate_page: {effect: network, availability: conditional, evidence: *source}
  fill: {effect: network, availability: conditional, evidence: *source}
  evaluate_script: {effect: network, availability: conditional, evidence: *source}
  upload_file: {effect: network, availability: conditional, evidence: *source}
  analyze_screenshot: {effect: network, availability: conditional, evidence: *source}
behaviour:
  reserved_names:
    value: [.env, .env.*, "!.env.example", "!.env.sample", "!.env.template", "!.env.dist", .git, node_modules, gha-creds-*.json]
    evidence: {kind: source, ref: "this release; .env was also run", date: 2026-12-26}
  controls_checked: true
  setting_types:
    context.fileName: string|strings|unset
    context.includeDirectories: strings|unset
    tools.allowed: strings|string|unset
    tools.core: strings|unset
    tools.exclude: strings|string|unset
    ui.theme: string|unset
    advanced: section
    experimental: section
    hooksConfig: section
    security: section
    tools: section
    ui: section
