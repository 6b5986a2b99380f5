import textwrap
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples/antigravity-sdk"
HEAD = "from google.antigravity import Agent, AgentConfig, LocalAgentConfig, hooks, types\n"
ORDER = "hooks:\n  cap: {command: cost_cap}\n  diff: {command: diff_guard, after: [cap]}\n"


@pytest.fixture
def audit(repo, run):
    def call(code, **files):
        repo({"app.py": HEAD + textwrap.dedent(code), **files})
        return run("--format json")

    return call


@pytest.mark.parametrize(
    ("code", "tier", "rewrite"),
    [
        ("agent.register_hook(audit)", "A", "hooks=[..., audit]"),
        ("agent.register_hook('post_tool_use', audit)", "A", "hooks=[..., audit]"),
        ("agent.register_trigger(poll)", "A", "triggers=[..., poll]"),
        ("if __name__ == '__main__':\n  Agent(config).register_hook(audit)", "A", "Move it"),
        ("@agent.register_hook\ndef audit(): ...", "A", "audit"),
        ("if ready:\n  def setup(a):\n    a.register_hook(audit)", "A", "Move it"),
        ("async def setup(self):\n  self.agent.register_hook(audit)", "A", "no fixed order"),
        ("if False:\n  agent.register_hook(audit)", "B", "early return"),
        ("strict and agent.register_hook(audit)", "B", "early return"),
        ("for name in NAMES:\n  agent.register_hook(gate(name))", "B", "[gate(name) for name in NAMES]"),
        ("[agent.register_hook(hook) for hook in HOOKS]", "B", "comprehension"),
        ("try:\n  if strict:\n    agent.register_hook(audit)\nexcept OSError: pass", "C", "halt start-up"),
        ("with suppress(OSError):\n  agent.register_hook(audit)", "C", "halt start-up"),
    ],
)
def test_tiers(audit, code, tier, rewrite):
    [finding] = audit(code).found("dynamic-registration")
    assert (finding["tier"], rewrite in finding["fix"]) == (tier, True)


@pytest.mark.parametrize(
    "code",
    [
        "import torch\ntorch.ones(1).register_hook(print)",
        "import torch\ndef watch(tensor): tensor.register_hook(print)",
        "from google.antigravity.hooks.hook_runner import HookRunner\nr = HookRunner()\nr.register_hook(audit)",
        "class Bus:\n  def register_hook(self, hook): ...\nBus().register_hook(print)",
        "# agent.register_hook(audit)\nNOTE = 'agent.register_hook(audit)'",
    ],
)
def test_other_uses_of_the_name(audit, code):
    assert audit(code).found("dynamic-registration") == []


def test_a_helper_that_never_imports_the_sdk_counts_even_when_half_edited(audit):
    files = {"wire.py": "def wire(agent):\n  agent.register_hook(a)", "broken.py": "def f(:\n  agent.register_hook(a)"}
    result = audit("LocalAgentConfig()", **files)
    assert [finding["file"] for finding in result.found("dynamic-registration")] == ["wire.py"]
    assert [(finding["file"], finding["severity"]) for finding in result.found("not-analysed")] == [
        ("broken.py", "error")
    ]


def test_the_report_counts_each_tier(repo, run):
    repo({"app.py": HEAD + "agent.register_hook(a)\nif on:\n  agent.register_hook(b)\n  agent.register_hook(c)\n"})
    assert "1 A (plain), 2 B (under a condition or in a loop), 0 C" in " ".join(run().out.split())


def test_the_migration_guides_form_is_read_and_corrected(audit):
    result = audit(
        """
        def diff_guard(event): ...
        def cost_cap(event): ...
        AgentConfig(hooks={"post_tool_use": [diff_guard, cost_cap]})
        """,
        **{"hook-policy.yaml": ORDER},
    )
    [finding] = result.found("sdk-misuse")
    assert "@hooks.post_tool_call" in finding["fix"]
    assert "LocalAgentConfig(hooks=[diff_guard, cost_cap])" in finding["fix"]
    assert len(result.found("hook-order")) == 1


@pytest.mark.parametrize(
    "listed",
    [
        "[{0}, {1}]",
        "[{0}] + [{1}]",
        "[hook for hook in ({0}, {1}) if hook]",
        "list(reversed([{1}, {0}]))",
        "[*([{0}] if strict else []), {1}]",
        "ordered({0}, {1})",
        "[gate(name) for name in ('{0}', '{1}')]",
    ],
)
def test_order_through_lists_and_factories(audit, listed):
    code = """
        def gate(name):
            @hooks.pre_tool_call_decide
            async def check(call): return types.HookResult(allow=name in call.args)
            return check
        def ordered(*given): return list(given)
        cost_cap, diff_guard = gate("cost_cap"), gate("diff_guard")
        LocalAgentConfig(hooks=%s)
    """
    for names, faults in ((("cost_cap", "diff_guard"), 0), (("diff_guard", "cost_cap"), 1)):
        result = audit(code % listed.format(*names), **{"hook-policy.yaml": ORDER})
        assert (len(result.found("hook-order")), result.code) == (faults, faults)


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("diff = open('d').read()\nif not ENABLED: return\nprint(diff)", True),
        ("diff = await fetch(result)\nif not settings.strict: return", True),
        ("diff = load()\nif not ENABLED: return", True),
        ("if not ENABLED: return\ndiff = load()", False),
        ("flags = load()\nif not flags['enabled']: return", False),
        ("load()\nif result.name != 'edit_file': return", False),
        ("name = str(result)\nif not ENABLED: return", False),
    ],
)
def test_work_before_the_early_return(audit, body, found):
    hook = f"@hooks.post_tool_call\nasync def review(result):\n{textwrap.indent(body, '  ')}\n"
    result = audit(f"def load(): return Path('x').read_text()\n{hook}LocalAgentConfig(hooks=[review])")
    assert [finding["line"] for finding in result.found("work-before-guard-clause")] == [5] * found


def test_the_example_before_and_after(run):
    before, after = (run("--format json", EXAMPLE / name) for name in ("before", "after"))
    assert [finding["tier"] for finding in before.found("dynamic-registration")] == ["A", "B", "B", "C"]
    assert [finding["rule"] for finding in after.findings if finding["severity"] != "note"] == []
    assert {after.coverage()[name] for name in ("run_command", "create_file", "edit_file")} == {"guarded"}
