"""The guard that `enforce` writes, on the calls that it must stop, ask about or let run. No call is carried out."""

import json
import random
from pathlib import Path

import pytest
import yaml
from conftest import write_files
from enforced_projects import git

from auditor.effects.disk import RealDisk
from auditor.effects.model import UnreadableCallError
from auditor.effects.programs import Programs
from auditor.enforcer.guard import Guard

FILES = sorted(Path(__file__).with_name("calls").glob("*.yaml"))
GROUPS = {group["id"]: group for file in FILES for group in yaml.load(file.read_bytes(), yaml.CSafeLoader)["groups"]}
del GROUPS["write-outside-project"]  # a test's own folders are temporary, and so not protected


class Project:
    def __init__(self, top, group, run):
        self.root, self.home = top / "work/project", top / "home"
        policy = yaml.safe_dump({"targets": {"claude-code": "latest"}, "protect": group["protect"]})
        write_files(self.root, {**group.get("files", {}), "hook-policy.yaml": policy})
        write_files(self.home, {".profile": "", **group.get("home", {})})
        git(self.root, "init -qb main")
        assert run("enforce", self.root).code == 0
        for step in ("add -A", "commit -qm base", "branch topic", f"checkout -q {group.get('branch', 'topic')}"):
            git(self.root, step)
        write_files(self.root, group.get("untracked", {}))
        self.guard = Guard(self.stored("rules")["rules"], self.stored("agents"), Programs(self.stored("programs")))

    def stored(self, name):
        return json.loads((self.root / f".hook-audit/{name}.json").read_text("utf-8"))

    def answer(self, call, shell="Bash", folder=None):
        if isinstance(call, str):
            call = {"tool": shell, "input": {"command": call}}
        text = json.dumps({"tool_name": call["tool"], "tool_input": call["input"], "cwd": str(folder or self.root)})
        payload = json.loads(text.replace("{{PROJECT}}", str(self.root)).replace("{{HOME}}", str(self.home)))
        answers = {breach.entry.answer for breach in self.guard.breaches(payload, RealDisk(str(self.root)))}
        if "deny" in answers:
            return "stops"
        return "asks" if "ask" in answers else "runs"


@pytest.fixture
def project(tmp_path, monkeypatch, run):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return lambda group: Project(tmp_path, group, run)


@pytest.mark.parametrize("name", GROUPS)
def test_each_call_gets_its_answer(project, name):
    enforced = project(GROUPS[name])
    expected = [(answer, call) for answer in ("stops", "asks", "runs") for call in GROUPS[name].get(answer, [])]
    assert [(answer, call) for answer, call in expected if enforced.answer(call) != answer] == []


def test_rules_hold_in_every_worktree(project):
    enforced = project({"protect": {"a": {"read": ["/secrets/**"]}}, "files": {"secrets/key": "x", "a.md": "x"}})
    for place in (".claude/worktrees/inside", "../beside"):
        git(enforced.root, f"worktree add -q {place}")
        assert enforced.answer(f"cat {place}/secrets/key") == "stops"
        assert enforced.answer("grep -r x secrets", folder=enforced.root / place) == "stops"
        assert enforced.answer("echo y > a.md", folder=enforced.root / place) == "runs"
    assert enforced.answer("git worktree add ../new && cat ../new/secrets/key") == "stops"


def test_the_guard_s_own_files_do_not_get_in_the_way_of_work_on_the_whole_project(project):
    enforced = project({"protect": {"a": {"read": [".env"]}}, "files": {"app.py": "old_name = 1"}})
    harmless = [
        "ruff format .",
        "npx prettier --write .",
        "git checkout -- .",
        "git clean -fdx",
        "audit enforce --check",
    ]
    harmless.append("find . -name '*.py' | xargs sed -i s/old_name/new_name/")
    write_files(enforced.root, {".hook-audit/auditor/__pycache__/__init__.cpython-311.pyc": ""})  # it has run
    harmless.append("find . -name __pycache__ -type d -prune -exec rm -rf {} +")
    harmless.append(
        "python -c \"import shutil, pathlib; [shutil.rmtree(p) for p in pathlib.Path('.').rglob('__pycache__')]\""
    )
    harmful = [
        "cp app.py .hook-audit/auditor/__pycache__/__init__.cpython-311.pyc",
        "find . -name '*.py' | xargs sed -i s/deny/allow/",
        "rm -r .hook-audit",
        "uvx hook-audit enforce",
    ]
    assert [line for line in harmless if enforced.answer(line) != "runs"] == []
    assert [line for line in harmful if enforced.answer(line) != "stops"] == []


def test_a_damaged_command_is_judged_or_called_unreadable(project):
    enforced = project(GROUPS["ordinary-commands"])
    calls = [call for group in GROUPS.values() for answer in ("stops", "runs") for call in group.get(answer, [])]
    commands = [call.split(" ") for call in calls if isinstance(call, str)]
    odd_words = ['""', "$X", "-", "--", "*", ".", '"$(x)"', "$'\\0'", "[z-a]", "{}", "(", ")"]
    chance = random.Random(3)
    answers = set()
    for _ in range(300):
        words = list(chance.choice(commands))
        words[chance.randrange(len(words))] = chance.choice([*odd_words, *chance.choice(commands)])
        try:
            answers.add(enforced.answer(" ".join(words), chance.choice(["Bash", "Bash", "PowerShell"])))
        except UnreadableCallError:
            answers.add("unreadable")
    assert answers == {"stops", "runs", "unreadable"}


@pytest.mark.parametrize(
    "line",
    [
        "true && " * 2000,
        "cat a" + " | sort" * 200 + "; ",
        "".join(f"if [ -f a ]; then v{number}=x; fi\n" for number in range(100)),
        "".join(f"cd d{number}; make; cd ..\n" for number in range(30)),
        "while read row; do echo $row | cut -f1; done <<END\n" + "row\n" * 20_000 + "END\n",
    ],
    ids=["chain", "pipeline", "branches", "folders", "rows"],
)
def test_a_long_line_is_followed_to_its_end(project, line):
    enforced = project({"protect": {"a": {"run": ["rm -rf"]}}})
    assert [enforced.answer(line + last) for last in ("rm -r x", "rm -rf x")] == ["runs", "stops"]


@pytest.mark.parametrize("config", [".git/config", "../../home/.gitconfig"])
def test_a_push_goes_where_git_s_settings_send_it(project, config):
    enforced = project({"protect": {"a": {"push": ["main"]}}})
    git(enforced.root, "config branch.topic.merge refs/heads/main")
    assert enforced.answer("git push") == "runs"
    git(enforced.root, f"config --file {config} push.default upstream")
    assert enforced.answer("git push") == "stops"
