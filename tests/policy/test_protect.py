"""`protect`: its mistakes, how it merges, and what counts as weakening it."""

import random

import pytest

from auditor.auditing.scope import Options, open_scope
from auditor.matching.paths import PathPattern

AGENT = {".claude/settings.json": {}}


def rules(root, central=None):
    policy = open_scope(root, Options.of((), central, (), False)).policy
    return {name: ([*map(str, rule.actions)], rule.depth) for name, rule in policy.protect.items()}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("a: {writes: [.env]}", "Did you mean 'write'"),
        ("a: {write: [.env], depth: deep}", "direct, indirect, opaque"),
        ("a: {reason: Because}", "needs one of write, read and run"),
        ("a: {write: [../x]}", "outside the project"),
        ("a: {write: ['*.{pem,key}']}", "braces"),
        ("a: {write: ['!.env.example', .env*]}", "must come after"),
        ("a: {run: ['echo \"']}", "not a shell command"),
        ("fail-open: {run: [x]}", "built-in rule"),
    ],
)
def test_a_mistyped_rule_names_its_line(repo, run, text, says):
    repo({**AGENT, "hook-policy.yaml": f"protect:\n  {text}\n"})
    result = run()
    assert result.code == 2 and "hook-policy.yaml:2" in result.err and says in result.err


@pytest.mark.parametrize(
    ("waiver", "says"),
    [
        ("rule: secret", "'secrets'"),
        ("rule: secrets, route: shell-te", "'shell-tee'"),
        ("rule: fail-open, route: edit", "protect"),
    ],
)
def test_a_mistyped_waiver_is_refused(repo, run, waiver, says):
    repo({**AGENT, "hook-policy.yaml": f"protect: {{secrets: {{write: .env}}}}\nwaivers: [{{{waiver}, reason: x}}]"})
    result = run()
    assert result.code == 2 and "hook-policy.yaml:2" in result.err and says in result.err


def test_actions_add_up_through_extends(repo):
    root = repo(
        {
            "base.yaml": "protect: {a: {write: .env}, b: {run: rm -rf}}",
            "hook-policy.yaml": "extends: base.yaml\nprotect: {a: {read: .env}, b: {depth: direct}}",
        }
    )
    assert rules(root) == {"a": (["write .env", "read .env"], "indirect"), "b": (["run rm -rf"], "direct")}


def test_a_central_rule_can_be_added_to_and_not_weakened(repo, run):
    own = "protect: {a: {write: [x], depth: direct}, own: {run: x}}\n"
    own += "waivers: [{rule: a, reason: r}, {rule: own, reason: r}]"
    root = repo({**AGENT, "central.yaml": "protect: {a: {write: .env, depth: indirect}}", "hook-policy.yaml": own})
    assert rules(root, "central.yaml")["a"] == (["write .env", "write x"], "indirect")
    ignored = run("--policy central.yaml --format json").found("policy-weakened")
    assert sorted(finding["line"] for finding in ignored) == [1, 2]


@pytest.mark.parametrize(
    ("before", "after", "weaker"),
    [
        ("a: {write: [.env, x]}", "a: {write: .env}", True),
        ("a: {write: .env}", "a: {write: /.env}", True),
        ("a: {write: 's/**'}", "a: {write: 's/*.txt'}", True),
        ("a: {write: 's/**'}", "a: {write: ['s/**', '!s/key']}", True),
        ("a: {write: .env}", "a: {write: .env, depth: direct}", True),
        ("a: {run: git push}", "a: {run: git push --force}", True),
        ("a: {write: .env}", "b: {write: .env*}", False),
        ("a: {run: git push --force}", "a: {run: git push -f}", False),
    ],
)
def test_weakening(repo, run, before, after, weaker):
    repo({**AGENT, "hook-policy.yaml": f"protect: {{{before}}}"}, commit=True)
    repo({"hook-policy.yaml": f"protect: {{{after}}}"})
    assert bool(run("--base HEAD --format json").found("policy-weakened")) == weaker


def test_init_suggests_rules_for_what_the_project_has(repo, run):
    root = repo({**AGENT, ".github/workflows/ci.yml": ""})
    run("init")
    assert list(rules(root)) == ["env-files", "workflows", "history"]


def test_every_pattern_has_examples_that_match_it():
    chance = random.Random(1)
    parts = ["a", ".env", "*", "**", "*.pem", "b?", "[cd]x", "[!a]y", "id*", ".env.*", "my file"]
    for _ in range(300):
        text = chance.choice(["", "/", "./"]) + "/".join(chance.choices(parts, k=chance.randint(1, 3)))
        pattern = PathPattern(text)
        examples = pattern.examples()
        assert examples and pattern.among(["zz/zz.zz", *examples])[-len(examples) :] == examples, text
