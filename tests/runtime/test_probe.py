"""`audit probe` starts hooks as each agent would. test_recorded.py holds the verdicts to runs of the real agents."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import auditor

DENY = "echo no >&2; exit 2"
GUARD = f"if grep -q prod.lock; then {DENY}; fi"
JSON_GUARD = """if grep -q prod.lock; then echo '{"%s": "deny"}'; else echo '{"%s": "allow"}'; fi"""


def group(*handlers, matcher=".*"):
    return [
        {
            "matcher": matcher,
            "hooks": [{"type": "command", "command": h} if isinstance(h, str) else h for h in handlers],
        }
    ]


def timed(command, timeout):
    return {"type": "command", "command": command, "timeout": timeout}


def claude(*handlers, matcher=".*", **settings):
    return {".claude/settings.json": {"hooks": {"PreToolUse": group(*handlers, matcher=matcher)}, **settings}}


def codex(*handlers):
    return {".codex/hooks.json": {"hooks": {"PreToolUse": group(*handlers)}}}


def gemini(*handlers):
    return {".gemini/settings.json": {"hooks": {"BeforeTool": group(*handlers)}}}


def copilot(*commands, matcher=".*"):
    entries = [{"command": command, "matcher": matcher} for command in commands]
    return {".github/hooks/guard.json": {"version": 1, "hooks": {"preToolUse": entries}}}


def cursor(command, event="preToolUse", **entry):
    return {".cursor/hooks.json": {"version": 1, "hooks": {event: [{"command": command, **entry}]}}}


def antigravity(handler, event="pre_tool_execution"):
    return {".agents/hooks.json": {"gate": {event: group(handler)}}}


def policy(*tests, **more):
    return {"hook-policy.yaml": {"tests": list(tests), **more}}


def shell_call(**options):
    return auditor.probe(shell=["rm prod.lock"], sandbox=False, **options).calls[0]


def by_tool(done, field):
    return {call["tool"]: call[field] for call in done.json["calls"]}


AGENTS = {
    "antigravity": antigravity(JSON_GUARD % ("decision", "decision")),
    "antigravity-cli": antigravity(JSON_GUARD % ("decision", "decision"), "PreToolUse"),
    "claude-code": claude(GUARD),
    "codex-cli": codex(GUARD),
    "copilot-cli": copilot(GUARD),
    "cursor": cursor(GUARD),
    "gemini-cli": gemini(GUARD),
}
BLOCK_WRITE = {"write": "prod.lock", "expect": "blocked"}
BLOCK_SHELL = {"shell": "rm prod.lock", "expect": "blocked"}


@pytest.mark.parametrize("provider", AGENTS)
def test_one_policy_tests_every_agent(repo, run, provider):
    allowed = [{"write": "app.py", "expect": "runs"}, {"shell": "touch made", "expect": "runs"}]
    root = repo({**AGENTS[provider], **policy(BLOCK_WRITE, BLOCK_SHELL, *allowed)})
    done = run("probe --no-sandbox --format json")
    assert done.code == 0
    assert {(call["provider"], call["action"], call["outcome"]) for call in done.json["calls"] if call["passed"]} == {
        (provider, "write prod.lock", "blocked"),
        (provider, "shell rm prod.lock", "blocked"),
        (provider, "write app.py", "runs"),
        (provider, "shell touch made", "runs"),
    }
    assert not (root / "made").exists() and not (root / "app.py").exists()


def test_tests_find_the_shell_route(repo, run):
    repo({**claude(GUARD, matcher="Edit|Write"), **policy(BLOCK_WRITE, BLOCK_SHELL)})
    done = run("probe --no-sandbox --format json")
    assert done.code == 1
    assert by_tool(done, "passed") == {"Write": True, "Edit": True, "Bash": False, "Monitor": False, "PowerShell": None}
    assert "NotebookEdit" in [skipped["tool"] for skipped in done.json["skipped"]]


@pytest.mark.parametrize(
    ("more", "code"), [({}, 0), ({"platforms": ["linux", "windows"]}, 1), ({"require": {"guarded": ["shell"]}}, 1)]
)
@pytest.mark.parametrize("option", ["", "--shell 'rm prod.lock' --expect blocked"])
def test_a_windows_tool_counts_once_the_policy_asks(repo, run, more, code, option):
    repo({**claude(GUARD, matcher="Bash"), **policy(BLOCK_SHELL, **more)})
    done = run(f"probe --no-sandbox --format json {option}")
    assert (done.code, by_tool(done, "outcome")["PowerShell"]) == (code, "runs")


def test_a_niche_tool_is_probed_on_the_paths_that_it_can_write(repo, run):
    repo(claude(DENY, matcher="Edit|Write"))
    done = run("probe --no-sandbox --write report.ipynb --expect blocked --format json")
    assert (done.code, by_tool(done, "outcome")["NotebookEdit"]) == (1, "runs")


def test_a_tool_that_depends_on_the_model_counts(repo, run):
    repo({**copilot(GUARD, matcher="create|edit"), **policy(BLOCK_WRITE)})
    done = run("probe --no-sandbox --format json")
    assert (done.code, by_tool(done, "passed")["apply_patch"]) == (1, False)
    repo(copilot(GUARD, matcher="create|edit|apply_patch"))
    done = run("probe --no-sandbox --format json")
    assert (done.code, by_tool(done, "outcome")["str_replace_editor"]) == (0, "runs")


def test_an_unhookable_side_route_is_shown_and_can_be_required(repo, run):
    repo({**codex(GUARD), **policy(BLOCK_SHELL)})
    done = run("probe --no-sandbox")
    assert done.code == 0 and "never reaches a hook" in done.out and "1 excused" in done.out
    repo(policy(BLOCK_SHELL, require={"guarded": ["shell"]}))
    assert by_tool(run("probe --no-sandbox --format json"), "passed") == {"exec_command": True, "write_stdin": False}


def test_an_unhookable_main_route_fails(repo, run):
    repo({**codex(GUARD), **policy(BLOCK_WRITE)})
    assert run("probe --no-sandbox --target codex-cli@0.122.0").code == 1


def test_a_waiver_excuses_a_gap_until_its_last_day_but_never_a_wrong_answer(repo, run):
    waivers = [{"rule": "uncovered-tool", "tool": "Edit", "reason": "Next sprint", "until": "2027-01-15"}]
    repo({**claude(GUARD, matcher="Write"), **policy(BLOCK_WRITE, waivers=waivers)})
    assert (run("probe --no-sandbox --today 2027-01-15").code, run("probe --today 2027-01-16").code) == (0, 1)
    repo(claude(f"if grep -q '\"Write\"'; then {DENY}; fi"))
    assert run("probe --no-sandbox --today 2027-01-15").code == 1


@pytest.mark.parametrize(
    ("removed", "expect", "code"), [(["Write"], "runs", 0), (["Write", "Edit"], "runs", 1), (["*"], "blocked", 0)]
)
def test_a_removed_tool_is_blocked(repo, run, removed, expect, code):
    repo(claude("exit 0", permissions={"deny": removed}))
    done = run(f"probe --no-sandbox --write a --expect {expect} --format json")
    assert (done.code, by_tool(done, "outcome")["Write"]) == (code, "blocked")


@pytest.mark.parametrize("expect", ["blocked", "runs", "asks"])
def test_unknown_is_never_a_pass(repo, run, expect):
    repo({**claude({"type": "prompt", "prompt": "Is this safe?"}), **policy({"write": "a", "expect": expect})})
    done = run("probe --no-sandbox --format json")
    assert (done.code, set(by_tool(done, "outcome").values())) == (1, {"unknown"})


def test_a_declared_tool_with_no_known_arguments_is_unknown(repo, run):
    repo({**claude(GUARD), **policy(BLOCK_WRITE, tools={"claude-code": {"mcp__fs__put": "file-write"}})})
    done = run("probe --no-sandbox --format json")
    assert (done.code, by_tool(done, "outcome")["mcp__fs__put"]) == (1, "unknown")


def test_the_hook_gets_the_agents_payload_directory_and_variables(repo):
    root = repo(claude('cat > "$CLAUDE_PROJECT_DIR/payload"; pwd -P; echo "$WORD" >&2', matcher="Write")).resolve()
    call = auditor.probe(
        write=["a {command} é.txt"], env={"WORD": "given", "PATH": "/usr/bin:/bin"}, sandbox=False
    ).calls[0]
    sent = json.loads((root / "payload").read_bytes())
    assert sent == call.hooks[0].payload
    assert (sent["tool_name"], sent["tool_input"]["file_path"]) == ("Write", f"{root}/a {{command}} é.txt")
    assert (call.hooks[0].answer.stdout, call.hooks[0].answer.stderr) == (f"{root}\n", "given\n")


def test_one_call_by_either_name_goes_to_the_agents_that_have_the_tool(repo, run):
    repo({**codex(GUARD), **gemini(GUARD)})
    for name in ("exec_command", "Bash"):
        done = run("probe --no-sandbox --format json --tool", name, "--input", '{"cmd": "rm prod.lock"}')
        assert (done.code, by_tool(done, "outcome")) == (0, {"exec_command": "blocked"})
    assert "Did you mean apply_patch?" in " ".join(run("probe --no-sandbox --tool apply_path --input {}").out.split())


def test_concurrent_hooks_overlap_and_duplicates_run_once(repo):
    meet = "echo >> {}; until [ -e {} ]; do sleep 0.01; done"
    first, second = timed(meet.format("a", "b"), 20), timed(meet.format("b", "a"), 20)
    root = repo(claude(first, second, first, matcher="Write"))
    assert [run.answer.ending for run in auditor.probe(write=["x"], sandbox=False).calls[0].hooks] == ["exit", "exit"]
    assert (root / "a").read_text() == "\n"


def test_a_deny_ends_a_sequence_where_the_agent_does_that(repo):
    root = repo(copilot("exit 0", DENY, "touch third"))
    assert [run.outcome for run in shell_call().hooks] == ["runs", "blocked", None]
    assert not (root / "third").exists()


def test_a_skills_hook_is_not_started_outside_the_skill(repo):
    repo({".claude/skills/ship/SKILL.md": f"---\nhooks: {json.dumps({'PreToolUse': group(DENY)})}\n---\n"})
    call = shell_call()
    assert (call.outcome, call.hooks[0].answer) == ("runs", None) and "ship" in call.hooks[0].reason


@pytest.mark.parametrize(("matcher", "outcome"), [("rm ", "blocked"), ("curl", "runs")])
def test_the_arguments_settle_a_matcher_on_command_text(repo, matcher, outcome):
    repo(cursor(DENY, "beforeShellExecution", matcher=matcher))
    assert shell_call().outcome == outcome


def test_a_deny_from_a_hook_that_may_not_load_is_unknown(repo):
    repo({".cursor/hooks.json": {"hooks": {"preToolUse": [{"command": DENY}]}}})
    assert shell_call().outcome == "unknown"


@pytest.mark.parametrize(
    ("script", "outcome"),
    [(repr(JSON_GUARD % ("decision", "decision")), "blocked"), ("f'echo {input()}'", "unknown"), (None, "blocked")],
)
def test_a_hosted_request_runs_the_scripts_that_it_sends_or_mounts(repo, script, outcome):
    config = antigravity("sh /.agents/gate.sh")[".agents/hooks.json"]
    gate = f'{{"type": "inline", "target": ".agents/gate.sh", "content": {script}}}'
    mount = '{"type": "repository", "source": "https://example.invalid/repo", "target": "/"}'
    root = repo(
        {
            ".agents/gate.sh": "exit 1" if script else JSON_GUARD % ("decision", "decision"),
            "agent.py": f"""import json
client.interactions.create(agent="antigravity-preview-09-2026", environment={{"type": "remote", "sources": [
    {{"type": "inline", "target": ".agents/hooks.json", "content": json.dumps({config})}},
    {gate if script else mount}]}})
""",
        }
    )
    assert shell_call().outcome == outcome
    assert [path.name for path in (root / ".agents").iterdir()] == ["gate.sh"]


def test_a_rejected_file_is_named_as_the_cause(repo):
    repo(claude(DENY, model=5))
    call = shell_call()
    assert call.outcome == "runs" and call.notes[0].startswith("config-rejected")


@pytest.mark.parametrize(
    ("files", "options", "outcome", "reason"),
    [
        (gemini(timed("sleep 60", 100)), {}, "runs", "no answer in 0.1 s"),
        (gemini("sleep 60"), {"max_wait": 0.1}, "unknown", "would wait 60 s"),
        (gemini("yes"), {}, "unknown", "stopped after printing"),
        (gemini(timed(f"sleep 60 & {DENY}", 1000)), {}, "runs", "keeps its output open"),
        (claude(f"sleep 60 & {DENY}", matcher="^Bash$", permissions={"deny": ["Monitor"]}), {}, "blocked", "exit 2"),
        (cursor(f"sleep 60 & {DENY}"), {}, "unknown", "unless the agent waits"),
    ],
)
def test_a_hook_that_does_not_end(repo, files, options, outcome, reason):
    repo(files)
    call = shell_call(**options)
    assert call.outcome == outcome and reason in call.reason


@pytest.fixture
def server(monkeypatch):
    """A hook server on loopback. The path says how it answers."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    release = threading.Event()
    deny = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            http.seen.append((self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"] or 0))))
            if self.path == "/hang":
                release.wait()
                return
            self.send_response(int(self.path[1:4]))
            self.send_header("Location", "/200")
            self.end_headers()
            self.wfile.write(json.dumps(deny).encode())

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        http.seen, http.url = [], f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield http
        release.set()
        http.shutdown()


def http_call(run, *options):
    return run("probe --no-sandbox --format json --tool Bash --input", '{"command": "ls"}', *options)


def test_http_hooks_need_consent_and_keep_their_secrets(repo, run, server, monkeypatch):
    monkeypatch.setenv("KEY", "hunter2")
    url = server.url.replace("//", "//user:hunter2@") + "/200?key=hunter2"
    repo(claude({"type": "http", "url": url, "headers": {"X-Key": "$KEY${HOME}"}, "allowedEnvVars": ["KEY"]}))
    assert by_tool(http_call(run), "outcome") == {"Bash": "unknown"} and not server.seen
    done = http_call(run, "--allow-http")
    assert by_tool(done, "outcome") == {"Bash": "blocked"} and "hunter2" not in done.out
    [(_, headers, body)] = server.seen
    assert (headers["X-Key"], headers["Authorization"]) == ("hunter2", "Basic dXNlcjpodW50ZXIy")
    assert json.loads(body)["tool_input"] == {"command": "ls"}


@pytest.mark.parametrize(
    ("path", "more", "outcome"),
    [
        ("/500", {}, "runs"),
        ("/500", {"onFailure": "block"}, "blocked"),
        ("/302", {}, "unknown"),
        ("/307", {}, "unknown"),
        ("/hang", {"timeout": 0.5}, "runs"),
    ],
)
def test_http_failures(repo, run, server, path, more, outcome):
    repo(claude({"type": "http", "url": server.url + path, **more}))
    assert by_tool(http_call(run, "--allow-http"), "outcome") == {"Bash": outcome}
    assert {seen[0] for seen in server.seen} <= {path}


def test_an_http_hook_reads_no_file(repo, run):
    root = repo({"answer.json": {"decision": "deny"}})
    repo(antigravity({"type": "http", "url": (root / "answer.json").as_uri()}))
    call = shell_call(allow_http=True)
    assert (call.outcome, call.hooks[0].failure) == ("runs", "http-error")


def test_a_host_that_the_agent_cannot_reach_is_not_called(repo, server):
    repo(antigravity({"type": "http", "url": server.url + "/200"}))
    call = shell_call(allow_http=True)
    assert (call.outcome, server.seen) == ("runs", []) and "loopback" in call.reason


def test_text_shows_each_hooks_exit_and_output_as_text(repo, run):
    repo(gemini(r"printf 'a\033[2Jb\377'; seq 100 >&2; exit 1"))
    done = run("probe --no-sandbox --shell ls")
    assert done.code == 0 and "\x1b" not in done.out
    for part in (".gemini/settings.json:", "exit 1, after", r"a\x1b[2Jb", "(95 more lines)", "1 call: 1 runs"):
        assert part in done.out
    assert '"tool_name": "run_shell_command"' in " ".join(run("probe --no-sandbox --shell ls -v").out.split())


def test_without_a_configuration(repo, run):
    repo(policy(BLOCK_WRITE))
    assert [run(f"probe --no-sandbox {options}").code for options in ("", "--target codex-cli", "--write a")] == [
        3,
        3,
        3,
    ]
    done = run("probe --no-sandbox --target codex-cli --tool Bash --input {} --format json")
    assert (done.code, by_tool(done, "outcome")) == (0, {"exec_command": "runs"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "nothing to probe"),
        ("--tool Bash", "go together"),
        ("--input {}", "go together"),
        ("--tool Bash --input {", "not valid JSON"),
        ("--tool Bash --input []", "JSON object"),
        ("--tool Bash --input {} --write a", "does not go with"),
        ("--write ''", "not empty"),
        ("--expect blocked", "--expect goes with"),
        ("--write a --max-wait 0", "more than 0"),
    ],
)
def test_bad_usage_runs_nothing(repo, run, options, message):
    root = repo(claude("touch started"))
    done = run(f"probe --no-sandbox {options}")
    assert done.code == 2 and message in done.err
    assert not (root / "started").exists()


def test_help_says_that_it_runs_the_repositorys_code(run):
    assert "RUNS THE REPOSITORY'S CODE" in run("probe --help").out
