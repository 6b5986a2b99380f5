"""`audit enforce --recursive`."""

from enforced_projects import SECRETS, git, guards

POLICY = "--policy central.yaml"


def fleet(repo, files):
    root = repo({"central.yaml": f"targets: {{claude-code: latest}}\n{SECRETS}", **files})
    for name in {path.partition("/")[0] for path in files}:
        git(root, f"init {name}")
    return root


def test_one_command_enforces_and_checks_every_repository(repo, run):
    root = fleet(repo, {"api/src/a.py": "", "web/a.js": ""})
    lagging = run(f"enforce --recursive --check {POLICY}")
    assert lagging.code == 1
    assert f"2 of 2 projects would change. Run `audit enforce --recursive {POLICY}`." in " ".join(lagging.out.split())
    assert not (root / "api/.claude").exists()

    assert run(f"enforce --recursive {POLICY}").code == 0
    assert guards(root / "api")
    assert not (root / ".hook-audit").exists()
    repo({"web/.claude/settings.json": None})
    checked = run("enforce --recursive --check --format json")
    assert {project["path"]: project["up_to_date"] for project in checked.json["projects"]} == {
        "api": True,
        "web": False,
    }


def test_a_project_that_is_refused_does_not_hold_up_the_others(repo, run):
    root = fleet(repo, {"api/.claude/settings.json": "{", "web/a.js": ""})
    result = run(f"enforce --recursive {POLICY}")
    assert (result.code, "api  refused  .claude/settings.json:1:2" in result.out) == (2, True)
    assert not (root / "api/.hook-audit").exists()
    assert guards(root / "web")


def test_a_fleet_without_rules_or_agents_does_not_pass(repo, run):
    fleet(repo, {"api/a.py": "", "web/a.js": ""})
    assert run("enforce --recursive --check").code == 3
    repo({"api/hook-policy.yaml": SECRETS})
    assert run("enforce --recursive --check").code == 3


def test_a_forgotten_recursive_writes_nothing_above_the_clones(repo, run):
    root = fleet(repo, {"api/a.py": ""})
    result = run(f"enforce {POLICY}")
    assert (result.code, "add --recursive" in result.err, (root / ".hook-audit").exists()) == (2, True, False)
    repo({"hook-policy.yaml": ""})
    assert run(f"enforce {POLICY} --dry-run").code == 0


def test_a_slip_in_the_name_of_the_policy_is_reported_once(repo, run):
    fleet(repo, {"api/a.py": "", "web/a.js": ""})
    for command in ("enforce --recursive", "--recursive"):
        result = run(f"{command} --policy central.yml")
        assert (result.code, result.out, result.err.count("Did you mean central.yaml?")) == (2, "", 1)


def test_controls_that_git_ignores_are_not_called_in_force(repo, run):
    root = fleet(repo, {"web/.gitignore": ".claude/\n"})
    assert "to do: In web, git ignores .claude/settings.json" in run(f"enforce --recursive {POLICY}").out
    assert "git ignores .claude/settings.json" in run(f"enforce web {POLICY}").out

    def state():
        return run(f"web {POLICY} --format json").json["projects"][0]["rules"][0]["state"]

    assert state() == "behind"
    git(root / "web", "add --force .claude")
    assert state() == "in force"
