schema: 1
provider: claude-code
version: "2.1.240"
after: {ReportFindings: "2.1.162", SendMessage: "2.1.162", setting_types: "2.1.122"}
summary: A foreign $schema is harmless, and the tool list has grown
evidence: {kind: ran, ref: this build, date: 2026-12-25}
tools:
  SendMessage: {effect: delegation, parameters: [to, summary, message, notify_when_idle]}
  ReportFindings: {effect: other, parameters: [level, findings]}
  RemoteTrigger:
    parameters: [action, trigger_id, session_id, cursor, body]
    effect: delegation
    availability: conditional
    evidence: &docs {kind: docs, ref: "https://code.claude.com/docs/en/tools-reference", date: 2026-08-22}
  Artifact: {effect: network, availability: conditional, evidence: *docs, parameters: [action, file_path, favicon, icon,
    limit, page_token, search, scope, title, description, label, url, prompt, force, pin, out_dir, file_paths, asset_id,
    after, origin, capabilities, contract]}
  SendUserFile: {effect: network, availability: conditional, evidence: *docs}
  ShareOnboardingGuide: {effect: network, availability: conditional, evidence: *docs}
  PushNotification: {effect: network, availability: conditional, evidence: *docs, parameters: [message, status]}
  WaitForMcpServers: {effect: other, availability: conditional, evidence: *docs}
  EndConversation: {effect: other, availability: conditional, hookable: false, evidence: *docs}
events:
  DirectoryAdded: {subject: other}
  UserPromptExpansion: {subject: other}
  PostToolBatch: {}
  MessageDisplay: {}
behaviour:
  setting_types:
    add: {
      $schema: string, advisorModel: string, agent: string, agentPushNotifEnabled: boolean,
      allowAllClaudeAiMcps: boolean, allowedChannelPlugins: objects, allowedHttpHookUrls: strings,
      alwaysThinkingEnabled: boolean, apiKeyHelper: string, attribution: object|boolean, attribution.commit: string,
      attribution.sessionUrl: boolean, autoCompactEnabled: boolean, autoDreamEnabled: boolean,
      autoMemoryDirectory: string, autoMemoryEnabled: boolean, autoMode: object, autoScrollEnabled: boolean,
      autoUpdatesChannel: [latest, stable, rc], availableModels: strings, awaySummaryEnabled: boolean,
      awsAuthRefresh: string, awsCredentialExport: string, axScreenReader: boolean, breakReminder: object,
      claudeMd: string, claudeMdExcludes: strings, cleanupPeriodDays: count, companyAnnouncements: strings,
      daemonColdStart: [transient, ask], defaultShell: [bash, powershell], defaultView: [chat, transcript],
      disabledMcpjsonServers: strings|filled, doneMeansMerged: boolean, emojiCompletionEnabled: boolean,
      enabledMcpjsonServers: strings|filled, enabledPlugins: object, enabledPlugins.*: boolean|strings, env: object,
      fallbackModel: strings, fastMode: boolean, feedbackSurveyRate: number, fileSuggestion: object,
      fileSuggestion.command!: string, fileSuggestion.type!: [command], forceLoginOrgUUID: string|strings,
      forceRemoteSettingsRefresh: boolean, gcpAuthRefresh: string, httpHookAllowedEnvVars: strings,
      includeCoAuthoredBy: boolean, includeGitInstructions: boolean, inputNeededNotifEnabled: boolean, language: string,
      minimumVersion: string, modelOverrides: object, modelOverrides.*: string, otelHeadersHelper: string,
      outputStyle: string, parentSettingsBehavior: [first-wins, merge], permissions.additionalDirectories: strings,
      permissions.disableAutoMode: [disable], permissions.disableBypassPermissionsMode: [disable],
      plansDirectory: string, pluginConfigs: object, pluginConfigs.*: object, pluginSuggestionMarketplaces: strings,
      pluginTrustMessage: string, prUrlTemplate: string, precomputeCompactionEnabled: boolean,
      prefersReducedMotion: boolean, processWrapper: string, promptSuggestionEnabled: boolean, proxyAuthHelper: string,
      quietHours: object, remote: object, requiredMaximumVersion: string, requiredMinimumVersion: string,
      respectGitignore: boolean, respondToBashCommands: boolean, sandbox: object, sandbox.allowAppleEvents: boolean,
      sandbox.allowUnsandboxedCommands: boolean, sandbox.autoAllowBashIfSandboxed: boolean, sandbox.credentials: object,
      sandbox.enableWeakerNestedSandbox: boolean, sandbox.enableWeakerNetworkIsolation: boolean,
      sandbox.enabled: boolean, sandbox.excludedCommands: strings, sandbox.failIfUnavailable: boolean,
      sandbox.filesystem: object, sandbox.filesystem.allowManagedReadPathsOnly: boolean,
      sandbox.filesystem.denyRead: strings, sandbox.filesystem.denyWrite: strings, sandbox.filesystem.disabled: boolean,
      sandbox.ignoreViolations: object, sandbox.ignoreViolations.*: strings, sandbox.network: object,
      sandbox.network.allowAllUnixSockets: boolean, sandbox.network.allowLocalBinding: boolean,
      sandbox.network.allowMachLookup: strings, sandbox.network.allowManagedDomainsOnly: boolean,
      sandbox.network.allowUnixSockets: strings, sandbox.network.allowedDomains: strings,
      sandbox.network.deniedDomains: strings, sandbox.network.httpProxyPort: number,
      sandbox.network.socksProxyPort: number, sandbox.network.strictAllowlist: boolean,
      sandbox.network.tlsTerminate: object, sandbox.ripgrep: object, sandbox.ripgrep.command!: string,
      showClearContextOnPlanAccept: boolean, showMessageTimestamps: boolean, showThinkingSummaries: boolean,
      showTurnDuration: boolean, skillListingBudgetFraction: positive, skillListingMaxDescChars: count,
      skillOverrides: object, skillOverrides.*: ["on", name-only, user-invocable-only, "off"],
      spinnerTipsEnabled: boolean, spinnerVerbs: object, spinnerVerbs.mode!: [append, replace],
      spinnerVerbs.verbs!: strings, sshConfigs: objects, statusLine.command!: string,
      statusLine.hideVimModeIndicator: boolean, statusLine.padding: number, statusLine.type!: [command],
      switchModelsOnFlag: boolean, syntaxHighlightingDisabled: boolean, terminalProgressBarEnabled: boolean,
      terminalTitleFromRename: boolean, todoFeatureEnabled: boolean,
      totalTokensReminder: ["off", infinite, fixed, countdown, padded-countdown],
      totalTokensReminderAfterUserTurn: boolean, totalTokensReminderBudget: count, tui: [default, fullscreen],
      verbose: boolean, voice: object, voiceEnabled: boolean, wheelScrollAccelerationEnabled: boolean,
      workflowKeywordTriggerEnabled: boolean, workflowSizeGuideline: [unrestricted, small, medium, large],
      worktree: object, worktree.baseRef: [fresh, head], worktree.sparsePaths: strings,
      worktree.symlinkDirectories: strings, wslInheritsWindowsSettings: boolean}
