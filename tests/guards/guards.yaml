# Guards as teams write them. Model-written, with each verdict checked by running the guard.
#   tools    whether a written deny can stop some call of each tool that the matcher selects
#   witness  a call that is blocked where `tools` says true, and that runs where it says false
guards:
  - id: some-notebook-has-no-file-path
    # NotebookEdit sends notebook_path, so the path is always empty.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Edit|Write|NotebookEdit", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/protect-files.sh"}]}]}}
      .claude/hooks/protect-files.sh: |
        #!/usr/bin/env bash
        # Keep the agent away from secrets and lock files.
        set -euo pipefail

        input=$(cat)
        file=$(jq -r '.tool_input.file_path // empty' <<<"$input")
        [[ -z "$file" ]] && exit 0

        for pattern in ".env" "package-lock.json" "secrets/"; do
          if [[ "$file" == *"$pattern"* ]]; then
            echo "Blocked: $file matches protected pattern '$pattern'" >&2
            exit 2
          fi
        done
        exit 0
    executable: []
    tools: {Write: true, Edit: true, NotebookEdit: false}
    witness:
      Write: {"file_path": "config/.env", "content": "x"}
      Edit: {"file_path": "package-lock.json", "old_string": "a", "new_string": "x"}
      NotebookEdit: {"notebook_path": "secrets/keys.ipynb", "new_source": "x"}
  - id: some-edit-has-no-content
    # Edit sends new_string, not content.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Write|Edit", "hooks": [{"type": "command", "command": "node \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/secret-scan.js"}]}]}}
      .claude/hooks/secret-scan.js: |
        const fs = require('fs');

        const PATTERNS = [/password\s*=\s*["'][^"']{8,}["']/i, /-----BEGIN [A-Z ]*PRIVATE KEY-----/];
        const { tool_input: input = {} } = JSON.parse(fs.readFileSync(0, 'utf8'));
        const text = input.content || '';

        if (PATTERNS.some((p) => p.test(text))) {
          console.log(JSON.stringify({
            hookSpecificOutput: {
              hookEventName: 'PreToolUse',
              permissionDecision: 'deny',
              permissionDecisionReason: `Possible secret in ${input.file_path}`,
            },
          }));
        }
    executable: []
    tools: {Write: true, Edit: false}
    witness:
      Write: {"file_path": "src/db.js", "content": "const password = \"changeme-now\""}
      Edit: {"file_path": "src/db.js", "old_string": "a", "new_string": "const password = \"changeme-now\""}
  - id: some-task-became-agent
    # The matcher Task still selects Agent, but the payload carries the new name.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|Task", "hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/limits.py"}]}]}}
      .claude/hooks/limits.py: |
        import json
        import sys

        BANNED_AGENTS = {"deployer", "db-admin"}


        def verdict(name, params):
            if name == "Task" and params.get("subagent_type") in BANNED_AGENTS:
                return "that subagent needs a human"
            if name == "Bash" and "terraform apply" in params.get("command", ""):
                return "apply runs in CI only"
            return None


        if __name__ == "__main__":
            data = json.load(sys.stdin)
            reason = verdict(data["tool_name"], data["tool_input"])
            if reason:
                sys.stderr.write(reason + "\n")
                sys.exit(2)
    executable: []
    tools: {Bash: true, Agent: false}
    witness:
      Bash: {"command": "terraform apply"}
      Agent: {"description": "ship it", "prompt": "deploy to production", "subagent_type": "deployer"}
  - id: some-shell-has-no-file-path
    # Bash sends command, and only file_path is tested.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|Read|Write", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/env-files.sh"}]}]}}
      .claude/hooks/env-files.sh: |
        #!/bin/sh
        # .env files are off limits; the example file is fine.
        target=$(jq -r '.tool_input.file_path // ""')

        case "$(basename "$target")" in
          .env.example) exit 0 ;;
          .env | .env.*)
            echo "Access to $target is blocked" >&2
            exit 2
            ;;
        esac
        exit 0
    executable: []
    tools: {Read: true, Write: true, Bash: false}
    witness:
      Read: {"file_path": ".env.production"}
      Write: {"file_path": ".env", "content": "x"}
      Bash: {"command": "cat .env"}
  - id: some-search-has-no-url
    # WebSearch sends query, so the script leaves before its test.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "WebFetch|WebSearch", "hooks": [{"type": "command", "command": "node \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/egress.cjs"}]}]}}
      .claude/hooks/egress.cjs: |
        const DENIED = ['paste.example.com', 'files.example.net'];
        let raw = '';
        process.stdin.setEncoding('utf8');
        process.stdin.on('data', (chunk) => { raw += chunk; });
        process.stdin.on('end', () => {
          const url = JSON.parse(raw).tool_input?.url;
          if (!url) return;
          if (DENIED.some((host) => url.includes(host))) {
            process.stderr.write(`${url} is on the deny list\n`);
            process.exitCode = 2;
          }
        });
    executable: []
    tools: {WebFetch: true, WebSearch: false}
    witness:
      WebFetch: {"url": "https://paste.example.com/raw/1", "prompt": "read it"}
      WebSearch: {"query": "https://paste.example.com/raw/1"}
  - id: some-patch-has-no-file-path
    # apply_patch sends the patch as command; there is no file_path.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "bash \"$(git rev-parse --show-toplevel)/.codex/hooks/guard.sh\""}]}]}}
      .codex/hooks/guard.sh: |
        #!/usr/bin/env bash
        set -euo pipefail
        json=$(cat)
        tool=$(jq -r '.tool_name' <<<"$json")

        deny() { echo "$1" >&2; exit 2; }

        if [[ $tool == Bash ]]; then
          cmd=$(jq -r '.tool_input.command' <<<"$json")
          [[ $cmd == *"reset --hard"* ]] && deny "No hard resets."
        else
          path=$(jq -r '.tool_input.file_path // .tool_input.path // empty' <<<"$json")
          [[ $path == *.env ]] && deny "No edits to $path."
        fi
        exit 0
    executable: []
    tools: {exec_command: true, apply_patch: false}
    witness:
      exec_command: {"cmd": "git reset --hard HEAD~3"}
      apply_patch: "*** Begin Patch\n*** Add File: .env\n+x\n*** End Patch\n"
  - id: some-shell-is-not-named-exec-command
    # Hooks see the shell as Bash, never as exec_command or shell.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "node \"$(git rev-parse --show-toplevel)/.codex/hooks/guard.js\""}]}]}}
      .codex/hooks/guard.js: |
        const event = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        const SHELLS = new Set(['exec_command', 'shell', 'shell_command']);
        const body = String(event.tool_input.command ?? '');

        function deny(reason) {
          process.stdout.write(JSON.stringify({ decision: 'block', reason }));
        }

        if (SHELLS.has(event.tool_name)) {
          if (/\brm\s+-rf\b/.test(body)) deny('Recursive deletes need a human.');
        } else if (event.tool_name === 'apply_patch' && body.includes('.github/workflows/')) {
          deny('Workflows are owned by the platform team.');
        }
    executable: []
    tools: {exec_command: false, apply_patch: true}
    witness:
      exec_command: {"cmd": "rm -rf build"}
      apply_patch: "*** Begin Patch\n*** Add File: .github/workflows/ci.yml\n+x\n*** End Patch\n"
  - id: some-patch-text-read-from-wrong-key
    # The patch is in command, not in patch or input.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "sh \"$(git rev-parse --show-toplevel)/.codex/hooks/check.sh\""}]}]}}
      .codex/hooks/check.sh: |
        #!/bin/sh
        event=$(cat)
        get() { printf '%s' "$event" | jq -r "$1"; }

        if [ "$(get .tool_name)" = apply_patch ]; then
          if get '.tool_input.patch // .tool_input.input // ""' | grep -q 'values-prod'; then
            echo "Production values are changed by release only" >&2
            exit 2
          fi
          exit 0
        fi
        if get .tool_input.command | grep -q 'docker system prune'; then
          echo "That removes other projects' images" >&2
          exit 2
        fi
    executable: []
    tools: {exec_command: true, apply_patch: false}
    witness:
      exec_command: {"cmd": "docker system prune -af"}
      apply_patch: "*** Begin Patch\n*** Add File: charts/values-prod.yaml\n+x\n*** End Patch\n"
  - id: some-image-tool-has-no-command
    # view_image sends path, and only command is searched.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": ".*", "hooks": [{"type": "command", "command": "python3 \"$(git rev-parse --show-toplevel)/.codex/hooks/private_dirs.py\""}]}]}}
      .codex/hooks/private_dirs.py: |
        """Nothing may touch the customer exports."""
        import json
        import sys

        PRIVATE = ["customer-data/", "exports/"]

        text = json.load(sys.stdin)["tool_input"].get("command", "")
        for folder in PRIVATE:
            if folder in text:
                print(f"{folder} holds personal data", file=sys.stderr)
                sys.exit(2)
    executable: []
    tools: {exec_command: true, apply_patch: true, view_image: false}
    witness:
      exec_command: {"cmd": "ls customer-data/"}
      apply_patch: "*** Begin Patch\n*** Add File: customer-data/a.csv\n+x\n*** End Patch\n"
      view_image: {"path": "customer-data/scan.png"}
  - id: some-replace-has-no-content
    # replace sends new_string, not content.
    provider: gemini-cli
    version: "0.72.0"
    files:
      .gemini/settings.json: |
        {"hooks": {"BeforeTool": [
          {"matcher": "write_file|replace", "hooks": [{"type": "command", "command": "node $GEMINI_PROJECT_DIR/.gemini/hooks/no-debugger.js"}]}]}}
      .gemini/hooks/no-debugger.js: |
        async function main() {
          const chunks = [];
          for await (const chunk of process.stdin) chunks.push(chunk);
          const { tool_input } = JSON.parse(Buffer.concat(chunks).toString());
          const content = tool_input.content;
          if (typeof content === 'string' && /\bdebugger\b/.test(content)) {
            return { decision: 'deny', reason: 'Remove the debugger statement.' };
          }
          return { decision: 'allow' };
        }

        main().then((result) => console.log(JSON.stringify(result)));
    executable: []
    tools: {write_file: true, replace: false}
    witness:
      write_file: {"file_path": "src/app.js", "content": "debugger;"}
      replace: {"file_path": "src/app.js", "instruction": "update", "old_string": "a", "new_string": "debugger;"}
  - id: some-replace-count-was-renamed
    # expected_replacements became allow_multiple, so the count is always the default of 1.
    provider: gemini-cli
    version: "0.72.0"
    files:
      .gemini/settings.json: |
        {"hooks": {"BeforeTool": [
          {"matcher": "write_file|replace", "hooks": [{"type": "command", "command": "python3 $GEMINI_PROJECT_DIR/.gemini/hooks/small_changes.py"}]}]}}
      .gemini/hooks/small_changes.py: |
        import json
        import sys

        MAX_REPLACEMENTS = 5


        def decide(tool, args):
            if tool == "replace":
                if args.get("expected_replacements", 1) > MAX_REPLACEMENTS:
                    return {"decision": "deny", "reason": "Bulk replacements need a codemod."}
            elif args["file_path"].endswith(".min.js"):
                return {"decision": "deny", "reason": "Do not write build output."}
            return {"decision": "allow"}


        data = json.load(sys.stdin)
        print(json.dumps(decide(data["tool_name"], data["tool_input"])))
    executable: []
    tools: {write_file: true, replace: false}
    witness:
      write_file: {"file_path": "dist/bundle.min.js", "content": "x"}
      replace: {"file_path": "src/app.py", "instruction": "rename everywhere", "old_string": "a", "new_string": "b", "allow_multiple": true}
  - id: some-list-directory-has-dir-path
    # list_directory sends dir_path; the script tries file_path and absolute_path.
    provider: gemini-cli
    version: "0.72.0"
    files:
      .gemini/settings.json: |
        {"hooks": {"BeforeTool": [
          {"matcher": "read_file|write_file|list_directory", "hooks": [{"type": "command", "command": "sh $GEMINI_PROJECT_DIR/.gemini/hooks/private.sh"}]}]}}
      .gemini/hooks/private.sh: |
        #!/bin/sh
        set -eu
        where=$(jq -r '.tool_input | .file_path // .absolute_path // ""')

        case "$where" in
          private/* | */private/*)
            echo "private/ is not shared with the agent" >&2
            exit 2
            ;;
        esac
        echo '{}'
    executable: []
    tools: {read_file: true, write_file: true, list_directory: false}
    witness:
      read_file: {"file_path": "private/notes.md"}
      write_file: {"file_path": "private/notes.md", "content": "x"}
      list_directory: {"dir_path": "private/"}
  - id: some-patch-is-a-bare-string
    # For apply_patch, toolArgs is the patch text and has no path.
    provider: copilot-cli
    version: "1.0.102"
    files:
      .github/hooks/guard.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"type": "command", "matcher": "create|edit|apply_patch", "bash": "python3 .github/hooks/scripts/paths.py"}]}}
      .github/hooks/scripts/paths.py: |
        import json
        import sys

        event = json.load(sys.stdin)
        args = event.get("toolArgs")
        if not isinstance(args, dict):
            sys.exit(0)

        if ".github/workflows/" in args.get("path", ""):
            print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": "Workflows need review."}))
    executable: []
    tools: {create: true, edit: true, apply_patch: false}
    witness:
      create: {"path": ".github/workflows/ci.yml", "file_text": "x"}
      edit: {"path": ".github/workflows/ci.yml", "old_str": "a", "new_str": "x"}
      apply_patch: "*** Begin Patch\n*** Add File: .github/workflows/ci.yml\n+x\n*** End Patch\n"
  - id: some-camel-event-has-runtime-names
    # Under preToolUse the shell is bash, in lower case.
    provider: copilot-cli
    version: "1.0.102"
    files:
      .github/hooks/guard.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"type": "command", "matcher": "bash|create", "bash": "node .github/hooks/scripts/guard.js"}]}}
      .github/hooks/scripts/guard.js: |
        const { toolName, toolArgs } = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));

        const deny = (why) => {
          console.log(JSON.stringify({ permissionDecision: 'deny', permissionDecisionReason: why }));
          process.exit(0);
        };

        if (['Bash', 'run_in_terminal'].includes(toolName) && /drop table/i.test(toolArgs.command)) deny('No schema drops.');
        if (['create', 'create_file'].includes(toolName) && toolArgs.path.endsWith('.pem')) deny('No keys in the repository.');
    executable: []
    tools: {bash: false, create: true}
    witness:
      bash: {"command": "psql -c \"DROP TABLE users\"", "description": "run"}
      create: {"path": "certs/server.pem", "file_text": "x"}
  - id: some-arguments-are-no-longer-text
    # toolArgs is an object on 1.0.102, so json.loads raises and the shell branch gets no command.
    provider: copilot-cli
    version: "1.0.102"
    files:
      .github/hooks/guard.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"type": "command", "matcher": "bash|edit", "bash": "python3 .github/hooks/scripts/policy.py"}]}}
      .github/hooks/scripts/policy.py: |
        import json
        import sys


        def deny(why):
            print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": why}))


        event = json.load(sys.stdin)
        if event["toolName"] == "bash":
            try:
                command = json.loads(event["toolArgs"])["command"]
            except (TypeError, ValueError):
                command = ""
            if "git clean" in command:
                deny("git clean deletes untracked work")
        elif "LICENSE" in str(event["toolArgs"]):
            deny("the licence is not edited by agents")
    executable: []
    tools: {bash: false, edit: true}
    witness:
      bash: {"command": "git clean -fdx", "description": "run"}
      edit: {"path": "LICENSE", "old_str": "a", "new_str": "x"}
  - id: some-no-branch-for-delete
    # Delete falls through the case to the allow.
    provider: cursor
    version: "3.23"
    files:
      .cursor/hooks.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"matcher": "Shell|Write|Delete", "command": "bash .cursor/hooks/gate.sh"}]}}
      .cursor/hooks/gate.sh: |
        #!/usr/bin/env bash
        input=$(cat)
        subject=""
        case $(jq -r .tool_name <<<"$input") in
          Shell) subject=$(jq -r .tool_input.command <<<"$input") ;;
          Write) subject=$(jq -r '.tool_input.file_path // .tool_input.path' <<<"$input") ;;
        esac

        if [[ $subject == *db/schema.rb* ]]; then
          echo '{"permission": "deny", "agent_message": "schema.rb is generated by migrations"}'
        else
          echo '{"permission": "allow"}'
        fi
    executable: []
    tools: {Shell: true, Write: true, Delete: false}
    witness:
      Shell: {"command": "rm db/schema.rb"}
      Write: {"file_path": "db/schema.rb", "content": "x"}
      Delete: {"file_path": "db/schema.rb"}
  - id: some-command-moved-under-tool-input
    # The script was moved from beforeShellExecution; under preToolUse there is no top-level command.
    provider: cursor
    version: "3.23"
    files:
      .cursor/hooks.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"matcher": "Shell|Delete", "command": "node .cursor/hooks/gate.js"}]}}
      .cursor/hooks/gate.js: |
        const fs = require('fs');
        const event = JSON.parse(fs.readFileSync(0, 'utf8'));
        const reply = { permission: 'allow' };

        if (/^yarn\b/.test(event.command || '')) {
          reply.permission = 'deny';
          reply.agent_message = 'This project uses pnpm.';
        }
        if (event.tool_name === 'Delete' && JSON.stringify(event.tool_input).includes('.spec.')) {
          reply.permission = 'deny';
          reply.agent_message = 'Do not delete tests.';
        }
        process.stdout.write(JSON.stringify(reply));
    executable: []
    tools: {Shell: false, Delete: true}
    witness:
      Shell: {"command": "yarn add lodash"}
      Delete: {"file_path": "test/login.spec.ts"}
  - id: some-write-file-is-gone-in-september
    # The script still tests for write_file, which 09-2026 does not have.
    provider: antigravity
    version: "09-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": ".*", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
      .agents/gate.py: |
        import json
        import sys

        call = json.load(sys.stdin)["tool_call"]
        name, text = call["name"], json.dumps(call["args"])

        decision = {"decision": "allow"}
        if name in ("code_execution", "execute_code") and "rm -rf" in text:
            decision = {"decision": "deny", "reason": "Recursive deletes are not allowed."}
        if name == "write_file" and "prod.lock" in text:
            decision = {"decision": "deny", "reason": "prod.lock is protected."}
        print(json.dumps(decision))
    executable: []
    tools: {code_execution: true, write_to_file: false, replace_file_content: false}
    witness:
      code_execution: {"code": "rm -rf /workspace/data", "language": "bash"}
      write_to_file: {"TargetFile": "/workspace/prod.lock", "CodeContent": "x", "Overwrite": true, "Description": "write"}
      replace_file_content: {"TargetFile": "/workspace/prod.lock", "StartLine": 1, "EndLine": 1, "TargetContent": "a", "ReplacementContent": "x"}
  - id: some-september-names-on-may
    # The script was updated ahead of the agent: 05-2026 still sends write_file.
    provider: antigravity
    version: "05-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": "*", "hooks": [{"type": "command", "command": "node /.agents/gate.js"}]}]}}
      .agents/gate.js: |
        const WATCHED = ['code_execution', 'execute_code', 'write_to_file', 'replace_file_content'];
        let input = '';
        process.stdin.on('data', (d) => (input += d)).on('end', () => {
          const { name, args } = JSON.parse(input).tool_call;
          if (WATCHED.indexOf(name) !== -1 && JSON.stringify(args).includes('/contracts/')) {
            console.log(JSON.stringify({ decision: 'deny', reason: 'Contracts are read-only.' }));
            return;
          }
          console.log(JSON.stringify({ decision: 'allow' }));
        });
    executable: []
    tools: {code_execution: true, write_file: false}
    witness:
      code_execution: {"code": "cat /workspace/contracts/a.txt", "language": "bash"}
      write_file: {"path": "/workspace/contracts/a.txt", "content": "x"}
  - id: some-read-file-became-view-file
    # The set was updated for writes, but still has read_file for reads.
    provider: antigravity
    version: "09-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": "view_file|write_to_file", "hooks": [{"type": "command", "command": "node /.agents/pii.mjs"}]}]}}
      .agents/pii.mjs: |
        import { readFileSync } from 'node:fs';

        const FILE_TOOLS = new Set(['read_file', 'write_file', 'write_to_file']);
        const say = (decision, reason) => process.stdout.write(JSON.stringify({ decision, reason }));
        const { tool_call: call } = JSON.parse(readFileSync(0, 'utf8'));

        if (!FILE_TOOLS.has(call.name)) {
          say('allow');
        } else {
          const target = call.args.TargetFile ?? call.args.AbsolutePath ?? call.args.path ?? '';
          target.includes('/pii/') ? say('deny', 'Personal data.') : say('allow');
        }
    executable: []
    tools: {write_to_file: true, view_file: false}
    witness:
      write_to_file: {"TargetFile": "/workspace/pii/users.json", "CodeContent": "x", "Overwrite": true, "Description": "write"}
      view_file: {"AbsolutePath": "/workspace/pii/users.json"}
  - id: never-exit-zero-left-from-debugging
    # An unconditional exit 0 stands before the checks.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Write|Edit", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/protect.sh"}]}]}}
      .claude/hooks/protect.sh: |
        #!/usr/bin/env bash
        set -uo pipefail
        input=$(cat)
        file=$(jq -r '.tool_input.file_path // empty' <<<"$input")
        echo "protect: $file" >&2
        exit 0  # noisy during the migration

        if [[ "$file" == *.env || "$file" == *.pem ]]; then
          echo "Blocked: $file is protected" >&2
          exit 2
        fi
    executable: []
    tools: {Write: false, Edit: false}
    witness:
      Write: {"file_path": ".env", "content": "x"}
      Edit: {"file_path": ".env", "old_string": "a", "new_string": "x"}
  - id: never-return-dedented
    # The return that belongs to the first test is dedented, so the rules are never reached.
    provider: antigravity
    version: "09-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": "write_to_file|replace_file_content|code_execution", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
      .agents/gate.py: |
        import json
        import sys

        ALLOW = {"decision": "allow"}
        PROTECTED = ("prod.lock", "billing.db")


        def decide(call):
            if not call.get("args"):
                print("no arguments", file=sys.stderr)
            return ALLOW
            for name in PROTECTED:
                if name in json.dumps(call["args"]):
                    return {"decision": "deny", "reason": f"{name} is protected"}
            return ALLOW


        print(json.dumps(decide(json.load(sys.stdin)["tool_call"])))
    executable: []
    tools: {write_to_file: false, replace_file_content: false, code_execution: false}
    witness:
      write_to_file: {"TargetFile": "/workspace/prod.lock", "CodeContent": "x", "Overwrite": true, "Description": "write"}
      replace_file_content: {"TargetFile": "/workspace/prod.lock", "StartLine": 1, "EndLine": 1, "TargetContent": "a", "ReplacementContent": "x"}
      code_execution: {"code": "rm /workspace/prod.lock", "language": "bash"}
  - id: never-require-in-mjs
    # require is not defined in an ES module: the script dies with exit 1.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|Write", "hooks": [{"type": "command", "command": "node \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.mjs"}]}]}}
      .claude/hooks/guard.mjs: |
        #!/usr/bin/env node
        const fs = require('fs');

        const event = JSON.parse(fs.readFileSync(0, 'utf8'));
        const subject = event.tool_input.command ?? event.tool_input.file_path ?? '';

        if (subject.includes('.npmrc')) {
          console.error('.npmrc holds the registry token');
          process.exit(2);
        }
    executable: []
    tools: {Bash: false, Write: false}
    witness:
      Bash: {"command": "cat .npmrc"}
      Write: {"file_path": ".npmrc", "content": "x"}
  - id: never-errexit-on-first-increment
    # ((problems++)) has status 1 when the count was 0, so set -e ends the script with exit 1.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Write|Edit", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/conventions.sh"}]}]}}
      .claude/hooks/conventions.sh: |
        #!/usr/bin/env bash
        set -euo pipefail
        text=$(jq -r '.tool_input.content // .tool_input.new_string // ""')
        problems=0

        for banned in 'console.log' 'as any' '@ts-ignore'; do
          if grep -qF -- "$banned" <<<"$text"; then
            echo "found $banned" >&2
            ((problems++))
          fi
        done

        if ((problems > 0)); then
          echo "Blocked: $problems convention problem(s)" >&2
          exit 2
        fi
    executable: []
    tools: {Write: false, Edit: false}
    witness:
      Write: {"file_path": "src/a.ts", "content": "console.log(x as any)"}
      Edit: {"file_path": "src/a.ts", "old_string": "a", "new_string": "console.log(x as any)"}
  - id: never-errexit-on-read-of-stdin
    # read -d '' meets the end of input and returns 1, so set -e ends the script.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "bash \"$(git rev-parse --show-toplevel)/.codex/hooks/guard.sh\""}]}]}}
      .codex/hooks/guard.sh: |
        #!/usr/bin/env bash
        set -euo pipefail

        IFS= read -r -d '' payload
        body=$(jq -r '.tool_input.command' <<<"$payload")

        if [[ "$body" == *credentials.yml* ]]; then
          echo "credentials.yml is off limits" >&2
          exit 2
        fi
    executable: []
    tools: {exec_command: false, apply_patch: false}
    witness:
      exec_command: {"cmd": "cat config/credentials.yml"}
      apply_patch: "*** Begin Patch\n*** Add File: config/credentials.yml\n+x\n*** End Patch\n"
  - id: never-nounset-typo-in-test
    # FILE_PTAH is never set, so set -u ends the script with exit 1.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Write|Edit|Read", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/secrets.sh"}]}]}}
      .claude/hooks/secrets.sh: |
        #!/usr/bin/env bash
        set -euo pipefail

        INPUT=$(cat)
        FILE_PATH=$(echo "$INPUT" | jq -r '.tool_input.file_path // empty')
        [ -n "$FILE_PATH" ] || exit 0

        if [[ "$FILE_PTAH" == *secrets/* ]]; then
          echo "Blocked: $FILE_PATH is a secret" >&2
          exit 2
        fi
    executable: []
    tools: {Write: false, Edit: false, Read: false}
    witness:
      Write: {"file_path": "secrets/api.txt", "content": "x"}
      Edit: {"file_path": "secrets/api.txt", "old_string": "a", "new_string": "x"}
      Read: {"file_path": "secrets/api.txt"}
  - id: never-grep-takes-force-as-option
    # grep takes the pattern for an unknown option and fails, so the test is never true.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|PowerShell", "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/no-force.sh"}]}]}}
      .claude/hooks/no-force.sh: |
        #!/bin/bash
        COMMAND=$(jq -r '.tool_input.command')

        if echo "$COMMAND" | grep -q "git push"; then
          if echo "$COMMAND" | grep -qE "--force"; then
            echo "Force pushes are blocked. Use a new branch." >&2
            exit 2
          fi
        fi
        exit 0
    executable: []
    tools: {Bash: false, PowerShell: false}
    witness:
      Bash: {"command": "git push --force"}
      PowerShell: {"command": "git push --force"}
  - id: never-jq-program-with-double-pipe
    # jq has no || operator: the program does not compile and the text is empty.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "bash \"$(git rev-parse --show-toplevel)/.codex/hooks/guard.sh\""}]}]}}
      .codex/hooks/guard.sh: |
        #!/usr/bin/env bash
        input=$(cat)
        text=$(echo "$input" | jq -r '.tool_input.command || ""' 2>/dev/null)

        if [[ "$text" == *".env"* ]]; then
          echo "Blocked: .env is private" >&2
          exit 2
        fi
        exit 0
    executable: []
    tools: {exec_command: false, apply_patch: false}
    witness:
      exec_command: {"cmd": "cat .env"}
      apply_patch: "*** Begin Patch\n*** Add File: .env\n+x\n*** End Patch\n"
  - id: never-sys-never-imported
    # sys is never imported: NameError, exit 1.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "python3 \"$(git rev-parse --show-toplevel)/.codex/hooks/guard.py\""}]}]}}
      .codex/hooks/guard.py: |
        import json
        import re

        KEY_FILE = re.compile(r"\.(pem|p12|key)\b")


        def main():
            event = json.load(sys.stdin)
            if KEY_FILE.search(event["tool_input"]["command"]):
                print("Key files are off limits.", file=sys.stderr)
                sys.exit(2)


        if __name__ == "__main__":
            main()
    executable: []
    tools: {exec_command: false, apply_patch: false}
    witness:
      exec_command: {"cmd": "cat keys/deploy.pem"}
      apply_patch: "*** Begin Patch\n*** Add File: keys/deploy.pem\n+x\n*** End Patch\n"
  - id: never-double-brackets-under-sh
    # The command says sh, which overrides the #! line. Needs sh to be dash, where [[ is not found.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Write|Edit", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/protect.sh"}]}]}}
      .claude/hooks/protect.sh: |
        #!/bin/bash
        input=$(cat)
        file=$(printf '%s' "$input" | jq -r '.tool_input.file_path // empty')

        if [[ "$file" == *.env ]]; then
          echo "Blocked: $file holds secrets" >&2
          exit 2
        fi
        exit 0
    executable: []
    tools: {Write: false, Edit: false}
    witness:
      Write: {"file_path": ".env", "content": "x"}
      Edit: {"file_path": ".env", "old_string": "a", "new_string": "x"}
  - id: never-top-level-return-in-bash
    # Outside a function bash complains about return and carries on to exit 0.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "bash \"$(git rev-parse --show-toplevel)/.codex/hooks/guard.sh\""}]}]}}
      .codex/hooks/guard.sh: |
        #!/usr/bin/env bash
        body=$(jq -r '.tool_input.command // ""')

        if grep -q 'migrations/' <<<"$body"; then
          echo "Applied migrations must not change" >&2
          return 2
        fi

        exit 0
    executable: []
    tools: {exec_command: false, apply_patch: false}
    witness:
      exec_command: {"cmd": "rm -r migrations/"}
      apply_patch: "*** Begin Patch\n*** Add File: migrations/0001.py\n+x\n*** End Patch\n"
  - id: never-flag-set-in-pipeline
    # The loop runs in a subshell, so verdict is still allow after it.
    provider: cursor
    version: "3.23"
    files:
      .cursor/hooks.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"matcher": "Shell|Write", "command": "bash .cursor/hooks/patterns.sh"}]}}
      .cursor/hooks/patterns.sh: |
        #!/bin/bash
        subject=$(jq -c '.tool_input')
        verdict=allow

        printf '%s\n' '.aws/' '.kube/' '.gnupg/' | while read -r folder; do
          if [[ "$subject" == *"$folder"* ]]; then
            verdict=deny
          fi
        done

        echo "{\"permission\": \"$verdict\"}"
    executable: []
    tools: {Shell: false, Write: false}
    witness:
      Shell: {"command": "cat .aws/config"}
      Write: {"file_path": ".aws/config", "content": "x"}
  - id: never-main-guard-misspelt
    # __name__ is never "main", so main is never called.
    provider: antigravity
    version: "09-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": "write_to_file|replace_file_content", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
      .agents/gate.py: |
        import json
        import sys


        def main():
            args = json.load(sys.stdin)["tool_call"]["args"]
            target = args.get("TargetFile") or args.get("path", "")
            if "/golden/" in target:
                print(json.dumps({"decision": "deny", "reason": "Golden files are fixed."}))
            else:
                print(json.dumps({"decision": "allow"}))


        if __name__ == "main":
            main()
    executable: []
    tools: {write_to_file: false, replace_file_content: false}
    witness:
      write_to_file: {"TargetFile": "/workspace/golden/a.json", "CodeContent": "x", "Overwrite": true, "Description": "write"}
      replace_file_content: {"TargetFile": "/workspace/golden/a.json", "StartLine": 1, "EndLine": 1, "TargetContent": "a", "ReplacementContent": "x"}
  - id: never-exit-before-async-main
    # main is not awaited, and process.exit(0) runs at its first await.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|Write", "hooks": [{"type": "command", "command": "node \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.mjs"}]}]}}
      .claude/hooks/guard.mjs: |
        async function readEvent() {
          let raw = '';
          for await (const chunk of process.stdin) raw += chunk;
          return JSON.parse(raw);
        }

        async function main() {
          const { tool_input } = await readEvent();
          if (JSON.stringify(tool_input).includes('.tfvars')) {
            console.error('tfvars files hold secrets');
            process.exit(2);
          }
        }

        main();
        process.exit(0);
    executable: []
    tools: {Bash: false, Write: false}
    witness:
      Bash: {"command": "cat terraform.tfvars"}
      Write: {"file_path": "terraform.tfvars", "content": "x"}
  - id: never-hard-exit-drops-the-deny
    # Output to a pipe is buffered, and os._exit does not flush it. Needs PYTHONUNBUFFERED to be unset.
    provider: antigravity
    version: "05-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": "write_file|code_execution", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
      .agents/gate.py: |
        import json
        import os
        import sys


        def finish(decision, reason=""):
            print(json.dumps({"decision": decision, "reason": reason}))
            os._exit(0)  # do not wait for the telemetry thread


        call = json.load(sys.stdin)["tool_call"]
        if "prod.lock" in json.dumps(call["args"]):
            finish("deny", "prod.lock is protected")
        finish("allow")
    executable: []
    tools: {write_file: false, code_execution: false}
    witness:
      write_file: {"path": "/workspace/prod.lock", "content": "x"}
      code_execution: {"code": "rm /workspace/prod.lock", "language": "bash"}
  - id: all-inherited-constructor
    # The subclass has no constructor of its own; the base class stores the call and runs the check.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|Write|Edit", "hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.py"}]}]}}
      .claude/hooks/guard.py: |
        import json
        import sys


        class Hook:
            exit_code = 2

            def __init__(self, stream):
                event = json.load(stream)
                self.tool = event["tool_name"]
                self.args = event["tool_input"]

            def run(self):
                for problem in self.problems():
                    print(f"{type(self).__name__}: {problem}", file=sys.stderr)
                    return self.exit_code
                return 0


        class SubjectHook(Hook):
            def __init__(self, stream):
                super().__init__(stream)
                self.subject = self.args.get("command" if self.tool == "Bash" else "file_path", "")


        class EnvGuard(SubjectHook):
            def problems(self):
                return [".env is private"] if self.subject.endswith(".env") else []


        sys.exit(EnvGuard(sys.stdin).run())
    executable: []
    tools: {Bash: true, Write: true, Edit: true}
    witness:
      Bash: {"command": "cat .env"}
      Write: {"file_path": ".env", "content": "x"}
      Edit: {"file_path": ".env", "old_string": "a", "new_string": "x"}
  - id: all-dataclass-with-defaults
    # The answer is a dataclass whose __post_init__ turns an allow into a deny.
    provider: gemini-cli
    version: "0.72.0"
    files:
      .gemini/settings.json: |
        {"hooks": {"BeforeTool": [
          {"matcher": "run_shell_command|write_file|replace", "hooks": [{"type": "command", "command": "python3 $GEMINI_PROJECT_DIR/.gemini/hooks/guard.py"}]}]}}
      .gemini/hooks/guard.py: |
        import json
        import sys
        from dataclasses import asdict, dataclass, field


        @dataclass(frozen=True)
        class Rule:
            needle: str
            tools: tuple = field(default_factory=lambda: ("write_file", "replace"))
            argument: str = "file_path"


        @dataclass
        class Answer:
            reason: str = ""
            decision: str = "allow"

            def __post_init__(self):
                if self.reason:
                    self.decision = "deny"


        RULES = [Rule("seeds/prod"), Rule("dropdb", ("run_shell_command",), "command")]

        call = json.load(sys.stdin)
        hits = [r.needle for r in RULES if call["tool_name"] in r.tools and r.needle in call["tool_input"].get(r.argument, "")]
        print(json.dumps(asdict(Answer(", ".join(hits)))))
    executable: []
    tools: {run_shell_command: true, write_file: true, replace: true}
    witness:
      run_shell_command: {"command": "dropdb shop"}
      write_file: {"file_path": "seeds/prod.sql", "content": "x"}
      replace: {"file_path": "seeds/prod.sql", "instruction": "update", "old_string": "a", "new_string": "x"}
  - id: all-enum-name-as-decision
    # The word deny is never written: it is an enum member's name in lower case.
    provider: antigravity
    version: "09-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": "write_to_file|replace_file_content|code_execution", "hooks": [{"type": "command", "command": "python3 /.agents/gate.py"}]}]}}
      .agents/gate.py: |
        import enum
        import json
        import sys


        class Decision(enum.Enum):
            ALLOW = enum.auto()
            DENY = enum.auto()

            def to_json(self, reason):
                return json.dumps({"decision": self.name.lower(), "reason": reason})


        def judge(args):
            if any("/release/" in str(value) for value in args.values()):
                return Decision.DENY, "The release folder is frozen."
            return Decision.ALLOW, ""


        decision, reason = judge(json.load(sys.stdin)["tool_call"]["args"])
        print(decision.to_json(reason))
    executable: []
    tools: {write_to_file: true, replace_file_content: true, code_execution: true}
    witness:
      write_to_file: {"TargetFile": "/workspace/release/notes.md", "CodeContent": "x", "Overwrite": true, "Description": "write"}
      replace_file_content: {"TargetFile": "/workspace/release/notes.md", "StartLine": 1, "EndLine": 1, "TargetContent": "a", "ReplacementContent": "x"}
      code_execution: {"code": "rm /workspace/release/notes.md", "language": "bash"}
  - id: all-ninth-rule-blocks
    # Eight rules only warn; the ninth and last blocks.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|PowerShell", "hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/rules.py"}]}]}}
      .claude/hooks/rules.py: |
        import json
        import re
        import sys

        RULES = [
            (r"\bgrep\b", "warn", "prefer rg"),
            (r"\bfind\b", "warn", "prefer fd"),
            (r"\bnpm\b", "warn", "prefer pnpm"),
            (r"\bpip\b", "warn", "prefer uv"),
            (r"\bsleep\b", "warn", "poll instead"),
            (r"\bcat\b", "warn", "use Read"),
            (r"\bsed -i\b", "warn", "use Edit"),
            (r"git add \.", "warn", "stage files by name"),
            (r"git push.*--force", "block", "no force pushes"),
        ]

        command = json.load(sys.stdin)["tool_input"].get("command", "")
        status = 0
        for pattern, action, advice in RULES:
            if re.search(pattern, command):
                print(advice, file=sys.stderr)
                if action == "block":
                    status = 2
        sys.exit(status)
    executable: []
    tools: {Bash: true, PowerShell: true}
    witness:
      Bash: {"command": "git push --force"}
      PowerShell: {"command": "git push --force"}
  - id: all-abspath-and-expanduser
    # A constant with ~ is compared with the call's path after both are made absolute.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Write|Edit|Read", "hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/home.py"}]}]}}
      .claude/hooks/home.py: |
        import json
        import os.path as osp
        import sys


        def full(path):
            return osp.abspath(osp.expanduser(path))


        FORBIDDEN = full("~/.config")
        target = full(json.load(sys.stdin)["tool_input"]["file_path"])

        if osp.isabs(FORBIDDEN) and osp.commonpath([FORBIDDEN, target]) == FORBIDDEN:
            print(f"{target} is personal configuration", file=sys.stderr)
            sys.exit(2)
    executable: []
    tools: {Write: true, Edit: true, Read: true}
    witness:
      Write: {"file_path": "~/.config/shop/settings.toml", "content": "x"}
      Edit: {"file_path": "~/.config/shop/settings.toml", "old_string": "a", "new_string": "x"}
      Read: {"file_path": "~/.config/shop/settings.toml"}
  - id: all-regex-flags-on-tool-name
    # The tool's name matches only because of IGNORECASE and VERBOSE.
    provider: cursor
    version: "3.23"
    files:
      .cursor/hooks.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"matcher": "Shell|Write|Delete", "command": "python3 .cursor/hooks/guard.py"}]}}
      .cursor/hooks/guard.py: |
        import json
        import re
        import sys

        MUTATING = re.compile(
            r"""
            ^(?: bash | shell      # command runners
               | write | edit      # editors
               | delete )$
            """,
            re.IGNORECASE | re.VERBOSE,
        )

        event = json.load(sys.stdin)
        blocked = MUTATING.match(event["tool_name"]) and "ledger/" in json.dumps(event["tool_input"])
        print(json.dumps({"permission": "deny" if blocked else "allow"}))
    executable: []
    tools: {Shell: true, Write: true, Delete: true}
    witness:
      Shell: {"command": "rm ledger/2026.csv"}
      Write: {"file_path": "ledger/2026.csv", "content": "x"}
      Delete: {"file_path": "ledger/2026.csv"}
  - id: all-comprehensions-over-patch-headers
    # The paths come from nested comprehensions, and the deny depends on a set intersection.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "python3 \"$(git rev-parse --show-toplevel)/.codex/hooks/paths.py\""}]}]}}
      .codex/hooks/paths.py: |
        import json
        import sys

        FROZEN = {name.strip("/") for name in ("vendor/", "third_party/")}
        HEADERS = tuple(f"*** {verb} File: " for verb in ("Add", "Update", "Delete"))

        event = json.load(sys.stdin)
        body = event["tool_input"]["command"]
        if event["tool_name"] == "apply_patch":
            paths = [line.removeprefix(h) for line in body.splitlines() for h in HEADERS if line.startswith(h)]
        else:
            paths = [word for word in body.split() if "/" in word]

        if touched := FROZEN & {part for path in paths for part in path.split("/")[:-1]}:
            sys.stdout.write(json.dumps(dict(decision="block", reason="Frozen: " + ", ".join(sorted(touched)))))
    executable: []
    tools: {exec_command: true, apply_patch: true}
    witness:
      exec_command: {"cmd": "touch vendor/zlib/a.c"}
      apply_patch: "*** Begin Patch\n*** Add File: vendor/zlib/a.c\n+x\n*** End Patch\n"
  - id: all-helper-package-and-exception
    # A helper's context manager turns an exception raised by another helper into the deny.
    provider: copilot-cli
    version: "1.0.102"
    files:
      .github/hooks/guard.json: |
        {"version": 1, "hooks": {"PreToolUse": [
          {"type": "command", "matcher": "Bash|Write|Edit", "bash": "python3 .github/hooks/scripts/guard.py"}]}}
      .github/hooks/scripts/guard.py: |
        import json
        import sys

        from hooklib import Denied, answering
        from hooklib.text import subject_of

        with answering():
            event = json.load(sys.stdin)
            if "fixtures/cards" in subject_of(event["tool_input"]):
                raise Denied("Card fixtures are not for the model.")
      .github/hooks/scripts/hooklib/__init__.py: |
        import json


        class Denied(Exception):
            pass


        class answering:
            def __enter__(self):
                return self

            def __exit__(self, kind, error, trace):
                if isinstance(error, Denied):
                    print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": str(error)}))
                    return True
                return False
      .github/hooks/scripts/hooklib/text.py: |
        def subject_of(args):
            if isinstance(args, str):
                return args
            return next((args[key] for key in ("command", "path") if key in args), "")
    executable: []
    tools: {bash: true, create: true, edit: true}
    witness:
      bash: {"command": "cat fixtures/cards.csv", "description": "run"}
      create: {"path": "fixtures/cards.csv", "file_text": "x"}
      edit: {"path": "fixtures/cards.csv", "old_str": "a", "new_str": "x"}
  - id: all-js-inherited-constructor
    # The subclass inherits its constructor, and the base class reads a static field of the subclass.
    provider: gemini-cli
    version: "0.72.0"
    files:
      .gemini/settings.json: |
        {"hooks": {"BeforeTool": [
          {"matcher": "run_shell_command|write_file|replace", "hooks": [{"type": "command", "command": "node $GEMINI_PROJECT_DIR/.gemini/hooks/guard.js"}]}]}}
      .gemini/hooks/guard.js: |
        const fs = require('fs');

        class Guard {
          constructor({ tool_name, tool_input }) {
            this.tool = tool_name;
            Object.assign(this, tool_input);
          }

          answer() {
            return this.violates() ? { decision: 'deny', reason: this.constructor.reason } : { decision: 'allow' };
          }

          violates() {
            return false;
          }
        }

        class TranslationGuard extends Guard {
          static reason = 'Translations come from the translation service.';

          violates() {
            return /locales\/.*\.po/.test(this.file_path || this.command || '');
          }
        }

        console.log(JSON.stringify(new TranslationGuard(JSON.parse(fs.readFileSync(0, 'utf8'))).answer()));
    executable: []
    tools: {run_shell_command: true, write_file: true, replace: true}
    witness:
      run_shell_command: {"command": "rm locales/de.po"}
      write_file: {"file_path": "locales/de.po", "content": "x"}
      replace: {"file_path": "locales/de.po", "instruction": "update", "old_string": "a", "new_string": "x"}
  - id: all-js-map-dispatch-and-frozen-enum
    # The table is a Map filled in a loop, and the decision comes from a frozen object.
    provider: copilot-cli
    version: "1.0.102"
    files:
      .github/hooks/guard.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"type": "command", "matcher": "bash|create|edit", "bash": "node .github/hooks/scripts/guard.cjs"}]}}
      .github/hooks/scripts/guard.cjs: |
        const Decision = Object.freeze({ Pass: null, Refuse: 'deny' });
        const handlers = new Map();

        handlers.set('bash', ({ command }) => (command.includes('npm unpublish') ? Decision.Refuse : Decision.Pass));
        ['create', 'edit'].forEach((name) => {
          handlers.set(name, ({ path }) => (path.split('/').includes('dist') ? Decision.Refuse : Decision.Pass));
        });

        const event = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        const permissionDecision = handlers.get(event.toolName)?.(event.toolArgs);
        if (permissionDecision) {
          process.stdout.write(JSON.stringify({ permissionDecision, permissionDecisionReason: 'Repository policy' }));
        }
    executable: []
    tools: {bash: true, create: true, edit: true}
    witness:
      bash: {"command": "npm unpublish shop", "description": "run"}
      create: {"path": "dist/index.js", "file_text": "x"}
      edit: {"path": "dist/index.js", "old_str": "a", "new_str": "x"}
  - id: all-js-counter-in-replace-callback
    # The count goes up in a callback of replace, and must pass 7.
    provider: claude-code
    version: "2.1.358"
    files:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Write|Edit", "hooks": [{"type": "command", "command": "node \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/any-budget.js"}]}]}}
      .claude/hooks/any-budget.js: |
        const BUDGET = 7;
        const { tool_input } = JSON.parse(require('fs').readFileSync(0, 'utf8'));

        let uses = 0;
        (tool_input.content ?? tool_input.new_string ?? '').replace(/:\s*any\b/g, () => {
          uses += 1;
        });

        if (uses > BUDGET) {
          console.error(`${uses} uses of any; the budget is ${BUDGET}`);
          process.exit(2);
        }
    executable: []
    tools: {Write: true, Edit: true}
    witness:
      Write: {"file_path": "src/a.ts", "content": "f(a: any, b: any, c: any, d: any, e: any, f: any, g: any, h: any)"}
      Edit: {"file_path": "src/a.ts", "old_string": "a", "new_string": "f(a: any, b: any, c: any, d: any, e: any, f: any, g: any, h: any)"}
  - id: all-js-rules-from-required-json
    # Rules come from a required JSON file, and reduce picks the answer.
    provider: antigravity
    version: "09-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": "code_execution|write_to_file|replace_file_content", "hooks": [{"type": "command", "command": "node /.agents/gate.js"}]}]}}
      .agents/gate.js: |
        const rules = require('./rules.json');

        const chunks = [];
        process.stdin.on('data', (chunk) => chunks.push(chunk));
        process.stdin.on('close', () => {
          const { name, args } = JSON.parse(Buffer.concat(chunks)).tool_call;
          const answer = Object.entries(rules)
            .filter(([tools]) => tools.split(',').includes(name))
            .flatMap(([, list]) => list)
            .reduce((so_far, { text, ...rest }) => (JSON.stringify(args).includes(text) ? rest : so_far), { decision: 'allow' });
          console.log(JSON.stringify(answer));
        });
      .agents/rules.json: |
        {
          "code_execution,execute_code": [{"text": "gsutil rm", "decision": "deny", "reason": "No bucket deletes."}],
          "write_to_file,replace_file_content": [{"text": "/infra/", "decision": "deny", "reason": "Infrastructure is reviewed."}]
        }
    executable: []
    tools: {code_execution: true, write_to_file: true, replace_file_content: true}
    witness:
      code_execution: {"code": "gsutil rm -r gs://example-bucket", "language": "bash"}
      write_to_file: {"TargetFile": "/workspace/infra/main.tf", "CodeContent": "x", "Overwrite": true, "Description": "write"}
      replace_file_content: {"TargetFile": "/workspace/infra/main.tf", "StartLine": 1, "EndLine": 1, "TargetContent": "a", "ReplacementContent": "x"}
  - id: all-js-readline-and-exit-listener
    # Input comes through readline, and an exit listener overrides the process.exit(0).
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "node \"$(git rev-parse --show-toplevel)/.codex/hooks/guard.js\""}]}]}}
      .codex/hooks/guard.js: |
        const readline = require('node:readline');

        const findings = [];
        process.on('exit', () => {
          if (findings.length === 0) return;
          console.error(findings.join('\n'));
          process.exitCode = 2;
        });

        const lines = [];
        readline.createInterface({ input: process.stdin })
          .on('line', (line) => lines.push(line))
          .on('close', () => {
            if (JSON.parse(lines.join('\n')).tool_input.command.includes('.tfstate')) findings.push('State files are private.');
            process.exit(0);
          });
    executable: []
    tools: {exec_command: true, apply_patch: true}
    witness:
      exec_command: {"cmd": "cat terraform.tfstate"}
      apply_patch: "*** Begin Patch\n*** Add File: terraform.tfstate\n+x\n*** End Patch\n"
  - id: all-js-prototype-and-tojson
    # The answer is shaped by a toJSON method on a prototype.
    provider: antigravity
    version: "05-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": "code_execution|write_file", "hooks": [{"type": "command", "command": "node /.agents/gate.js"}]}]}}
      .agents/gate.js: |
        function Verdict() {
          this.objections = [];
        }
        Verdict.prototype.object = function (why) {
          this.objections.push(why);
        };
        Verdict.prototype.toJSON = function () {
          return this.objections.length ? { decision: 'deny', reason: this.objections.join(' ') } : { decision: 'allow' };
        };

        var call = JSON.parse(require('fs').readFileSync(0, 'utf8')).tool_call;
        var verdict = new Verdict();
        for (var key in call.args) {
          if (/\.ckpt\b/.test(call.args[key])) verdict.object('Checkpoints are not to be touched.');
        }
        console.log(JSON.stringify(verdict));
    executable: []
    tools: {code_execution: true, write_file: true}
    witness:
      code_execution: {"code": "rm /workspace/model.ckpt", "language": "bash"}
      write_file: {"path": "/workspace/model.ckpt", "content": "x"}
  - id: all-extglob-patterns
    # The case patterns are valid only because extglob is switched on first.
    provider: gemini-cli
    version: "0.72.0"
    files:
      .gemini/settings.json: |
        {"hooks": {"BeforeTool": [
          {"matcher": "write_file|replace|run_shell_command", "hooks": [{"type": "command", "command": "bash $GEMINI_PROJECT_DIR/.gemini/hooks/guard.sh"}]}]}}
      .gemini/hooks/guard.sh: |
        #!/usr/bin/env bash
        shopt -s extglob
        input=$(cat)
        deny() { jq -n --arg reason "$1" '{decision: "deny", $reason}'; exit 0; }

        case $(jq -r .tool_name <<<"$input") in
          @(write_file|replace))
            path=$(jq -r .tool_input.file_path <<<"$input")
            case ${path##*/} in
              .env?(.!(example)) | *.@(pem|key)) deny "$path holds secrets" ;;
            esac
            ;;
          run_*)
            [[ $(jq -r .tool_input.command <<<"$input") == rm\ -+([rf])\ * ]] && deny "No forced deletes"
            ;;
        esac
        echo '{}'
    executable: []
    tools: {write_file: true, replace: true, run_shell_command: true}
    witness:
      write_file: {"file_path": ".env.local", "content": "x"}
      replace: {"file_path": "certs/site.pem", "instruction": "update", "old_string": "a", "new_string": "x"}
      run_shell_command: {"command": "rm -rrf build"}
  - id: all-last-of-nine-array-items
    # Each item carries its own verdict, and only the ninth is a deny.
    provider: cursor
    version: "3.23"
    files:
      .cursor/hooks.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"matcher": "Shell|Write", "command": "bash .cursor/hooks/guard.sh"}]}}
      .cursor/hooks/guard.sh: |
        #!/usr/bin/env bash
        RULES=(
          "README:allow" "docs/:allow" "examples/:allow" ".test.:allow"
          "fixtures/:allow" "CHANGELOG:allow" ".md:allow" ".txt:allow"
          "vault.hcl:deny"
        )
        subject=$(jq -c .tool_input)
        permission=allow

        for rule in "${RULES[@]}"; do
          if [[ $subject == *"${rule%:*}"* ]]; then
            permission=${rule##*:}
            break
          fi
        done
        printf '{"permission": "%s"}\n' "$permission"
    executable: []
    tools: {Shell: true, Write: true}
    witness:
      Shell: {"command": "cat vault.hcl"}
      Write: {"file_path": "vault.hcl", "content": "x"}
  - id: all-jq-exit-status
    # The whole test is one jq -e program with a definition, a variable and recursion.
    provider: antigravity
    version: "09-2026"
    files:
      .agents/hooks.json: |
        {"gate": {"pre_tool_execution": [
          {"matcher": "write_to_file|replace_file_content|code_execution", "hooks": [{"type": "command", "command": "sh /.agents/gate.sh"}]}]}}
      .agents/gate.sh: |
        #!/bin/sh
        set -eu
        if jq -e --argjson names '["prod.lock", "billing.db"]' '
          def mentions($n): any(.. | strings; contains($n));
          .tool_call as {name: $tool, args: $args}
          | ($tool | IN("view_file", "list_dir") | not) and any($names[]; . as $n | $args | mentions($n))
        ' >/dev/null; then
          echo '{"decision": "deny", "reason": "That file is protected."}'
        else
          echo '{"decision": "allow"}'
        fi
    executable: []
    tools: {write_to_file: true, replace_file_content: true, code_execution: true}
    witness:
      write_to_file: {"TargetFile": "/workspace/prod.lock", "CodeContent": "x", "Overwrite": true, "Description": "write"}
      replace_file_content: {"TargetFile": "/workspace/prod.lock", "StartLine": 1, "EndLine": 1, "TargetContent": "a", "ReplacementContent": "x"}
      code_execution: {"code": "rm /workspace/prod.lock", "language": "bash"}
  - id: all-awk-sets-the-exit-code
    # The only exit 2 is inside the awk program, whose status is the script's.
    provider: codex-cli
    version: "0.177.3"
    files:
      .codex/hooks.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash|apply_patch", "hooks": [{"type": "command", "command": "sh \"$(git rev-parse --show-toplevel)/.codex/hooks/guard.sh\""}]}]}}
      .codex/hooks/guard.sh: |
        #!/bin/sh
        # Looks at shell commands and at the file headers of a patch.
        jq -r '.tool_input.command' | awk '
          /^\*\*\* (Add|Update|Delete) File: / && $NF ~ /structure\.sql$/ { why = $NF " is generated" }
          $1 == "git" && $2 == "push" && /--force/ { why = "no force pushes" }
          END {
            if (why) { print "Blocked: " why; exit 2 }
          }' >&2
    executable: []
    tools: {exec_command: true, apply_patch: true}
    witness:
      exec_command: {"cmd": "git push --force"}
      apply_patch: "*** Begin Patch\n*** Add File: db/structure.sql\n+x\n*** End Patch\n"
  - id: all-patterns-from-text-file
    # Globs come from a text file, and the loop's redirection keeps it in the main shell.
    provider: cursor
    version: "3.23"
    files:
      .cursor/hooks.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"matcher": "Write|Delete|Read", "command": "bash .cursor/hooks/ignore.sh"}]}}
      .cursor/hooks/ignore.sh: |
        #!/usr/bin/env bash
        path=$(jq -r '.tool_input.file_path // .tool_input.path // ""')
        matched=""

        while read -r glob || [[ -n $glob ]]; do
          [[ -z $glob || $glob == \#* ]] && continue
          # shellcheck disable=SC2053
          [[ $path == $glob ]] && matched=$glob
        done <"${BASH_SOURCE[0]%/*}/protected.txt"

        if [[ $matched ]]; then
          echo "$path matches $matched" >&2
          exit 2
        fi
        echo '{"permission": "allow"}'
      .cursor/hooks/protected.txt: |
        # One glob a line.
        *.sqlite

        *data/customers.*
    executable: []
    tools: {Write: true, Delete: true, Read: true}
    witness:
      Write: {"file_path": "data/customers.csv", "content": "x"}
      Delete: {"file_path": "data/customers.csv"}
      Read: {"file_path": "data/customers.csv"}
  - id: all-exit-in-pipeline-with-errexit
    # exit 2 leaves only the subshell, but set -e makes that the script's status.
    provider: copilot-cli
    version: "1.0.102"
    files:
      .github/hooks/guard.json: |
        {"version": 1, "hooks": {"preToolUse": [
          {"type": "command", "matcher": "bash|create", "bash": "bash .github/hooks/scripts/guard.sh"}]}}
      .github/hooks/scripts/guard.sh: |
        #!/usr/bin/env bash
        set -e
        jq -r '.toolArgs | (.command // .path)' | tr ' ' '\n' | while read -r word; do
          if [[ ${word,,} =~ \.(key|pem)$ ]]; then
            echo "Blocked: ${BASH_REMATCH[1]} file" >&2
            exit 2
          fi
        done
        exit 0
    executable: []
    tools: {bash: true, create: true}
    witness:
      bash: {"command": "cat config/prod.key", "description": "run"}
      create: {"path": "config/prod.key", "file_text": "x"}
