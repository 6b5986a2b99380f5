schema: 1
provider: copilot-cli
version: "1.0.102"
released: 2026-10-21
summary: The newest release that was checked
evidence: {kind: ran, ref: this release, date: 2026-12-25}
behaviour:
  hook_directories:
    value: true
    evidence: {kind: ran, ref: "in a trusted folder, from both settings files, with subfolders", date: 2027-01-02}
  managed_only_switch: {value: allowManagedHooksOnly, evidence: {kind: ran, ref: "1.0.102", date: 2027-01-02}}
  managed_layer:
    value:
      folders: {linux: /etc/github-copilot, macos: /etc/github-copilot, windows: "C:/ProgramData/GitHub/Copilot"}
      file: policy.d/hook-audit.json
      switch_files:
        linux: /etc/github-copilot/managed-settings.json
        macos: /Library/Application Support/GitHubCopilot/managed-settings.json
        windows: "C:/Program Files/GitHubCopilot/managed-settings.json"
      local_switch: {.github/copilot/settings.local.json: '{"disableAllHooks": true}'}
      bypass_flag: --yolo
      hooks_under_bypass: all
      defeated_by:
        - A hook that times out lets the call run.
        - The cloud agent reads no file of the machine.
    evidence: {kind: ran, ref: "1.0.102 on Linux; the rest from https://docs.github.com/en/copilot/reference/hooks-reference", date: 2027-01-02}
  native_controls:
    value: none
    evidence: {kind: ran, ref: "this release", date: 2026-12-26}
  claude_setting_types:
    companyAnnouncements: strings
    disableAllHooks: boolean
    enabledPlugins: object
    enabledPlugins.*: boolean
    extraKnownMarketplaces: object
    extraKnownMarketplaces.*: object
    extraKnownMarketplaces.*.source!: object
    extraKnownMarketplaces.*.source.source!: [github, git, directory]
  setting_types:
    companyAnnouncements: strings
    contextTier: [default, long_context]
    deniedUrls: strings
    disableAllHooks: boolean
    disabledMcpServers: strings
    disabledSkills: strings
    effortLevel: string
    enabledPlugins: object
    enabledPlugins.*: boolean
    extraKnownMarketplaces: object
    extraKnownMarketplaces.*: object
    extraKnownMarketplaces.*.source!: object
    extraKnownMarketplaces.*.source.source!: [github, git, directory]
    includeCoAuthoredBy: boolean
    mergeStrategy: [merge, rebase]
    model: string
    respectGitignore: boolean
