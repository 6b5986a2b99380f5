"""What the generated cases are made of, for each agent: names, settings keys and handler fields, right and wrong."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Vocabulary:
    tools: dict  # the tool that the model calls -> the names that people write in a matcher for it
    events: list
    other_events: list
    files: list  # where hooks are read from; the first is the usual place
    settings_file: str
    settings: list  # dotted keys beside the hooks
    handler_fields: list
    deny: dict  # the answer that blocks
    fail_closed: dict


def words(text):
    return text.split()


NESTED_DENY = {
    "hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "no",
    }
}

VOCABULARIES = {
    "claude-code": Vocabulary(
        tools={"Bash": ["Bash"], "Write": ["Write", "Edit"], "Edit": ["Edit", "MultiEdit"]},
        events=["PreToolUse"],
        other_events=words("PostToolUse PermissionRequest Stop SessionStart UserPromptSubmit Notification BeforeTool"),
        files=[".claude/settings.json", ".claude/settings.local.json"],
        settings_file=".claude/settings.json",
        settings=words("""
            $schema env model cleanupPeriodDays includeCoAuthoredBy attribution attribution.commit outputStyle language
            permissions permissions.allow permissions.deny permissions.ask permissions.additionalDirectories
            permissions.defaultMode statusLine statusLine.type enabledPlugins extraKnownMarketplaces respectGitignore
            enableAllProjectMcpServers enabledMcpjsonServers disabledMcpjsonServers alwaysThinkingEnabled effortLevel
            spinnerTipsEnabled companyAnnouncements plansDirectory autoUpdatesChannel sandbox sandbox.excludedCommands
            sandbox.network disableAllHooks allowedHttpHookUrls autoMemoryEnabled worktree theme mcpServers description
        """),
        handler_fields=words("timeout statusMessage once shell if onFailure asyncRewake name description env matcher"),
        deny=NESTED_DENY,
        fail_closed={"onFailure": "block"},
    ),
    "codex-cli": Vocabulary(
        tools={"exec_command": ["Bash", "Bash", "exec_command"], "apply_patch": ["apply_patch", "Edit", "Write"]},
        events=["PreToolUse"],
        other_events=words("PostToolUse PermissionRequest Stop SessionStart UserPromptSubmit Notification BeforeTool"),
        files=[".codex/hooks.json", ".codex/config.toml"],
        settings_file=".codex/config.toml",
        settings=words("""
            model model_reasoning_effort model_verbosity approval_policy sandbox_mode web_search personality features
            features.hooks features.codex_hooks features.multi_agent project_doc_max_bytes developer_instructions
            project_doc_fallback_filenames sandbox_workspace_write.network_access shell_environment_policy.inherit
            mcp_servers agents.max_threads hide_agent_reasoning history.persistence tui description
        """),
        handler_fields=words("timeout statusMessage commandWindows additionalContextLimit onFailure name env matcher"),
        deny=NESTED_DENY,
        fail_closed={"onFailure": "block"},
    ),
    "gemini-cli": Vocabulary(
        tools={
            "run_shell_command": ["run_shell_command", "shell"],
            "write_file": ["write_file", "write"],
            "replace": ["replace", "edit"],
        },
        events=["BeforeTool"],
        other_events=words("AfterTool SessionStart BeforeAgent AfterAgent Notification PreToolUse"),
        files=[".gemini/settings.json"],
        settings_file=".gemini/settings.json",
        settings=words("""
            $schema general general.vimMode ui ui.theme context context.fileName model model.name mcpServers mcp tools
            tools.allowed tools.exclude tools.enableHooks hooksConfig hooksConfig.enabled hooksConfig.disabled
            hooksConfig.notifications hooks.enabled hooks.disabled experimental advanced skills description
        """),
        handler_fields=words("timeout name description env enabled async onFailure source matcher"),
        deny={"decision": "deny", "reason": "no"},
        fail_closed={},
    ),
    "copilot-cli": Vocabulary(
        tools={"bash": ["bash", "Bash"], "create": ["create", "Write"], "edit": ["edit", "Edit"]},
        events=["preToolUse", "PreToolUse"],
        other_events=words("postToolUse PostToolUse sessionStart SessionStart agentStop Stop errorOccurred BeforeTool"),
        files=[
            ".github/hooks/guard.json",
            ".github/hooks/team/more.json",
            ".github/copilot/settings.json",
            ".claude/settings.json",
            ".claude/settings.local.json",
        ],
        settings_file=".github/copilot/settings.json",
        settings=words("""
            $schema version disableAllHooks companyAnnouncements enabledPlugins extraKnownMarketplaces mergeStrategy
            includeCoAuthoredBy permissions env description
        """),
        handler_fields=words("timeout timeoutSec cwd env powershell comment name async if args matcher type"),
        deny={"permissionDecision": "deny", "permissionDecisionReason": "no"},
        fail_closed={},
    ),
    "qwen-code": Vocabulary(
        tools={
            "run_shell_command": ["run_shell_command", "Bash", "Shell"],
            "write_file": ["write_file", "Write", "WriteFile"],
            "edit": ["edit", "Edit", "replace"],
        },
        events=["PreToolUse"],
        other_events=words("PostToolUse PermissionRequest Stop SessionStart UserPromptSubmit Notification BeforeTool"),
        files=[".qwen/settings.json"],
        settings_file=".qwen/settings.json",
        settings=words("""
            $schema $version general general.vimMode ui ui.theme context context.fileName mcpServers mcp tools
            tools.allowed tools.exclude permissions permissions.allow permissions.deny disableAllHooks hooksConfig
            hooksConfig.enabled hooks.enabled hooks.disabled env advanced description
        """),
        handler_fields=words("timeout name description env async shell statusMessage onFailure if matcher"),
        deny=NESTED_DENY,
        fail_closed={},
    ),
    "droid": Vocabulary(
        tools={"Execute": ["Execute", "Execute", "Bash"], "Create": ["Create", "Create", "Write"], "Edit": ["Edit"]},
        events=["PreToolUse"],
        other_events=words("PostToolUse PermissionRequest Stop SessionStart UserPromptSubmit Notification BeforeTool"),
        files=[".factory/hooks.json", ".factory/settings.json", ".factory/hooks/hooks.json"],
        settings_file=".factory/settings.json",
        settings=words("""
            $schema hooksDisabled showHookOutput hooks.hooksDisabled hooks.showHookOutput commandAllowlist
            commandDenylist enabledPlugins diffMode includeCoAuthoredByDroid reasoningEffort env description
        """),
        handler_fields=words("timeout preserveRiskLevel name description env async commandRegex matcher"),
        deny=NESTED_DENY,
        fail_closed={},
    ),
}

# No value is a short positive timeout in any agent's unit, so no case depends on timing.
VALUES = [
    None,
    True,
    False,
    7000,
    7000.5,
    -1,
    "",
    "x",
    "true",
    "false",
    "7000",
    [],
    ["x"],
    [7],
    {},
    {"A": "b"},
    {"A": 7},
]

OTHER_NAMES = words("Read Bash Write Edit view glob read_file write_file apply_patch mcp__fs__put my-tool Task")

ANSWER_FIELDS = {
    "decision": ["block", "deny", "approve", "allow", "ask", "Block", "", None, True],
    "reason": ["no", "", " ", None, 7],
    "continue": [True, False, "false", None, 0],
    "stopReason": ["stop", None, 7],
    "suppressOutput": [True, False, "yes", None],
    "systemMessage": ["note", "", None, 7, {}],
    "permissionDecision": ["deny", "allow", "ask", "Deny", "block", None, 7],
    "permissionDecisionReason": ["no", "", None, 7],
    "additionalContext": ["more", None, 7],
    "hookSpecificOutput": [None, {}, [], "deny"],
    "extra": [1, None],
    "hookSpecificOutput.hookEventName": ["PreToolUse", "preToolUse", "PostToolUse", "BeforeTool", "", None],
    "hookSpecificOutput.permissionDecision": ["deny", "allow", "ask", "defer", "Deny", "block", "", None],
    "hookSpecificOutput.permissionDecisionReason": ["no", "", " ", None, 7],
    "hookSpecificOutput.additionalContext": ["more", "", None, 7],
    "hookSpecificOutput.updatedInput": [None, "x"],
    "hookSpecificOutput.extra": [1],
}
