import textwrap

import pytest

HEAD = """\
import os
from google.antigravity import Agent, CapabilitiesConfig, LocalAgentConfig, types
from google.antigravity.hooks import hooks, policy
from google.antigravity.types import BuiltinTools, HookResult

def secret(args): return "secret" in str(args)
def confirm(call): return "secret" not in str(call.args)
def lookup(name: str) -> str: return name

@hooks.pre_tool_call_decide
async def guard(call): return HookResult(allow="secret" not in str(call.args))

@hooks.pre_tool_call_decide
async def log(call):
    print(call)
    return HookResult(allow=True)
"""
MUTATING = ("run_command", "create_file", "edit_file")
STATES = {"G": "guarded", "P": "partial", "O": "observed", "U": "uncovered", "R": "removed", "?": "unknown"}

# Arguments of a config, and the coverage of MUTATING. test_sdk_package.py holds the real SDK to the same table.
CONFIGS = {
    "": "RUU",
    "policies=None": "RUU",
    "policies=[policy.allow_all()]": "UUU",
    "policies=[policy.deny_all(), policy.allow('edit_file')]": "RRU",
    "policies=[policy.allow('*'), policy.deny('*')]": "RRR",
    "policies=[policy.allow('create_file'), policy.deny('create_file'), policy.allow_all()]": "URU",
    "policies=[policy.deny(BuiltinTools.EDIT_FILE), policy.allow_all()]": "UUR",
    "policies=[policy.deny('write_to_file'), policy.deny('*_file'), policy.allow_all()]": "UUU",
    "policies=[policy.deny('run_command', when=secret), policy.allow_all()]": "GUU",
    "policies=[policy.deny('run_command', when=secret)]": "RRR",
    "policies=[policy.deny('*', when=secret), policy.allow('create_file'), policy.allow_all()]": "GUG",
    "policies=[policy.allow('edit_file', when=lambda args: not secret(args)), policy.deny_all()]": "RRG",
    "policies=[policy.ask_user('*', handler=confirm), policy.allow('edit_file')]": "GGU",
    "policies=[policy.ask_user('create_file'), policy.allow_all()]": "URU",
    "policies=[policy.confirm_run_command(confirm)]": "GUU",
    "policies=policy.safe_defaults(confirm)": "GGG",
    "policies=[policy.workspace_only(['.'])]": "RRR",
    "policies=[policy.deny('run_command', when=lambda a: 'secret' in a.get('command_line', '')), policy.allow('*')]": "OUU",  # noqa: E501
    "hooks=[guard]": "RGG",
    "policies=[policy.confirm_run_command(lambda call: True)]": "OUU",
    "hooks=[hooks.post_tool_call(lambda result: HookResult(allow=False))]": "ROO",
    "tools=[lookup], policies=[policy.deny(lookup.__name__), policy.allow_all()]": "UUU",
    "hook=[guard]": "RUU",
    "hooks=[log], policies=[]": "OOO",
    "hooks=[log, guard], policies=[policy.allow_all()]": "GGG",
    "hooks=[policy.enforce([policy.deny('edit_file')])], policies=[]": "UUR",
    "hooks=[hooks.pre_tool_call_decide(lambda call: HookResult(decision='deny'))]": "ROO",
    "capabilities=CapabilitiesConfig(enabled_tools=[BuiltinTools.CREATE_FILE])": "RUR",
    "capabilities=CapabilitiesConfig(enabled_tools=BuiltinTools.read_only()), policies=[]": "RRR",
    "capabilities=CapabilitiesConfig(disabled_tools=['edit_file']), policies=[policy.allow_all()]": "UUR",
}
RAISING = (
    "policies=[]",
    "hooks=[confirm]",
    "hooks=guard",
    "hooks=[[guard]]",
    "hooks={'pre_tool_use': [guard]}",
    "hooks=[policy.deny_all()]",
    "policies=[guard]",
    "policies=[policy.deny_all]",
    "policies=[policy.deny(['edit_file', 'create_file'])]",
    "policies=[policy.deny(BuiltinTools.WRITE_FILE)]",
    "triggers={'on_file_write': [confirm]}",
    "capabilities=CapabilitiesConfig(disabled_tools=['write_to_file'])",
    "capabilities=CapabilitiesConfig(enabled_tools=[], disabled_tools=[])",
)


def source(arguments):
    return f"{HEAD}config = LocalAgentConfig({arguments})\n"


@pytest.fixture
def audit(repo, run):
    def call(code, *args, files=None, head=HEAD):
        repo({"app.py": head + textwrap.dedent(code), **(files or {})})
        return run("--format json", *args)

    return call


def states(result):
    letters = {state: letter for letter, state in STATES.items()}
    return "".join(letters[result.coverage("antigravity-sdk")[tool]] for tool in MUTATING)


def serious(result):
    return [(f["rule"], f["message"]) for f in result.findings if f["severity"] != "note"]


@pytest.mark.parametrize(("arguments", "expected"), CONFIGS.items())
def test_coverage(audit, arguments, expected):
    assert states(audit(source(arguments), head="")) == expected


@pytest.mark.parametrize("arguments", RAISING)
def test_a_config_that_raises_is_one_error(audit, arguments):
    result = audit(source(arguments), head="")
    [finding] = result.found("sdk-misuse")
    assert (result.code, finding["severity"], "raises" in finding["message"]) == (1, "error", True)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("hook=[guard]", "hooks="),
        ("policy=[policy.deny_all()]", "policies="),
        ("policies=[policy.deny('replace_file_content'), policy.allow_all()]", "edit_file"),
        ("policies=[policy.deny('CREATE_FILE'), policy.allow_all()]", "create_file"),
        ("policies=[policy.deny('create_file|edit_file'), policy.allow_all()]", "one rule each"),
        ("policies=[policy.deny('write_file'), policy.allow_all()]", "create_file"),
        ("policies=[policy.deny('run_comand'), policy.allow_all()]", "run_command"),
        ("policies=[policy.deny('schedule'), policy.allow_all()]", "disabled_tools"),
        ("policies=[policy.deny('run_command', when=lambda a: a.get('command')), policy.allow('*')]", "CommandLine"),
        ("hooks=[hooks.pre_tool_call_decide(lambda c: HookResult(decision='deny'))]", "allow=False"),
        ("hooks=[hooks.pre_tool_call_decide(lambda c: HookResult(allow=c.name != 'write_to_file'))]", "create_file"),
        ("hooks=[hooks.pre_tool_call_decide(lambda c: HookResult(allow=not c.args.get('file_path')))]", "TargetFile"),
        ("hooks=[hooks.post_tool_call(lambda result: HookResult(allow=False))]", "pre_tool_call_decide"),
        ("policies=[policy.deny('*', when=lambda a: a.get('path') == 'x'), policy.allow('*')]", "TargetFile"),
        ("hooks=[policy.enforce([policy.workspace_only(['.'])])]", "`policies`"),
        ("capabilities=CapabilitiesConfig(disable_tools=['edit_file'])", "disabled_tools"),
    ],
)
def test_what_silently_allows(audit, arguments, says):
    [finding] = audit(source(arguments), head="").found("sdk-misuse")
    assert (finding["severity"], says in finding["fix"], finding["line"]) == ("error", True, HEAD.count("\n") + 1)


@pytest.mark.parametrize(
    "arguments",
    [
        "model='x', models=None, env={}, api_key='k', workspaces=['.'], subagents=[], location='x', port=1",
        "hooks=[guard], tools=[lookup], policies=[policy.deny_all(), policy.allow('lookup')]",
        "policies=[policy.deny('create_file'), policy.deny('write_to_file'), policy.deny_all()]",
        "policies=[policy.deny('start_subagent'), policy.allow_all()]",
        "hooks=[hooks.pre_tool_call_decide(lambda c: HookResult(allow=c.name not in ('edit_file', 'Edit')))]",
        "hooks=[hooks.pre_tool_call_decide(lambda c: HookResult(allow=c.args.get('path', c.args.get('TargetFile'))))]",
    ],
)
def test_no_false_alarm(audit, arguments):
    assert serious(audit(source(arguments), head="")) == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("BASE = [log]\nLocalAgentConfig(hooks=BASE + [guard])", "RGG"),
        ("LocalAgentConfig(**{'hooks': [*[guard]]})", "RGG"),
        ("options = dict(model='x')\noptions['hooks'] = [guard]\nLocalAgentConfig(**options)", "RGG"),
        ("config = LocalAgentConfig()\nconfig.hooks.append(guard)", "RGG"),
        ("config = LocalAgentConfig()\nconfig.policies.append(policy.deny('edit_file'))", "RUR"),
        ("config = LocalAgentConfig(hooks=[guard])\nconfig.hooks = []", "RUU"),
        ("listed = []\nLocalAgentConfig(hooks=listed)\nlisted.append(guard)", "RUU"),
        ("listed = [guard]\nlisted.remove(guard)\nLocalAgentConfig(hooks=listed)", "RUU"),
        ("Agent(LocalAgentConfig().model_copy(update={'hooks': [guard]}))", "RGG"),
        (
            "from google.antigravity.utils import otel\nLocalAgentConfig(hooks=otel.get_otel_hooks(), policies=[])",
            "UUU",
        ),
        ("Agent(LocalAgentConfig().eval())", "UUU"),
        ("LocalAgentConfig(policies=[policy.deny(t) for t in BuiltinTools.file_tools()] + [policy.allow('*')])", "URR"),
        ("LocalAgentConfig(policies=[policy.deny(t) for t in ('edit_file',)] + [policy.allow_all()])", "UUR"),
        ("LocalAgentConfig(policies=[policy.auto()])", "GUU"),
        ("LocalAgentConfig(policies=[policy.workspace_only(['.']), policy.allow_all()])", "UGG"),
        ("LocalAgentConfig(hooks=[guard] if os.getenv('STRICT', '1') == '1' else [])", "RPP"),
        ("LocalAgentConfig(policies=[policy.deny_all() if os.getenv('CI') else policy.allow_all()])", "UUU"),
        ("LocalAgentConfig(hooks=plugins.load())", "R??"),
        ("LocalAgentConfig(policies=[policy.deny_all(), *plugins.load()])", "???"),
        ("def make(**given): return LocalAgentConfig(**given)", "???"),
        ("def make(extra=()): return LocalAgentConfig(hooks=[log, *extra])\nmake([guard])", "RGG"),
        (
            """
            def chosen(strict):
                listed = [log]
                if not strict:
                    return listed
                listed.append(guard)
                return listed
            def main(strict):
                if not os.getenv("KEY"):
                    raise SystemExit
                return LocalAgentConfig(hooks=chosen(strict))
            """,
            "RPP",
        ),
        (
            """
            rules = [policy.allow_all()]
            if os.getenv("CI"):
                rules.append(policy.deny("run_command"))
            else:
                rules.append(policy.ask_user("run_command", handler=confirm))
            LocalAgentConfig(policies=rules)
            """,
            "GUU",
        ),
        (
            """
            listed = []
            try:
                listed.append(guard)
            except OSError:
                pass
            LocalAgentConfig(hooks=listed)
            """,
            "RPP",
        ),
        (
            """
            class Gate(hooks.PreToolCallDecideHook):
                def __init__(self):
                    self.tripped = False
                async def run(self, context, data):
                    if self.tripped:
                        return HookResult(allow=False)
                    return HookResult()
            class Runner:
                def __init__(self):
                    self.hooks = [Gate()]
                def config(self):
                    return LocalAgentConfig(hooks=self.hooks)
            """,
            "RGG",
        ),
        (
            """
            class Config(LocalAgentConfig):
                def __init__(self):
                    super().__init__(hooks=[guard])
            """,
            "RGG",
        ),
        (
            """
            def ask(backend="other"):
                if backend == "sdk":
                    return LocalAgentConfig(hooks=[guard])
            """,
            "RGG",
        ),
    ],
)
def test_ways_to_build_a_config(audit, code, expected):
    result = audit(code)
    assert (states(result), bool(result.found("not-analysed"))) == (expected, "?" in expected)
    assert not result.found("sdk-misuse")


@pytest.mark.parametrize(
    "code",
    [
        "import google.antigravity as ag\nag.LocalAgentConfig(policies=[ag.hooks.policy.deny_all()])",
        "from google import antigravity\nantigravity.LocalAgentConfig(policies=[antigravity.policy.deny_all()])",
        "from google.antigravity import *\nfrom google.antigravity.policy import deny_all as no\n"
        "LocalAgentConfig(policies=[no()])",
        "try:\n  from google.antigravity import LocalAgentConfig as C, policy\nexcept Exception:\n  C = policy = None\n"
        "C(policies=[policy.deny_all()])",
        "\ufeffé = 'é'; from google.antigravity import *\r\nLocalAgentConfig(policies=[policy.deny_all()])\r\n",
    ],
)
def test_ways_to_import(audit, code):
    assert states(audit(code, head="")) == "RRR"


def test_a_factory_in_a_package_is_seen_with_its_callers_arguments(repo, run):
    repo(
        {
            "src/bot/__init__.py": "from .factory import make",
            "src/bot/guards.py": HEAD,
            "src/bot/factory.py": "from google.antigravity import LocalAgentConfig\nfrom . import guards\n"
            "def make(strict=True): return LocalAgentConfig(hooks=[guards.guard] if strict else [])",
            "main.py": "from bot.factory import make\nmake(strict=False)",
        }
    )
    assert states(run("--format json")) == "RUU"


def test_servers_and_custom_tools(audit):
    result = audit("""
        git = types.McpStdioServer(name="git", command="serve", env={"TOKEN": "s3cr3t"})
        def deploy(): ...
        LocalAgentConfig(tools=[deploy], mcp_servers=[git], policies=[policy.deny(git), policy.allow(git, ["log"])])
    """)
    assert [result.coverage()[name] for name in ("git/*", "git/log", "deploy")] == ["removed", "uncovered", "removed"]
    assert "s3cr3t" not in result.out


def test_five_tools_skip_hooks_until_they_are_switched_off(audit):
    five = {"schedule", "manage_task", "define_subagent", "manage_subagents", "send_message"}
    coverage = audit("LocalAgentConfig(hooks=[guard], policies=[policy.deny_all()])").coverage()
    assert {name for name, state in coverage.items() if state == "unhookable"} == five
    off = "CapabilitiesConfig(enable_subagents=False, disabled_tools=['schedule', 'run_command'])"
    coverage = audit(f"LocalAgentConfig(capabilities={off})").coverage()
    assert {coverage[name] for name in five} == {"removed"}


@pytest.mark.parametrize(
    ("files", "version"),
    [
        ({"requirements.txt": "requests\ngoogle-antigravity==0.1.9  # why\n"}, "0.1.9"),
        ({"requirements/base.txt": "Google_Antigravity[otel] == 0.1.9 ; python_version > '3'"}, "0.1.9"),
        ({"pyproject.toml": '[project]\ndependencies = ["google-antigravity>=0.1,<0.1.10", "x==1.0.0"]'}, "0.1.9"),
        ({"pyproject.toml": '[tool.poetry.dependencies]\ngoogle-antigravity = "0.1.9"'}, "0.1.9"),
        ({"uv.lock": '[[package]]\nname = "google-antigravity"\nversion = "0.1.9"\n'}, "0.1.9"),
        ({"requirements.txt": "google-antigravity>=0.1.9\n# google-antigravity==0.1.3"}, "0.1.22"),
        ({"pyproject.toml": 'dependencies = ["google-antigravity", "x<0.1.5"]'}, "0.1.22"),
    ],
)
def test_the_pinned_version_decides(audit, files, version):
    result = audit("LocalAgentConfig(policies=[policy.deny('run_command')])", files=files)
    assert result.json["projects"][0]["targets"][0]["version"] == version
    assert states(result) == ("RUU" if version == "0.1.9" else "RRR")


def test_a_preview_shows_a_predicate_that_the_new_keys_break(audit):
    rule = "policy.deny('run_command', when=lambda args: 'rm' in args.get('command_line', ''))"
    code, files = (
        f"LocalAgentConfig(policies=[{rule}, policy.allow_all()])",
        {"requirements.txt": "google-antigravity==0.1.6"},
    )
    assert audit(code, files=files).code == 0
    result = audit(code, "--preview", "antigravity-sdk@0.1.7", files=files)
    assert (result.code, states(result), len(result.found("sdk-misuse"))) == (1, "OUU", 1)


def test_configs_for_other_models_once_dropped_their_policies(audit):
    code = "import google.antigravity as ag\nag.LocalOpenAIAgentConfig(policies=[policy.deny_all()])"
    assert states(audit(code, "--target", "antigravity-sdk@0.1.18")) == "UUU"
    assert states(audit(code, "--target", "antigravity-sdk@0.1.19")) == "RRR"


@pytest.mark.parametrize(
    "files",
    [
        {"app.py": '"""\nfrom google.antigravity import Agent\n"""\n# import google.antigravity\nimport antigravity'},
        {"tests/test_app.py": source(""), "README.md": source("")},
        {"pyproject.toml": '[project]\nname = "google-antigravity-tools"\nkeywords = ["google-antigravity"]'},
    ],
)
def test_a_mention_is_not_a_use(repo, run, files):
    repo(files)
    assert run().code == 3


def test_a_dependency_with_no_config_in_sight_is_unknown(repo, run):
    repo({"requirements.txt": "google-antigravity"})
    result = run("--format json")
    assert (states(result), len(result.found("not-analysed"))) == ("???", 1)
