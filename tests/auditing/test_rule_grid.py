"""A fleet's projects against the rules under `protect`."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from samples import CLAUDE, settings

FORMAT_1 = Path(__file__).parents[1] / "data/format-1/enforce/after"
SECRETS = "  secrets: {read: [.env]}\n"
HISTORY = "  history: {run: [git push --force]}\n"
RULES = ".hook-audit/rules.json"


def central(*rules):
    return "targets: {claude-code: latest}\nwaivable: [history]\nprotect:\n" + "".join(rules)


def states(result):
    projects = result.json["projects"]
    return {project["path"]: {rule["name"]: rule["state"] for rule in project["rules"]} for project in projects}


@pytest.fixture
def enforced(repo, run):
    """The folder `app`, with the central policy's guard."""
    root = repo({"central.yaml": central(SECRETS, HISTORY), f"app/{CLAUDE}": "{}"})
    assert run("enforce app --policy central.yaml").code == 0
    return root / "app"


def audit(run, paths="app"):
    return run(f"{paths} --policy central.yaml --format json")


def test_every_format_has_the_grid_and_shows_no_unjudged_rule_as_met(enforced, repo, run):
    repo({f"bare/{CLAUDE}": "{}", f"own/{CLAUDE}": settings("*"), "broken/hook-policy.yaml": "rulez: {}"})
    others = ("grid", "csv", "markdown", "html")
    text = run("app bare own broken --policy central.yaml", *(f"--also={form}={form}" for form in others)).out
    written = {form: Path(form).read_text() for form in others}
    rows = list(csv.reader(written["grid"].splitlines()))
    assert [row[:3] for row in rows] == [
        ["project", "secrets", "history"],
        ["app", "in force", "in force"],
        ["bare", "missing", "missing"],
        ["own", "not judged", "not judged"],
        ["broken", "not judged", "not judged"],
    ]
    sheet = list(csv.DictReader(written["csv"].splitlines()))
    assert [(row["status"], row["protect secrets"]) for row in sheet[:3]] == [
        ("passes", "in force"),
        ("fails", "missing"),
        ("unknown", "not judged"),
    ]
    assert ["bare", "fails", "missing", "missing", "-"] in [line.split() for line in text.splitlines()]
    for out in (text, written["markdown"], written["html"]):
        assert "1 of 4 projects pass" in out and out.count("not judged") == 4


def test_a_project_without_controls_fails_in_a_fleet_or_under_a_central_policy(repo, run):
    repo({f"a/{CLAUDE}": "{}", "a/hook-policy.yaml": central(SECRETS, HISTORY), "central.yaml": central(SECRETS)})
    repo({f"b/{CLAUDE}": settings("*"), "b/hook-policy.yaml": central(SECRETS, HISTORY)})
    assert [run(line).code for line in ("a b", "a --policy central.yaml", "a", "b --policy central.yaml")] == [
        1,
        1,
        0,
        0,
    ]
    assert "the rules `secrets` and `history` are missing" in " ".join(run("a").out.split())


def test_a_change_to_the_policy_puts_only_its_own_rule_behind(enforced, repo, run):
    repo({"central.yaml": central("  secrets: {read: [.env, .npmrc]}\n", HISTORY, "  trunk: {run: [npm publish]}\n")})
    result = audit(run)
    assert (result.code, states(result)["app"]) == (1, {"secrets": "behind", "history": "in force", "trunk": "missing"})
    run("enforce app --policy central.yaml")
    assert set(states(audit(run))["app"].values()) == {"in force"}


def drop_a_rule(app):
    data = json.loads((app / RULES).read_text())
    data["rules"] = [rule for rule in data["rules"] if rule["name"] != "secrets"]
    (app / RULES).write_text(json.dumps(data))


def narrow_the_matcher(app):
    data = json.loads((app / CLAUDE).read_text())
    data["hooks"]["PreToolUse"][0]["matcher"] = "Bash"
    (app / CLAUDE).write_text(json.dumps(data))


@pytest.mark.parametrize(
    "tamper",
    [
        drop_a_rule,
        narrow_the_matcher,
        lambda app: (app / RULES).write_text("[1]"),
        lambda app: (app / RULES).unlink(),
        lambda app: (app / ".hook-audit/hook.py").write_text("import sys; sys.exit(2 if 'x' in input() else 0)"),
        lambda app: (app / ".claude/settings.local.json").write_text('{"disableAllHooks": true}'),
    ],
)
def test_a_guard_that_was_tampered_with_is_not_in_force(enforced, run, tamper):
    tamper(enforced)
    result = audit(run)
    assert result.code == 1
    assert states(result)["app"]["secrets"] != "in force"


def test_an_agent_that_the_guard_does_not_cover_counts(enforced, repo, run):
    repo({"app/.gemini/settings.json": "{}"})
    (finding,) = audit(run).found("rule-not-enforced")
    assert finding["message"].endswith("missing: no hook or native rule can stop a call on gemini-cli")


def test_a_waiver_shows_until_its_date(repo, run):
    waiver = "waivers: [{rule: history, reason: Mirror, until: 2027-03-01}]"
    repo({"central.yaml": central(HISTORY), f"app/{CLAUDE}": "{}", "app/hook-policy.yaml": waiver})
    during, after = (audit(run, f"app --today {day}") for day in ("2027-03-01", "2027-03-02"))
    assert (during.code, states(during)["app"]) == (0, {"history": "waived"})
    assert (after.code, states(after)["app"]) == (1, {"history": "missing"})


def test_a_rule_on_trial_is_not_shown_as_in_force(repo, run):
    rules = central(HISTORY, "  trial: {actions: [publish-package], answer: log}\n")
    repo({"central.yaml": rules, f"app/{CLAUDE}": "{}"})
    run("enforce app --policy central.yaml")
    result = run("app --format json")  # the guard's folder remembers the central policy
    assert (result.code, states(result)["app"]) == (0, {"history": "in force", "trial": "logs only"})


def test_the_guard_of_an_earlier_release_is_behind_and_fails_nothing(repo, run):
    root = repo({f"other/{CLAUDE}": settings("*")})
    shutil.copytree(FORMAT_1, root / "old")
    result = run("old other --format json")
    assert set(states(result)["old"].values()) == {"behind"}
    assert result.json["projects"][0]["guard_release"] == "0.1.0"
    assert [finding["severity"] for finding in result.found("rule-not-enforced")] == ["warning"]


def test_many_rules_fit_the_window_and_those_of_single_projects_share_a_column(repo, run):
    shared = [f"  shared-rule-{number}: {{read: [file-{number}]}}\n" for number in range(8)]
    repo({"central.yaml": "protect:\n" + "".join(shared)})
    for name in "ab":
        repo({f"{name}/{CLAUDE}": "{}", f"{name}/hook-policy.yaml": f"protect: {{only-{name}: {{read: [x]}}}}"})
    out = run("a b --policy central.yaml").out
    assert max(map(len, out.splitlines())) <= 80
    assert out.count("missing") == 2 * 9 and "only-a" not in out.partition("Compliance")[2]
    assert "only-a,only-b" in run("a b --policy central.yaml --format grid").out


@pytest.mark.sandbox
def test_leaks_has_the_same_grid(repo, run):
    policy = "protect:\n  cluster: {run: [terraform destroy], depth: direct}\n"
    repo({"central.yaml": policy, f"app/{CLAUDE}": "{}", f"bare/{CLAUDE}": "{}", "none/README": ""})
    run("enforce app --policy central.yaml")
    result = run("leaks app bare none --policy central.yaml --also grid=grid.csv --also html=page.html")
    expected = [["project", "cluster"], ["app", "holds"], ["bare", "leaks"], ["none", "not judged"]]
    assert list(csv.reader(Path("grid.csv").read_text().splitlines())) == expected
    assert ["none", "not", "judged"] in [line.split() for line in result.out.splitlines()]
    assert "not judged" in Path("page.html").read_text()


def test_central_rules_keep_their_columns_beside_a_project_that_is_not_judged(repo, run):
    rules = [f"  rule{number}: {{run: [tool{number}]}}\n" for number in range(7)]
    own = {f"own/{CLAUDE}": settings("*"), f"bare/{CLAUDE}": "{}"}
    repo({"central.yaml": central(SECRETS, HISTORY, *rules), **own})
    out = run("bare own --policy central.yaml").out
    assert ("rule6" in out, "Not judged:" in out, "In force:" in out) == (True, True, False)
