import ast
import base64
import json
import random
import textwrap
from pathlib import Path

import pytest

from auditor.project import limits

ROOT = Path(__file__).parents[2]
MAY, SEPTEMBER = "antigravity-preview-05-2026", "antigravity-preview-09-2026"
URL = "https://policy.example.com/check"
GATE = """\
import json, sys
call = json.load(sys.stdin)["tool_call"]
print(json.dumps({"decision": "deny" if "prod.lock" in str(call) else "allow"}))
"""


def config(matcher=".*_file", **handler):
    return {"gate": {"pre_tool_execution": [{"matcher": matcher, "hooks": [handler or {"type": "http", "url": URL}]}]}}


def script(content, before="", more="", sent="", agent=SEPTEMBER):
    return f"""\
import base64, json, os, textwrap
from pathlib import Path
{textwrap.dedent(before)}
source = {{"type": "inline", "target": ".agents/hooks.json", "content": {content}}}
client.interactions.create(agent="{agent}", environment={{"type": "remote", "sources": [source, {sent}], {more}}})
"""


@pytest.fixture
def audit(repo, run):
    def call(files, args=""):
        repo({"run.py": files} if isinstance(files, str) else files)
        return run(f"--format json --today 2026-12-25 {args}")

    return call


def gap(result):
    [finding] = [found for found in result.found("uncovered-tool") if found["severity"] == "error"]
    assert finding["tools"] == ["replace_file_content"]
    return finding["file"], finding["line"]


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


PRETTY = json.dumps(config(), indent=2)


@pytest.mark.parametrize(
    ("content", "before"),
    [
        ("json.dumps(HOOKS, indent=2)", f"HOOKS = {PRETTY}"),
        ("dumps(HOOKS) + '\\n'", f"from json import dumps\nHOOKS: dict = {PRETTY}"),
        ("TEXT", f"TEXT = '''{PRETTY}'''"),
        ("textwrap.dedent(TEXT).strip()", f"TEXT = '''\n{textwrap.indent(PRETTY, '    ')}'''"),
        ("json.dumps(json.loads(TEXT))", f"TEXT = r'''{PRETTY}'''"),
        ("TEXT", f"TEXT = {json.dumps(PRETTY)}"),
        ("TEXT % URL", f"URL = {URL!r}\nTEXT = '''{PRETTY.replace(URL, '%s')}'''"),
        ("json.dumps(make('.*_file'))", f"def make(names): return {config('M')}".replace("'M'", "names")),
        ("json.dumps(HOOKS)", f"é = 'é€'; KINDS = '.*_file'\nHOOKS = {config('M')}".replace("'M'", "KINDS")),
        ("json.dumps(HOOKS)", f"HOOKS = {config('.*')}\nHOOKS['gate']['pre_tool_execution'][0]['matcher'] = '.*_file'"),
        ("base64.b64encode(json.dumps(HOOKS).encode()).decode(), 'encoding': 'base64'", f"HOOKS = {PRETTY}"),
    ],
)
def test_ways_to_write_the_config(audit, content, before):
    text = script(content, before)
    assert gap(audit(text)) == ("run.py", line_of(text, ".*_file"))


def test_literal_base64(audit):
    text = script(f"{base64.b64encode(PRETTY.encode()).decode()!r}, 'encoding': 'base64'")
    assert gap(audit(text)) == ("run.py", 4)


@pytest.mark.parametrize(
    "content",
    [
        "(Path(__file__).resolve().parent / 'conf' / 'gate.json').read_text(encoding='utf-8')",
        "open(os.path.join(os.path.dirname(__file__), 'conf/gate.json')).read()",
        "json.dumps(json.load(open('conf/gate.json')))",
    ],
)
def test_a_config_read_from_a_file(audit, content):
    assert gap(audit({"run.py": script(content), "conf/gate.json": PRETTY})) == ("conf/gate.json", 5)


def test_the_projects_own_file_is_audited_once_when_it_is_sent(audit):
    result = audit({"run.py": script("Path('.agents/hooks.json').read_text()"), ".agents/hooks.json": PRETTY})
    assert (gap(result), len(result.json["projects"][0]["targets"])) == ((".agents/hooks.json", 5), 1)


@pytest.mark.parametrize(
    "code",
    [
        "from settings import HOOKS, AGENT\nsend(agent=AGENT, environment=T.Environment(sources=[T.Source(%s)]))",
        "import settings\nHOOKS = settings.HOOKS\nbody = {'agent': settings.AGENT, 'environment': {'sources': []}}\n"
        "body['environment']['sources'].append(dict(%s))\nrequests.post(url, json=body)\nsend(**body)",
        "from settings import *\ndef go(): create(base_agent=AGENT, base_environment={'sources': [dict(%s)]})",
        "from settings import HOOKS\ndef source(): return dict(%s)",
    ],
)
def test_ways_to_write_the_request(audit, code):
    source = "type='inline', target='/.agents/hooks.json', content=json.dumps(HOOKS)"
    result = audit(
        {"settings.py": f"AGENT = {SEPTEMBER!r}\nHOOKS = {PRETTY}", "run.py": f"import json\n{code % source}"}
    )
    [target] = result.json["projects"][0]["targets"]
    assert (gap(result), target["version_source"], result.found("not-analysed")) == (("settings.py", 6), "source", [])


@pytest.mark.parametrize(
    ("content", "before"),
    [
        ("build()", "from elsewhere import build"),
        ("Path('/etc/hostname').read_text()", ""),
        ("open('missing.json').read()", ""),
        ("json.dumps({**others})", ""),
        ("json.dumps(HOOKS)", f"HOOKS = {config('M')}".replace("'M'", "os.getenv('MATCHER', '.*')")),
        ("json.dumps(HOOKS)", f"HOOKS = {config('.*')}\nHOOKS['gate']['enabled'] = flag()"),
    ],
)
def test_what_cannot_be_evaluated_is_unknown(audit, content, before):
    result = audit(script(content, before))
    assert (result.code, result.coverage()["write_to_file"]) == (0, "unknown")
    assert [(finding["rule"], finding["file"]) for finding in result.findings] == [("not-analysed", "run.py")]


@pytest.mark.parametrize(("content", "says"), [("'{\"a\": 1,}'", "trailing comma"), (str(config()), "json.dumps")])
def test_content_that_is_not_json_text(audit, content, says):
    [finding] = audit(script(content)).found("config-rejected")
    assert (finding["line"], says in finding["message"] + finding["fix"]) == (4, True)


def test_a_config_that_cannot_be_followed_to_a_request_is_reported(audit):
    result = audit(f"TEXT = {json.dumps(config())!r}\nupload(TEXT)")
    assert [(finding["rule"], finding["line"]) for finding in result.findings] == [("not-analysed", 1)]


def test_a_syntax_error_is_an_error(audit):
    result = audit(script("json.dumps(HOOKS", f"HOOKS = {PRETTY}"))
    assert [(finding["rule"], finding["severity"]) for finding in result.findings] == [("not-analysed", "error")]


def test_each_form_of_a_request_is_audited(audit):
    hooks = f"HOOKS = {config('M')}".replace("'M'", "'.*' if os.getenv('STRICT') else '.*_file'")
    result = audit(script("json.dumps(HOOKS)", hooks))
    assert (len(result.json["projects"][0]["targets"]), gap(result)) == (2, ("run.py", 3))


@pytest.mark.parametrize("form", ["text", "json", "sarif", "html"])
def test_secrets_are_not_needed_and_never_shown(repo, run, form):
    handler = "{'type': 'http', 'headers': {'A': 's3cr3t', 'B': f'Bearer {token}'}, 'url': os.environ['URL']}"
    hooks = f"KEY = 's3cr3t'; HOOKS = {config(marker=1)}".replace("{'marker': 1}", handler)
    repo({"run.py": script("json.dumps(HOOKS)", hooks, more="'network': {'allowlist': [{'domain': 'a.example'}]}")})
    out = run(f"--format {form}").out
    assert "replace_file_content" in out
    assert "s3cr3t" not in out
    assert [
        finding for finding in run("--format json").findings if finding["rule"] in ("not-analysed", "cannot-launch")
    ] == []


@pytest.mark.parametrize(("domain", "found"), [("other.example.com", 1), ("*.example.com", 0), ("*", 0)])
def test_the_network_allowlist(audit, domain, found):
    more = f"'network': {{'allowlist': [{{'domain': {domain!r}}}]}}"
    assert len(audit(script(f"json.dumps({config('.*')})", more=more)).found("cannot-launch")) == found


def test_the_allowlist_holds_for_hooks_from_a_mounted_repository(audit):
    environment = {"sources": [{"type": "repository", "source": "x", "target": "/"}], "network": {"allowlist": []}}
    files = {"run.py": f"send(agent={SEPTEMBER!r}, environment={environment})", ".agents/hooks.json": config(".*")}
    assert [finding["file"] for finding in audit(files).found("cannot-launch")] == [".agents/hooks.json"]


def test_leaving_out_the_shell_does_not_remove_file_tools(audit):
    text = script(f"json.dumps({config()})").replace("agent=", "tools=[{'type': 'google_search'}], agent=")
    result = audit(text)
    assert (result.coverage()["code_execution"], result.found("shell-bypass")) == ("removed", [])
    assert gap(result)


COMMAND = f"json.dumps({config('.*', type='command', command='python3 /.agents/gate.py')})"
SENT = "{'type': 'inline', 'target': '.agents/gate.py', 'content': GATE}"


@pytest.mark.parametrize("gate", [f"'''{GATE}'''", "download()", f"'''{GATE}'''.replace('\"prod.lock\"', name())"])
def test_an_inline_script_is_there(audit, gate):
    result = audit(script(COMMAND, f"GATE = {gate}", sent=SENT))
    is_known = gate == f"'''{GATE}'''"
    assert (result.code, result.coverage()["code_execution"]) == (0, "guarded" if is_known else "unconfirmed")


def test_a_finding_in_an_inline_script_is_at_its_python_line(audit):
    text = script(COMMAND, "GATE = '''\nimport sys\nif 'rm' in sys.stdin.read():\n    sys.exit(2)\n'''", sent=SENT)
    [finding] = audit(text).found("wrong-deny-signal")
    assert (finding["file"], finding["line"]) == ("run.py", line_of(text, "sys.exit"))


@pytest.mark.parametrize("files", [{}, {".agents/gate.py": GATE}])
def test_a_script_that_is_not_sent_cannot_start(audit, files):
    result = audit({"run.py": script(COMMAND), **files})
    assert (len(result.found("cannot-launch")), result.coverage()["code_execution"] == "guarded") == (1, False)


def body(agent=SEPTEMBER):
    source = {"type": "inline", "target": ".agents/hooks.json", "content": json.dumps(config())}
    return json.dumps({"agent": agent, "environment": {"type": "remote", "sources": [source]}}, indent=2)


@pytest.mark.parametrize("path", ["", "request.json"])
def test_a_request_body(audit, path):
    result = audit({"request.json": body(MAY)}, f"{path} --preview 09-2026")
    [finding] = result.found("coverage-lost")
    assert (finding["file"], finding["line"]) == ("request.json", 9)


def test_a_request_body_on_standard_input(repo, run, monkeypatch, tmp_path):
    repo({"other.py": script("unknown()", agent=MAY)})
    (tmp_path / "in").write_text(body())
    with (tmp_path / "in").open() as stream:
        monkeypatch.setattr("sys.stdin", stream)
        result = run("- --format json")
    assert (gap(result), len(result.json["projects"][0]["targets"])) == (("<stdin>", 9), 1)


def test_one_python_file(audit):
    files = {"run.py": script(f"json.dumps({config()})"), "other.py": script("unknown()")}
    result = audit(files, "run.py")
    assert (gap(result), result.found("not-analysed")) == (("run.py", 4), [])


def test_other_languages_are_not_analysed(audit):
    result = audit({"run.ts": "// pre_tool_execution\nconst hooks = {gate: {pre_tool_execution: []}};"})
    assert [(finding["rule"], finding["line"]) for finding in result.findings] == [("not-analysed", 2)]
    assert result.coverage()["write_to_file"] == "unknown"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "create(agent='ID')"),
        ("a.py", "DEFAULT = 'ID'\ndef go(which=DEFAULT): create(agent=which)"),
        ("a.py", "AGENT_ID: Final[str] = os.environ.get('WHICH', 'ID')"),
        ("a.py", "parser.add_argument('--agent', type=str, default='ID')"),
        ("a.js", "const MODEL = `ID`;\ncreate({agent: MODEL})"),
        ("a.ts", 'const agentId: string = process.env.AGENT ?? "ID"'),
        ("a.go", 'Params{Agent: genai.Ptr("ID")}'),
        ("a.go", 'agent := "ID"'),
        ("src/main/java/com/example/A.java", 'builder().agent(AgentOption.of("ID"))'),
        ("a.sh", 'curl -d "{\\"agent\\": \\"ID\\"}"'),
        ("a.sh", 'curl -d \'{\n  "agent": "ID"\n}\''),
        ("a.sh", 'AGENT="${AGENT:-ID}"'),
        ("a.json", '{"base_agent": "ID"}'),
        ("a.yaml", "base_agent: ID  # the default"),
        (".github/workflows/a.yml", "steps:\n  - run: |\n      start --agent ID"),
    ],
)
def test_an_id_in_use_sets_the_version(audit, name, text):
    result = audit({name: text.replace("ID'", f"{MAY}'").replace("_ID", "_id").replace("ID", MAY)})
    assert [(found["file"], found["line"]) for found in result.found("version-retired")] == [
        (name, line_of(text.replace("_ID", ""), "ID"))
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("README.md", 'agent="ID"'),
        ("a.py", '# agent="ID"\ndef f():\n    """Call with agent="ID"."""'),
        ("a.py", 'MODELS = ["ID"]\nif agent == "ID": print("agent: ID is old")'),
        ("a.ts", '/* agent: "ID" */ // agent: "ID"\ntype Agent = "a" | "ID"'),
        ("models.json", '{"models": [{"name": "models/ID", "id": "ID"}]}'),
        ("a.yaml", "# agent: ID\nnotes: |\n  agent: ID\n"),
        ("tests/test_a.py", 'create(agent="ID")'),
        ("a.spec.ts", 'create({agent: "ID"})'),
        ("node_modules/a/index.js", 'create({agent: "ID"})'),
    ],
)
def test_a_mention_of_an_id_is_not_a_use(audit, name, text):
    assert audit({name: text.replace("ID", MAY)}).code == 3


def test_deadlines_lists_each_place(repo, run):
    repo({"a.py": f"create(agent={MAY!r})", "b.ts": f"\ncreate({{agent: {MAY!r}}})"})
    out = run("deadlines --today 2026-10-04").out
    assert "a.py:1" in out
    assert "b.ts:2" in out


def test_large_files(audit, monkeypatch):
    padding = "#" * 1_100_000 + "\n"
    assert audit({"data.py": padding, "data.json": "[" * 1_100_000}).code == 3
    result = audit(padding + script(f"json.dumps({config()})"))
    assert [finding["file"] for finding in result.found("not-analysed")] == ["run.py"]
    monkeypatch.setattr(limits, "SEARCHED_BYTES", 1_000_000)
    result = audit(script(f"json.dumps({config()})"))
    assert {finding["file"] for finding in result.found("not-analysed")} == {"data.py", "data.json"}


@pytest.mark.parametrize(
    "code",
    [
        "x = 'ab'\n" + "x = x + x\n" * 80,
        "x = [1]\n" + "x = [x, x]\n" * 80,
        "x = [1]\n" + "x += x\n" * 80,
        "x = []\nx.append(x)",
        "x = {}\n" + "".join(f"if f({n}): x[{n}] = dict(x)\n" for n in range(80)),
        "x = 'a'\n" + "".join(f"if f({n}): x = f'{{x}}{{x}}' + x\n" for n in range(80)),
        "x = [" + "[" * 4 + "0" + " for _ in range(999)]" * 4 + "]",
        "def f(): return f() + f()\nx = f()",
        "def f0(): return 1\n"
        + "".join(f"def f{n + 1}(): return [{f'f{n}(), ' * 9}]\n" for n in range(11))
        + "x = f11()",
        "x = " + "1 + " * 900 + "1",
        "from run import x",
        "x = []\n" + "if f(1):\n  if f(2): x.sort()\n" * 1500,
    ],
    ids=range(12),
)
def test_code_that_grows_without_bound_ends(audit, code):
    result = audit(script("json.dumps(x)", code))
    assert result.found("not-analysed") or result.found("config-rejected")


def test_damaged_programs_never_crash_the_audit(audit):
    chance = random.Random(6)
    texts = [path.read_text() for path in sorted(ROOT.glob("examples/antigravity-*/**/*.py"))]
    words = ["None", "[]", "{}", "x", "x()", "1", "'a'", "[*x]", "{**x}", "(x if y else {})", "lambda: 0", "dict"]
    for _ in range(60):
        tree = ast.parse(text := chance.choice(texts))
        nodes = [node for node in ast.walk(tree) if isinstance(node, ast.expr)]
        for part in [ast.get_source_segment(text, node) for node in chance.sample(nodes, 2)]:
            text = text.replace(part, chance.choice(words), 1)
        assert audit(text).code in (0, 1, 3)


def test_the_example(run):
    example = ROOT / "examples/antigravity-inline"
    assert run("--today 2026-08-01", example).code == 0
    [finding] = run("--format json --preview 09-2026", example).found("coverage-lost")
    assert (finding["file"], finding["tools"]) == ("run_agent.py", ["replace_file_content"])
