schema: 1
provider: claude-code
version: "2.1.358"
released: 2026-12-24
summary: The newest build that was checked
evidence: {kind: ran, ref: this build, date: 2026-12-25}
tools:
  # When these are offered is not known.
  ArtifactData:
    effect: network
    availability: conditional
    evidence: &names {kind: source, ref: "strings and sdk-tools.d.ts of this build", date: 2026-12-26}
  ArtifactComments: {effect: network, availability: conditional, evidence: *names}
  ArtifactCheck: {effect: network, availability: conditional, evidence: *names}
  RefreshMcpTools: {effect: other, availability: conditional, parameters: [server], evidence: *names}
  ReadNotifications: {effect: other, availability: conditional, evidence: *names}
  SubagentHandback: {effect: other, availability: conditional, evidence: *names}
behaviour:
  asks_before_writing:
    value: ["/.claude/*.*", /.claude/hooks/, /.mcp.json, /.git/]
    evidence: {kind: ran, ref: "Write, Edit and plain shell writes, with the tools allowed", date: 2027-01-02}
  if_parses_commands:
    value: true
    evidence: {kind: ran, ref: "130 command lines against one filter", date: 2027-01-02}
  resolves_paths:
    value: [Write, Edit, Read, NotebookEdit]
    evidence: {kind: ran, ref: "relative, through .. and from ~; Grep gets its path as written", date: 2027-01-02}
  controls_checked: true
  setting_types:
    add: {
      allowClaudeInChromeWithManagedMcp: boolean, allowNestedModelAccessUnderForceLogin: boolean,
      allowedAdminConsoleOrgUUIDs: string|strings, attributionProject: string, bashEditDiffEnabled: boolean,
      customHeadersHelper: string, disableReplyCheck: boolean, downloadsMirrorUrl: string, idleCompaction: boolean,
      enableAllProjectMcpServers: boolean|null,
      managedSourcesBehavior: [first-wins, merge], modelCatalogPublicKey: string, modelCatalogUrl: string,
      permissions.blockFileToolReadsOutsideWorkingDirectories: boolean,
      permissions.blockReadsOutsideWorkingDirectories: boolean,
      permissions.blockWritesOutsideWorkingDirectories: boolean,
      permissions.defaultMode: [acceptEdits, auto, bypassPermissions, default, dontAsk, manual, plan],
      permissions.denyInsteadOfPrompting: boolean, remoteTools: object,
      sandbox.allowManagedExcludedCommandsOnly: boolean, sandbox.allowNestedUserNamespaces: boolean,
      sandbox.network.allowLocalPorts: numbers, sandbox.network.trustGitOverSsh: strings, sandbox.windows: object,
      timeZone: string}
