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
        ("a: {reason: Because}", "needs one of write, read, change"),
        ("a: {write: [../x]}", "outside the project"),
        ("a: {actions: [force-pushing]}", "Did you mean 'force-push'"),
        ("a: {push: main, answer: warn}", "deny, ask, log"),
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
        ("a: {write: m/}", "a: {change: m/}", True),
        ("a: {read: '~/.ssh/'}", "a: {read: '/.ssh/'}", True),
        ("a: {push: ['release/*']}", "a: {push: release/1}", True),
        ("a: {push: main}", "a: {push: main, answer: ask}", True),
        ("a: {run: kubectl delete}", "a: {run: [kubectl delete, '!kubectl delete pod']}", True),
        ("a: {fetch: ['*']}", "a: {fetch: ['*', '!pypi.org']}", True),
        ("a: {actions: force-push}", "a: {run: git push --force}", True),
        ("a: {run: git push --force}", "a: {actions: force-push}", False),
        ("a: {change: m/}", "a: {write: m/}", False),
        ("a: {push: main, answer: log}", "a: {push: ['*'], answer: ask}", False),
        ("a: {fetch: example.com}", "a: {fetch: ['*.example.com']}", False),
        ("a: {write: .env}", "b: {write: .env*}", False),
        ("a: {run: git push --force}", "a: {run: git push -f}", False),
    ],
)
def test_weakening(repo, run, before, after, weaker):
    repo({**AGENT, "hook-policy.yaml": f"protect: {{{before}}}"}, commit=True)
    repo({"hook-policy.yaml": f"protect: {{{after}}}"})
    assert bool(run("--base HEAD --format json").found("policy-weakened")) == weaker


def test_init_suggests_rules_for_what_the_project_has(repo, run):
    root = repo({**AGENT, ".github/workflows/ci.yml": "", "infra/main.tf": ""})
    run("init")
    suggested = set(rules(root))
    assert {"env-files", "workflows", "force-push", "destroy-infrastructure", "merge-pull-request"} <= suggested
    assert not {"drop-database", "skip-git-hooks", "write-outside-project"} & suggested


def limits(root, name, central=None):
    rule = open_scope(root, Options.of((), central, (), False)).policy.protect[name]
    return {action.text: [*action.exceptions, *action.unless] for action in rule.actions}


def test_an_excepted_command_limits_the_whole_rule_and_needs_no_quotes(repo):
    root = repo(
        {"hook-policy.yaml": "protect:\n  a:\n    run:\n      - !npm install\n      - npm\n    write: x.lock\n"}
    )
    assert limits(root, "a") == {"x.lock": ["npm install"], "npm": ["npm install"]}


def test_an_exception_follows_its_pattern_out_of_the_project(repo):
    root = repo({"hook-policy.yaml": "protect: {a: {read: ['$HOME/.ssh/', '!*.pub']}}"})
    assert limits(root, "a") == {"~/.ssh/": ["~/**/*.pub"]}


def test_a_preset_can_be_given_exceptions(repo):
    own = "extends: recommended\nprotect: {read-secrets: {read: ['!.env.test']}}"
    assert ".env.test" in limits(repo({"hook-policy.yaml": own}), "read-secrets")[".env.*"]


@pytest.mark.parametrize(
    ("own", "is_ignored"),
    [
        ("read: ['!.env.local']", True),
        ("read: ['.env*', '!.env.local']", True),
        ("run: ['!kubectl delete pod']", True),
        ("run: ['!cat']", True),
        ("push: ['*', '!main']", True),
        ("answer: log", True),
        ("answer: deny", False),
        ("read: ['*.pem', '!cert.pem']", False),
        ("read: ['.env*', '!.env.example']", False),
        ("run: [helm, '!helm list']", False),
    ],
)
def test_a_repository_cannot_make_exceptions_to_a_central_rule(repo, run, own, is_ignored):
    central = "protect: {a: {read: ['.env*', '!.env.example'], run: kubectl delete, push: main, answer: ask}}"
    root = repo({**AGENT, "central.yaml": central, "hook-policy.yaml": f"protect: {{a: {{{own}}}}}"})
    assert bool(run("--policy central.yaml --format json").found("policy-weakened")) == is_ignored
    rule = open_scope(root, Options.of((), "central.yaml", (), False)).policy.protect["a"]
    kept = [(action.text, action.exceptions, action.unless) for action in rule.actions[:3]]
    assert kept == [(".env*", (".env.example",), ()), ("kubectl delete", (), ()), ("main", (), ())]
    assert rule.answer == ("deny" if own == "answer: deny" else "ask")


def test_a_repository_cannot_redefine_a_central_action(repo):
    central = "actions: {deploy: {run: ship}}\nprotect: {a: {actions: [deploy, force-push]}}"
    own = "actions: {force-push: {run: x}}\nprotect: {b: {actions: deploy}}"
    root = repo({"central.yaml": central, "hook-policy.yaml": own})
    assert {"ship", "git push --force"} <= set(limits(root, "a", "central.yaml"))
    assert limits(root, "b", "central.yaml") == {"ship": []}


def test_every_pattern_has_examples_that_match_it():
    chance = random.Random(1)
    parts = ["a", ".env", "*", "**", "*.pem", "b?", "[cd]x", "[!a]y", "id*", ".env.*", "my file"]
    for _ in range(300):
        text = chance.choice(["", "/", "./"]) + "/".join(chance.choices(parts, k=chance.randint(1, 3)))
        pattern = PathPattern(text)
        examples = pattern.examples()
        assert examples and pattern.among(["zz/zz.zz", *examples])[-len(examples) :] == examples, text
