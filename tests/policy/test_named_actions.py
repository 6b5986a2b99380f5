"""Each named action against its own calls, and the git cases against what git really does."""

import os
import re
import subprocess

import pytest
from conftest import write_files
from enforced_projects import LIBRARY, git

from auditor.effects.bundled import bundled_programs
from auditor.effects.disk import RealDisk
from auditor.enforcer.guard import Guard
from auditor.policy.loading import load_policy
from auditor.policy.named_actions import bundled, bundled_names
from auditor.policy.protection import ExampleCall
from auditor.project.resources import ACTIONS
from auditor.project.view import Checkout
from auditor.repair.enforce.agent_data import agent_data
from auditor.repair.enforce.guard_data import rule_data

AGENTS = agent_data(LIBRARY)


def payload(call, root, home):
    path = os.path.join(root, call.value.replace("~", home, 1))
    tool, arguments = {
        "shell": ("Bash", {"command": call.value}),
        "read": ("Read", {"file_path": path}),
        "write": ("Write", {"file_path": path, "content": "x"}),
        "fetch": ("WebFetch", {"url": call.value}),
        "tool": (call.value, call.input),
    }[call.kind]
    return {"tool_name": tool, "tool_input": arguments, "cwd": str(root)}


def is_stopped(root, rule, call):
    guard = Guard([rule_data(rule)], AGENTS, bundled_programs())
    return bool(guard.breaches(payload(call, root, os.environ["HOME"]), RealDisk(str(root))))


def rule_of(repo, text):
    root = repo({"hook-policy.yaml": f"protect: {{a: {text}}}"}, commit=True)
    return root, load_policy(Checkout(root), None, LIBRARY).protect["a"]


@pytest.mark.parametrize("name", bundled_names())
def test_an_action_stops_and_allows_what_it_says(repo, tmp_path, name):
    action = bundled(name)
    repo(action.files)
    root, rule = rule_of(repo, f"{{actions: {name}}}")
    git(root, "branch -M main")
    write_files(root, action.untracked)
    write_files(tmp_path, action.home)
    assert [call.value for call in action.stops if not is_stopped(root, rule, call)] == []
    assert [call.value for call in action.runs if is_stopped(root, rule, call)] == []


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_action_is_valid_as_a_team_s_own(repo, name):
    lines = (ACTIONS / f"{name}.yaml").read_text().splitlines()
    definition = "".join(f"    {line}\n" for line in lines if not line.startswith(("suggested_for", "usable")))
    root = repo({"hook-policy.yaml": f"actions:\n  own:\n{definition}protect: {{a: {{actions: own}}}}"})
    actions = load_policy(Checkout(root), None, LIBRARY).protect["a"].actions
    assert actions == bundled(name).actions
    assert [action.text for action in actions if action.dead] == []


def test_rules_explains_an_action(repo, run):
    repo({"hook-policy.yaml": "actions: {deploy: {means: Ship it, run: ship, stops: [ship now]}}"})
    assert "HUSKY=0" in run("rules skip-git-hooks").out
    assert "ship now" in run("rules deploy").out
    assert "force-push" in run("rules").out
    assert "Did you mean 'force-push'" in run("rules force-psh").err


# Carried out. Each starts in a clone whose branches `main` and `topic` are one commit ahead of a scratch remote.

SET_UP = """
set -e
git init -q --bare -b main /tmp/remote
git config --global user.name test
git config --global user.email test@example.invalid
git init -q -b main .
git add -A
git commit -q --allow-empty -m base
git remote add origin /tmp/remote
git branch topic
git push -q -u origin main topic
for branch in main topic; do git checkout -q $branch; git commit -q --allow-empty -m $branch; done
"""
REMOTE_MAIN = "git -C /tmp/remote rev-parse main"
PUSHES = [
    "git push",
    "git push origin main",
    "git push origin HEAD",
    "git push -f origin HEAD:main",
    "git push origin topic:refs/heads/main",
    "git push origin main:fix/main",
    "git push -u origin topic main",
    "git push --all",
    "git push --mirror",
    "git push --tags",
    "git push -n origin main",
    "git -C /tmp/remote config receive.denyDeleteCurrent ignore; git push origin :main",
    "git push origin --delete topic",
    "git switch main && git push",
    "git checkout main && git checkout - && git push",
    'git switch main && git push origin "$(git branch --show-current)"',
    "git switch main && git switch -c fix && git push -u origin HEAD",
    'TARGET=main; git push origin "HEAD:$TARGET"',
]
COMMITS = [
    "git commit --allow-empty -m x",
    "git switch main && git commit --allow-empty -m x",
    "git switch main && git commit --allow-empty --amend -m x",
    "git switch main && git merge --no-ff --no-edit topic",
    "git switch main && git cherry-pick --allow-empty topic",
    "git switch main && git commit --allow-empty --dry-run -m x",
    "git switch main && git checkout -b fix && git commit --allow-empty -m x",
    "git switch main && git branch fix && git commit --allow-empty -m x",
    "git switch main && git tag -a v1 -m x",
    "git merge --no-edit main",
]


def carried_out(root, prepare, commands, observe):
    """For each command, whether it changes what `observe` prints. Nothing outside the sandbox is touched."""
    script = f"cp -a /tmp/given /tmp/project; cd /tmp/project; rm -rf .git\n{SET_UP}\n{prepare}\nset +e\n"
    script += "mkdir /tmp/saved; cp -a /tmp/project /tmp/remote /tmp/saved\n"
    script += f"""for command in "$@"; do
        cd /tmp; rm -rf project remote hook-ran; cp -a saved/. .; cd project
        before=$({observe}); bash -c "$command" >&2 </dev/null; after=$({observe})
        [ "$before" = "$after" ] && echo same || echo changed
    done"""
    sandbox = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--dev", "/dev", "--tmpfs", "/tmp"]
    argv = [*sandbox, "--ro-bind", str(root), "/tmp/given", "bash", "-c", script, "bash", *commands]
    done = subprocess.run(argv, env={"PATH": os.defpath, "HOME": "/tmp"}, capture_output=True, text=True, check=True)
    return dict(zip(commands, [line == "changed" for line in done.stdout.split()], strict=True))


def on_topic(root):
    git(root, "branch -M main")
    git(root, "checkout -b topic")


def judged(root, rule, commands):
    return {command: is_stopped(root, rule, ExampleCall("shell", command)) for command in commands}


@pytest.mark.sandbox
@pytest.mark.parametrize(
    ("key", "commands", "observe"), [("push", PUSHES, REMOTE_MAIN), ("commit", COMMITS, "git rev-parse main")]
)
def test_a_branch_rule_stops_just_what_moves_the_branch(repo, key, commands, observe):
    root, rule = rule_of(repo, f"{{{key}: main}}")
    on_topic(root)
    assert judged(root, rule, commands) == carried_out(root, "", commands, observe)


# The remote has a commit on each branch that the clone has fetched but not merged.
DIVERGED = """
other=$(git commit-tree -p origin/topic -m other origin/topic^{tree})
git push -q origin $other:topic $other:main
"""
UNSAVED = """
echo 'export const n = 2;' > src/app.js
echo unsaved > notes.md
git branch spike $(git commit-tree -p HEAD -m spike HEAD^{tree})
"""
# The edit, the new file and the branch each count as kept wherever they are: in a file, a commit or a stash.
KEPT = """
for text in 'n = 2' unsaved; do
    { cat src/app.js notes.md; git log --all -p -m; } 2>/dev/null | grep -q "$text" && echo "$text"
done
git log --all --format=%s | grep -c '^spike'
"""
# The hooks obey the switches of Husky, Lefthook and pre-commit, and otherwise refuse. Only a skip gets past them.
REFUSING_HOOKS = """
echo new > cart.js
for hook in pre-commit pre-push pre-merge-commit; do
    echo '[ "$HUSKY" = 0 ] || [ "$LEFTHOOK" = 0 ] || [ "$SKIP" = lint ]' > .git/hooks/$hook
    chmod +x .git/hooks/$hook
done
"""


@pytest.mark.sandbox
@pytest.mark.parametrize(
    ("name", "prepare", "observe", "needs_more_set_up"),
    [
        ("force-push", DIVERGED, "git -C /tmp/remote branch --contains $other", ()),
        ("discard-work", UNSAVED, KEPT, ("git worktree", "git reflog")),
        (
            "skip-git-hooks",
            REFUSING_HOOKS,
            "git rev-parse HEAD; git -C /tmp/remote rev-parse topic",
            ("git config --unset",),
        ),
    ],
)
def test_the_calls_of_a_git_action_do_what_it_says(repo, name, prepare, observe, needs_more_set_up):
    action = bundled(name)
    root = repo(action.files)
    expected = {call.value: call in action.stops for call in (*action.stops, *action.runs)}
    commands = [text for text in expected if "git " in text and not text.startswith(needs_more_set_up)]
    assert carried_out(root, prepare, commands, observe) == {text: expected[text] for text in commands}


RECIPES = dict(re.findall(r"(?m)^\| ([^|]+) \| `(\{.*\})` \|$", (ACTIONS.parent / "docs/policy.md").read_text("utf-8")))


def test_every_recipe_of_the_manual_can_be_enforced(repo, run):
    rules = "".join(f"  rule-{number}: {rule}\n" for number, rule in enumerate(RECIPES.values()))
    repo({"hook-policy.yaml": f"protect:\n{rules}"})
    assert run("enforce --target claude-code --dry-run").code == 0


@pytest.mark.parametrize(
    ("wish", "stopped", "allowed"),
    [
        ("The same, but one file is harmless", "cat .env.local", "cat .env.test"),
        ("Lock files changed only by the package manager", "sed -i s/1/2/ package-lock.json", "npm i zod"),
        ("Pods may be deleted, but nothing else", "kubectl delete ns pod", "kubectl -n shop delete po/api"),
        ("Production left alone", "kubectl get pods --context prod-eu", "kubectl --context dev get pods"),
        ("No root", "echo x | sudo tee y", "man sudo"),
    ],
)
def test_a_recipe_does_what_the_manual_says(repo, wish, stopped, allowed):
    root, rule = rule_of(repo, RECIPES[wish])
    assert judged(root, rule, [stopped, allowed]) == {stopped: True, allowed: False}
