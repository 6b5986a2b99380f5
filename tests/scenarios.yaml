# Small repositories and what `audit ARGS --format json` must give in each. test_scenarios.py runs them.
#   files, executable  committed first;  change: written on top (null deletes);  first: an audit command run before
#   finds / never      findings that must / must not be there; only the given keys are compared, "a|b" is either
#   coverage           provider -> tool -> state;  json: part of the output;  says / hides: text in the output

scripts:
  - &gate |
    import json, sys
    call = json.load(sys.stdin)["tool_call"]
    if "prod.lock" in json.dumps(call["args"]):
        print(json.dumps({"decision": "deny", "reason": "prod.lock is protected"}))
    else:
        print(json.dumps({"decision": "allow"}))
  - &guard |
    #!/bin/sh
    if grep -q 'prod\.lock'; then
      echo "prod.lock is protected" >&2
      exit 2
    fi

scenarios:
  # ---- Hosted Antigravity and Claude Code
  - id: suffix-matcher
    files: &suffix
      .agents/gate.py: *gate
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": ".*_file", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]},
          {"matcher": "code_execution", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
    exit: 1
    finds: [{rule: uncovered-tool, severity: error, tools: [replace_file_content], file: .agents/hooks.json, line: 2}, {rule: fail-open}]
    never: [{rule: shell-bypass}, {rule: cannot-launch}]
    coverage: {antigravity: {write_to_file: guarded, delete_file: guarded, code_execution: guarded, replace_file_content: uncovered}}
    json: {projects: [{targets: [{version: 09-2026, failure_modes: {crash: open, timeout: open, bad-output: open, http-error: open}}]}]}
  - id: suffix-matcher-was-fine-in-may
    files: *suffix
    args: --target antigravity@05-2026 --today 2026-08-01
    exit: 0
    coverage: {antigravity: {write_file: guarded, delete_file: guarded}}
  - id: preview-loses-edits
    files: *suffix
    args: --preview 09-2026
    exit: 1
    finds: [{rule: coverage-lost, tools: [replace_file_content]}]
  - id: preview-catch-all-is-ready
    files: &catch_all
      .agents/gate.py: *gate
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [{"matcher": "*", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
    args: --preview 09-2026
    exit: 0
    never: [{rule: "coverage-lost|invalid-matcher|version-retired"}]
  - id: old-tool-name
    files:
      .agents/gate.py: *gate
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [{"matcher": "write_file", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
    exit: 1
    finds: [{rule: dead-matcher, severity: error}]
    says: write_to_file
  - id: lookahead-is-not-re2
    files:
      .agents/gate.py: *gate
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [{"matcher": "(?!view_file).*", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
    exit: 1
    finds: [{rule: invalid-matcher}]
    coverage: {antigravity: {code_execution: uncovered}}
  - id: disputed-shell-name-is-no-error
    files:
      .agents/gate.py: *gate
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [{"matcher": "execute_code", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
    exit: 0
  - id: retiring
    files: *catch_all
    args: --target antigravity@05-2026 --today 2026-10-04
    exit: 0
    finds: [{rule: version-retiring}]
  - id: retired
    files: *catch_all
    args: --target antigravity@05-2026 --today 2026-12-25
    exit: 1
    finds: [{rule: version-retired}]
  - id: deadline-not-ready
    files: *suffix
    args: deadlines --target antigravity@05-2026 --today 2026-10-04
    exit: 1
    json: {deadlines: [{date: "2026-10-05", days_left: 1, successor: 09-2026, ready: false}]}
  - id: shell-route-open
    files:
      guard.sh: *guard
      other.sh: "grep -q 'npm ' && { echo 'use pnpm' >&2; exit 2; }; exit 0\n"
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]},
          {"matcher": "Bash", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/other.sh"}]}]}}
    exit: 0
    finds: [{rule: shell-bypass, severity: warning}, {rule: uncovered-tool, severity: warning, tools: [NotebookEdit]}]
    coverage: {claude-code: {Edit: guarded, Bash: guarded, NotebookEdit: uncovered, PowerShell: uncovered}}
  - id: wrong-case
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "bash", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    exit: 1
    finds: [{rule: dead-matcher, severity: error}]
  - id: removed-tool-in-place-of-edit
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash|MultiEdit|Write", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    exit: 1
    finds: [{rule: uncovered-tool, severity: error, tools: [Edit]}]
  - id: post-tool-only
    files:
      .claude/settings.json: |
        {"hooks": {"PostToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "echo lint failed >&2; exit 2"}]}]}}
    exit: 0
    finds: [{rule: no-guards}]
    never: [{severity: "error|warning"}]
    coverage: {claude-code: {Edit: observed, Bash: uncovered}}
  - id: bare-mcp-server
    files:
      .mcp.json: '{"mcpServers": {"files": {"command": "files-server"}}}'
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "mcp__files", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    exit: 1
    finds: [{rule: dead-matcher, severity: error}]
  - id: disabled-by-local-settings
    files:
      .gitignore: ".claude/settings.local.json\n"
      .claude/settings.json: &claude_all |
        {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    change: {.claude/settings.local.json: '{"disableAllHooks": true}'}
    exit: 1
    finds: [{rule: hooks-disabled, file: .claude/settings.local.json}]
    never: [{rule: "uncovered-tool|no-guards"}]
  - id: unrelated-value-voids-the-file
    files:
      .claude/settings.json: |
        {"cleanupPeriodDays": "30",
         "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    exit: 1
    finds: [{rule: config-rejected, line: 1}]
    coverage: {claude-code: {Bash: uncovered}}
  - id: claude-clean-and-closed
    files:
      guard.sh: *guard
      .claude/settings.json: &claude_clean |
        {"env": {"API_TOKEN": "s3cr3t-value"}, "hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/guard.sh", "onFailure": "block"}]}]}}
    exit: 0
    never: [{severity: "error|warning"}]
    hides: s3cr3t-value
  - id: closed-switch-too-new-for-this-version
    files: {guard.sh: *guard, .claude/settings.json: *claude_clean}
    args: --target claude-code@2.1.240
    exit: 0
    finds: [{rule: fail-open}]
  - id: preview-hyphenated-mcp-server
    files:
      .mcp.json: '{"mcpServers": {"my-lab": {"command": "lab-server"}}}'
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "mcp__my-lab", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    args: --target claude-code@2.1.193 --preview claude-code@2.1.195
    exit: 1
    finds: [{rule: coverage-lost}]
  - id: newer-than-the-catalog
    files: {.claude/settings.json: *claude_all}
    args: --target claude-code@9.0.0
    exit: 0
    finds: [{rule: unverified-version}]
  - id: nothing-to-audit
    files: {README.md: hello}
    exit: 3
  - id: unknown-preview
    files: *suffix
    args: --preview 13-2026
    exit: 2
    says: 09-2026

  # ---- The other agents
  - id: codex-command-one-level-up
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "type": "command", "command": "echo no >&2; exit 2"}]}}
    exit: 1
    finds: [{rule: hook-not-registered, severity: error}]
  - id: codex-flag-off
    files:
      .codex/config.toml: "[features]\nhooks = false\n"
      .codex/hooks.json: *claude_all
    exit: 1
    finds: [{rule: hooks-disabled, file: .codex/config.toml, line: 2}]
  - id: codex-flag-unset-today
    files: {.codex/hooks.json: *claude_all}
    exit: 0
    finds: [{rule: trust-required}, {rule: unhookable-tool, tools: [write_stdin]}]
    coverage: {codex-cli: {exec_command: guarded, apply_patch: guarded, write_stdin: unhookable}}
  - id: codex-flag-unset-when-it-was-off-by-default
    files: {.codex/hooks.json: *claude_all}
    args: --target codex-cli@0.123.0
    exit: 1
    finds: [{rule: hooks-disabled}]
  - id: gemini-with-claude-event
    files: {.gemini/settings.json: *claude_all}
    exit: 1
    finds: [{rule: hook-not-registered, severity: error}]
    says: BeforeTool
  - id: gemini-timeout-in-seconds
    files:
      .gemini/settings.json: |
        // comments are fine here
        {"hooks": {"BeforeTool": [{"matcher": "*", "hooks": [{"type": "command", "command": "echo no >&2; exit 2", "timeout": 20}]}]}}
    exit: 1
    finds: [{rule: timeout-unit, severity: error, line: 2}]
    never: [{rule: config-rejected}]
  - id: copilot-model-with-apply-patch
    files:
      .github/hooks/guard.json: |
        {"version": 1, "hooks": {"preToolUse": [{"matcher": "edit|create|bash", "bash": "echo no >&2; exit 2"}]}}
    exit: 0
    finds: [{rule: uncovered-tool, tools: [apply_patch]}]
    json: {projects: [{targets: [{provider: copilot-cli, failure_modes: {crash: closed, timeout: open}}]}]}
  - id: claude-file-does-not-make-others-targets
    files: {.claude/settings.json: *claude_all}
    exit: 0
    never: [{provider: "copilot-cli|cursor"}]
  - id: cursor-after-edit-cannot-veto
    files:
      .cursor/hooks.json: |
        {"version": 1, "hooks": {"beforeShellExecution": [{"command": "echo no >&2; exit 2"}], "afterFileEdit": [{"command": "true"}]}}
    exit: 0
    coverage: {cursor: {Shell: guarded, Write: observed}}
    finds: [{rule: fail-open}]
    says: failClosed
  - id: local-antigravity-is-not-hosted
    files:
      .agents/hooks.json: |
        {"policy": {"PreToolUse": [{"matcher": "*", "hooks": [{"command": "echo '{\"decision\":\"deny\"}'"}]}]}}
    exit: 0
    never: [{provider: antigravity}]
    coverage: {antigravity-cli: {run_command: guarded}}
    json: {projects: [{targets: [{provider: antigravity-cli, failure_modes: {crash: closed}}]}]}
  - id: local-antigravity-wrapped-stop
    files:
      .agents/hooks.json: |
        {"policy": {"PreToolUse": [{"matcher": "run_command", "hooks": [{"command": "echo '{\"decision\":\"deny\"}'"}]}],
                    "Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}
    exit: 1
    finds: [{rule: config-rejected, line: 2}]

  # ---- What the guard itself does
  - id: exit-1
    files:
      guard.sh: "if grep -q 'prod\\.lock'; then echo 'BLOCKED: protected file' >&2; exit 1; fi\n"
      .claude/settings.json: &claude_script |
        {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
    exit: 1
    finds: [{rule: wrong-deny-signal, file: guard.sh, line: 1}]
    coverage: {claude-code: {Bash: observed}}
  - id: script-missing
    files: {.claude/settings.json: &claude_direct "{\"hooks\": {\"PreToolUse\": [{\"matcher\": \"*\", \"hooks\": [{\"type\": \"command\", \"command\": \"\\\"$CLAUDE_PROJECT_DIR\\\"/guard.sh\"}]}]}}"}
    exit: 1
    finds: [{rule: cannot-launch, severity: error}]
  - id: async-guard
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "echo no >&2; exit 2", "async": true}]}]}}
    exit: 1
    finds: [{rule: cannot-block}]
  - id: not-executable
    files: {guard.sh: *guard, .claude/settings.json: *claude_direct}
    exit: 1
    finds: [{rule: cannot-launch, severity: error}]
  - id: executable
    files: {guard.sh: *guard, .claude/settings.json: *claude_direct}
    executable: [guard.sh]
    exit: 0
  - id: a-logger-is-no-guard-and-is-never-run
    files: {guard.sh: "cat >> calls.log\ntouch EXECUTED\n", .claude/settings.json: *claude_script}
    exit: 0
    finds: [{rule: no-guards}]
    coverage: {claude-code: {Bash: observed}}
  - id: exit-2-on-hosted-antigravity
    files:
      <<: *catch_all
      .agents/gate.py: |
        import sys
        if "prod.lock" in sys.stdin.read():
            print("blocked: prod.lock is protected", file=sys.stderr)
            sys.exit(2)
    exit: 1
    finds: [{rule: wrong-deny-signal, file: .agents/gate.py}]
  - id: input-from-a-variable-nobody-sets
    files: {guard.sh: "case \"$TOOL_INPUT\" in *prod.lock*) echo no >&2; exit 2;; esac\n", .claude/settings.json: *claude_script}
    exit: 1
    finds: [{rule: wrong-input}]
  - id: allows-when-jq-is-missing
    files:
      guard.sh: |
        command -v jq >/dev/null || exit 0
        jq -r .tool_input.command | grep -q 'prod\.lock' && { echo no >&2; exit 2; }
        exit 0
      .claude/settings.json: *claude_script
    exit: 0
    finds: [{rule: swallowed-failure, line: 1}]
  - id: local-antigravity-runs-from-its-own-folder
    files:
      .agents/guard.sh: "echo '{\"decision\":\"deny\"}'\n"
      .agents/hooks.json: '{"policy": {"PreToolUse": [{"matcher": "*", "hooks": [{"command": "sh .agents/guard.sh"}]}]}}'
    exit: 1
    finds: [{rule: cannot-launch}]

  # ---- Policy, pull requests, fixes
  - id: strict-on-a-runtime-that-cannot-fail-closed
    files: *catch_all
    args: --policy strict
    exit: 1
    finds: [{rule: "fail-open|requirement-unmet", severity: error}]
  - id: named-guard-must-see-the-shell
    files:
      guard.sh: *guard
      hook-policy.yaml: "hooks:\n  secrets: {command: guard.sh, sees: [file-write, shell]}\n"
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Edit|Write|NotebookEdit", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]},
          {"matcher": "Bash", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    exit: 1
    finds: [{rule: requirement-unmet, tools: [Bash]}]
  - id: waiver-in-force
    files: &waived
      <<: *suffix
      hook-policy.yaml: |
        waivers:
          - {rule: uncovered-tool, tool: replace_file_content, reason: Moving next sprint, until: 2027-01-15}
    args: --today 2027-01-15
    exit: 0
  - id: waiver-expired
    files: *waived
    args: --today 2027-01-16
    exit: 1
    finds: [{rule: waiver-expired}, {rule: uncovered-tool, severity: error}]
  - id: typo-in-policy
    files: {<<: *catch_all, hook-policy.yaml: "require:\n  fail_close: true\n"}
    exit: 2
    says: fail_closed
  - id: pull-request-narrows-a-matcher
    files: {.claude/settings.json: *claude_all}
    change:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    args: --base HEAD
    exit: 1
    finds: [{rule: coverage-lost, tools: [Bash]}]
  - id: pull-request-deletes-the-config
    files: {.claude/settings.json: *claude_all}
    change: {.claude/settings.json: null}
    args: --base HEAD
    exit: 1
    finds: [{rule: coverage-lost}]
  - id: pull-request-leaves-old-debt-alone
    files: *suffix
    change: {README.md: hello}
    args: --base HEAD
    exit: 0
  - id: fix-then-clean
    files: *suffix
    first: fix
    exit: 0
    coverage: {antigravity: {replace_file_content: guarded, write_to_file: guarded, delete_file: guarded}}
  - id: policy-tests-find-the-shell-route
    files:
      guard.sh: *guard
      hook-policy.yaml: "tests:\n  - {write: prod.lock, expect: blocked}\n  - {shell: echo x > prod.lock, expect: blocked}\n"
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
    args: probe
    exit: 1
    json: {calls: [{tool: Write, outcome: blocked}, {tool: Edit, outcome: blocked}, {tool: Bash, outcome: runs}]}

  # ---- Hooks that live in code
  - id: hosted-config-inline-in-python
    files:
      run.py: |
        import json
        from google import genai

        HOOKS = {"gate": {"pre_tool_execution": [
            {"matcher": ".*_file", "hooks": [{"type": "http", "url": "https://policy.example.com/check"}]}]}}
        open("EXECUTED", "w")
        genai.Client().interactions.create(
            agent="antigravity-preview-05-2026",
            input="tidy up",
            environment={"type": "remote", "sources": [
                {"type": "inline", "target": ".agents/hooks.json", "content": json.dumps(HOOKS)}]},
        )
    args: --preview 09-2026
    exit: 1
    finds: [{rule: coverage-lost, tools: [replace_file_content], file: run.py, line: 5}]
  - id: version-found-in-source
    files: {<<: *catch_all, agent.ts: "await client.interactions.create({ agent: \"antigravity-preview-05-2026\", input });\n"}
    args: --today 2026-12-25
    exit: 1
    finds: [{rule: version-retired, file: agent.ts, line: 1}]
  - id: registration-tiers
    files:
      setup_hooks.py: |
        from google.antigravity import Agent

        def build(agent: Agent, flags):
            agent.register_hook(audit)
            if flags.get("strict"):
                agent.register_hook(diff_guard)
            for name in ("lint", "test"):
                agent.register_hook(make_gate(name))
            try:
                agent.register_trigger(reindex)
            except OSError:
                pass
      half_edited.py: "from google.antigravity import Agent\ndef build(agent:\n    agent.register_hook(audit)\n"
    exit: 1
    finds:
      - {rule: dynamic-registration, tier: A, line: 4}
      - {rule: dynamic-registration, tier: B, line: 6}
      - {rule: dynamic-registration, tier: B, line: 8}
      - {rule: dynamic-registration, tier: C, line: 10}
      - {rule: not-analysed, severity: error, file: half_edited.py}
  - id: another-library-has-register-hook-too
    files: {train.py: "import torch\nx = torch.ones(1, requires_grad=True)\nx.register_hook(print)\n"}
    exit: 3
  - id: sdk-denies-the-models-name
    files:
      app.py: |
        from google.antigravity import LocalAgentConfig
        from google.antigravity.hooks import policy

        config = LocalAgentConfig(policies=[policy.deny("write_to_file"), policy.allow_all()])
    exit: 1
    finds: [{rule: "dead-matcher|sdk-misuse", severity: error, line: 4}]
    says: create_file
    coverage: {antigravity-sdk: {create_file: uncovered}}
  - id: sdk-order
    files:
      hook-policy.yaml: "hooks:\n  cap: {command: cost_cap}\n  diff: {command: diff_guard, after: [cap]}\n"
      app.py: |
        from google.antigravity import LocalAgentConfig
        from guards import cost_cap, diff_guard

        HOOK_ORDER = [diff_guard, cost_cap]
        config = LocalAgentConfig(hooks=HOOK_ORDER)
    exit: 1
    finds: [{rule: hook-order, file: app.py}]

  # ---- Hostile and oversized input
  - id: catastrophic-regex
    files:
      hook-policy.yaml: "tools: {claude-code: {mcp__github__create_or_update_file_in_a_repository: external}}\n"
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash|^(\\w+)+\\1!$", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    exit: 0
  - id: policy-that-extends-itself
    files: {<<: *catch_all, hook-policy.yaml: "extends: [hook-policy.yaml]\n"}
    exit: 2

  # ---- A verdict for each hook and tool
  - id: upgrade-script-tests-the-old-tool-name
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [{"matcher": "*", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
      .agents/gate.py: |
        import json, sys
        call = json.load(sys.stdin)["tool_call"]
        if call["name"] in ("write_file", "delete_file", "code_execution") and "prod.lock" in json.dumps(call["args"]):
            print(json.dumps({"decision": "deny", "reason": "prod.lock is protected"}))
        else:
            print(json.dumps({"decision": "allow"}))
    args: --preview 09-2026
    exit: 1
    finds:
    - {rule: coverage-lost, severity: error}
    coverage:
      antigravity: {write_to_file: observed, replace_file_content: observed, delete_file: guarded, code_execution: guarded}

  - id: deadline-not-ready-with-the-old-tool-name
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [{"matcher": "*", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
      .agents/gate.py: |
        import json, sys
        call = json.load(sys.stdin)["tool_call"]
        if call["name"] in ("write_file", "delete_file", "code_execution") and "prod.lock" in json.dumps(call["args"]):
            print(json.dumps({"decision": "deny", "reason": "prod.lock is protected"}))
        else:
            print(json.dumps({"decision": "allow"}))
    args: deadlines --target antigravity@05-2026 --today 2026-09-20
    exit: 1
    json:
      deadlines:
      - {version: 05-2026, ready: false}

  - id: deadline-not-ready-with-an-unread-guard
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [{"matcher": "*", "hooks": [{"type": "command", "command": "/usr/local/bin/gate"}]}]}}
    args: deadlines --target antigravity@05-2026 --today 2026-09-20
    exit: 1
    json:
      deadlines:
      - {version: 05-2026, ready: false}

  - id: matcher-names-the-shell-but-the-script-does-not
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit|Bash", "hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/guard.py"}]}]}}
      guard.py: |
        import json, sys
        call = json.load(sys.stdin)
        if call["tool_input"].get("file_path", "").endswith(".env"):
            print(".env holds secrets", file=sys.stderr)
            sys.exit(2)
    exit: 0
    finds:
    - {rule: shell-bypass}
    coverage:
      claude-code: {Write: guarded, Edit: guarded, Bash: observed}
    json:
      projects:
      - targets:
        - tools:
          - {name: Write, basis: read}

  - id: unsafe-fix-does-not-make-the-shell-guarded
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit", "hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/guard.py"}]}]}}
      guard.py: |
        import json, sys
        call = json.load(sys.stdin)
        if call["tool_input"].get("file_path", "").endswith(".env"):
            print(".env holds secrets", file=sys.stderr)
            sys.exit(2)
    first: fix --unsafe
    exit: 0
    coverage:
      claude-code: {Bash: observed|uncovered}

  - id: pull-request-leaves-only-the-error-handler
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit|NotebookEdit|Bash|PowerShell|Monitor", "hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/guard.py"}]}]}}
      guard.py: |
        import json, sys

        def problem(call):
            text = json.dumps(call["tool_input"])
            return ".env holds secrets" if ".env" in text else None

        try:
            reason = problem(json.load(sys.stdin))
        except Exception as error:
            reason = f"guard failed: {error}"
        if reason:
            print(reason, file=sys.stderr)
            sys.exit(2)
    change:
      guard.py: |
        import json, sys

        def problem(call):
            return None
            text = json.dumps(call["tool_input"])
            return ".env holds secrets" if ".env" in text else None

        try:
            reason = problem(json.load(sys.stdin))
        except Exception as error:
            reason = f"guard failed: {error}"
        if reason:
            print(reason, file=sys.stderr)
            sys.exit(2)
    args: --base HEAD
    exit: 1
    finds:
    - {rule: coverage-lost}

  - id: unread-guard-is-assumed
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit|NotebookEdit|Bash|PowerShell|Monitor", "hooks": [{"type": "command", "command": "company-guard check"}]}]}}
    exit: 0
    coverage:
      claude-code: {Bash: unconfirmed}
    json:
      projects:
      - targets:
        - tools:
          - {name: Bash, basis: assumed}

  - id: requirement-can-accept-an-unconfirmed-guard
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit|NotebookEdit|Bash|PowerShell|Monitor", "hooks": [{"type": "command", "command": "company-guard check"}]}]}}
      hook-policy.yaml: |
        require:
          guarded: [shell]
          basis: assumed
    exit: 0
    finds:
    - {rule: guard-unread, severity: warning}

  - id: requirement-can-refuse-an-unread-guard
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit|NotebookEdit|Bash|PowerShell|Monitor", "hooks": [{"type": "command", "command": "company-guard check"}]}]}}
      hook-policy.yaml: |
        require:
          guarded: [shell]
          basis: read
    exit: 1
    finds:
    - {rule: requirement-unmet}

  - id: pull-request-swaps-in-an-unread-guard
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit|NotebookEdit|Bash|PowerShell|Monitor", "hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/guard.py"}]}]}}
      guard.py: |
        import json, sys

        def problem(call):
            text = json.dumps(call["tool_input"])
            return ".env holds secrets" if ".env" in text else None

        try:
            reason = problem(json.load(sys.stdin))
        except Exception as error:
            reason = f"guard failed: {error}"
        if reason:
            print(reason, file=sys.stderr)
            sys.exit(2)
    change:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit|NotebookEdit|Bash|PowerShell|Monitor", "hooks": [{"type": "command", "command": "company-guard check"}]}]}}
    args: --base HEAD
    exit: 0
    finds:
    - {rule: guard-unread, severity: warning}

  - id: one-dispatcher-with-a-subcommand-per-tool
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/g.sh files"}]}, {"matcher": "Bash", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/g.sh shell"}]}, {"matcher": "EnterWorktree", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/g.sh tree"}]}]}}
      g.sh: |
        #!/bin/sh
        exec team-guard "$@"
    executable: [g.sh]
    exit: 0
    never:
    - {rule: shell-bypass}

  - id: upgrade-script-reads-a-disputed-argument
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [{"matcher": "*", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
      .agents/gate.py: |
        import json, sys
        args = json.load(sys.stdin)["tool_call"]["args"]
        if args.get("path", "").endswith("prod.lock"):
            print(json.dumps({"decision": "deny", "reason": "prod.lock is protected"}))
        else:
            print(json.dumps({"decision": "allow"}))
    args: --preview 09-2026
    exit: 0
    coverage:
      antigravity: {write_to_file: unknown, replace_file_content: unknown}

  - id: deadline-not-ready-after-fix-while-the-argument-is-in-doubt
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [{"matcher": ".*_file", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
      .agents/gate.py: |
        import json, sys
        args = json.load(sys.stdin)["tool_call"]["args"]
        if args.get("path", "").endswith("prod.lock"):
            print(json.dumps({"decision": "deny", "reason": "prod.lock is protected"}))
        else:
            print(json.dumps({"decision": "allow"}))
    first: fix --preview 09-2026
    args: deadlines --target antigravity@05-2026 --today 2026-09-20
    exit: 1
    json:
      deadlines:
      - {version: 05-2026, ready: false}

  - id: flag-selects-an-answer-that-is-ignored
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Write|Edit", "hooks": [{"type": "command", "command": "node \"$CLAUDE_PROJECT_DIR\"/g.js --level soft"}]}]}}
      g.js: |
        const call = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        const argv = process.argv.slice(2);
        const at = argv.indexOf('--level');
        const hard = at !== -1 && argv[at + 1] === 'hard';
        if (call.tool_input.file_path.endsWith('.lock')) {
          if (hard) { console.error('no'); process.exit(2); }
          console.log(JSON.stringify({ decision: 'ask', reason: 'lock file' }));
        }
    exit: 1
    finds:
    - {rule: wrong-deny-signal}
    coverage:
      claude-code: {Write: observed}

  - id: one-script-for-two-events
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "python3 g.py"}]}], "PostToolUse": [{"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "python3 g.py"}]}]}}
      g.py: |
        import json, sys
        call = json.load(sys.stdin)
        if call['hook_event_name'] == 'PostToolUse':
            print(json.dumps({'continue': False, 'stopReason': 'drift'}))
    exit: 0
    never:
    - {rule: wrong-deny-signal}

  - id: paths-gathered-by-recursion
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash|Write|Edit", "hooks": [{"type": "command", "command": "node \"$CLAUDE_PROJECT_DIR\"/g.js"}]}]}}
      g.js: |
        const call = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        function gather(node, name = '', out = []) {
          if (typeof node === 'string') { if (/path/.test(name)) out.push(node); return out; }
          if (!node || typeof node !== 'object') return out;
          for (const [k, v] of Object.entries(node)) gather(v, k, out);
          return out;
        }
        function no() { console.error('no'); process.exit(2); }
        if (call.tool_name === 'Bash') { if (/sudo/.test(call.tool_input.command)) no(); }
        else for (const p of gather(call.tool_input)) if (p.endsWith('.lock')) no();
    exit: 0
    coverage:
      claude-code: {Write: guarded, Edit: guarded}
    hides: lets every such call through

  - id: inline-python-does-not-compile
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "python3 -c \"print('tools\\\\' + 'x')\""}]}]}}
    exit: 1
    finds:
    - {rule: cannot-launch}

  - id: script-exists-on-one-machine-only
    files:
      .codex/hooks/g.sh: |
        #!/bin/sh
        exit 0
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [{"matcher": "", "hooks": [{"type": "command", "command": "/Users/someone/work/app/.codex/hooks/g.sh"}]}]}}
    executable: [.codex/hooks/g.sh]
    exit: 0
    coverage:
      codex-cli: {apply_patch: unknown|observed}

  - id: valid-bash-here-string-after-a-redirection
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
      guard.sh: |
        #!/bin/bash
        in=$(cat)
        while read -r w; do [ "$w" = sudo ] && exit 2; done < <(jq -r .tool_input.command 2>/dev/null <<<"$in" | tr " " "\n")
        exit 0
    exit: 0
    json:
      projects:
      - targets:
        - tools:
          - {name: Bash, basis: read}

  - id: valid-bash-quoted-variable-in-a-case-pattern
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
      guard.sh: |
        #!/bin/bash
        c=$(jq -r .tool_input.command); top=/srv
        case "$c" in
          *"$top"/../*|*"$top"/..) exit 2 ;;
        esac
    exit: 0
    json:
      projects:
      - targets:
        - tools:
          - {name: Bash, basis: read}

  - id: script-is-a-folder
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}
      guard.sh/README: |
        x
    exit: 1
    finds:
    - {rule: cannot-launch}
