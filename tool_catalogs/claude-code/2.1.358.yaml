schema: 1
provider: claude-code
version: "2.1.358"
released: 2026-12-24
summary: The newest build that was checked
evidence: {kind: ran, ref: this build, date: 2026-12-25}
tools:
  Monitor: {parameters: [command, description, timeout_ms, ws]}
behaviour:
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
