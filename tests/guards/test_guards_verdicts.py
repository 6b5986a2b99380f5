"""The verdict for each tool: on guards as teams write them, and at the reader's limits."""

from pathlib import Path

import pytest
import yaml
from guard_projects import ROOT, audited, config

import auditor

GUARDS = yaml.safe_load(Path(__file__).with_name("guards.yaml").read_bytes())["guards"]
# The reader may say of these that it cannot tell.
PAST_THE_READER = {
    "all-abspath-and-expanduser",
    "all-awk-sets-the-exit-code",
    "all-comprehensions-over-patch-headers",
    "all-extglob-patterns",
    "all-jq-exit-status",
    "never-nounset-typo-in-test",
}
READ = "c=$(jq -r .tool_input.command)\n"
DEAD = READ + "exit 0\n[[ $c == rm* ]] && exit 2\n"
LONG = READ + "".join(f'grep -q a{n} <<<"$c" && v{n}=1\n' for n in range(300)) + "exit 0\n"


def cell(target, name):
    tool = next(tool for tool in target.tools if tool.name == name)
    return tool.coverage, tool.basis


@pytest.mark.parametrize("guard", GUARDS, ids=lambda guard: guard["id"])
def test_guards_as_teams_write_them(repo, guard):
    root = repo(guard["files"], guard.get("executable", ()))
    for tool, can_block in guard["tools"].items():
        [trace] = auditor.trace(tool, root, targets=[f"{guard['provider']}@{guard['version']}"])
        assert trace.can_block in ({can_block, None} if guard["id"] in PAST_THE_READER else {can_block}), tool


def test_padding_a_dead_script_does_not_make_it_a_guard(repo):
    assert cell(audited(repo, {"guard.sh": DEAD}).target, "Bash") == ("observed", None)
    assert cell(audited(repo, {"guard.sh": DEAD + "# padding\n" * 31_000}).target, "Bash") == ("unknown", None)


def test_long_scripts_use_up_no_other_hook_s_steps(repo):
    files = {"dead.sh": DEAD, "a.sh": LONG, "b.sh": f"{LONG}# another\n"}
    groups = [
        {"matcher": matcher, "hooks": [{"type": "command", "command": f"bash {ROOT}/{name}"}]}
        for matcher, name in (("^PowerShell$", "a.sh"), ("^PowerShell$", "b.sh"), ("^Bash$", "dead.sh"))
    ]
    [target] = (
        auditor.audit(repo({**files, ".claude/settings.json": {"hooks": {"PreToolUse": groups}}})).projects[0].targets
    )
    assert cell(target, "Bash") == ("observed", None)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("policy-check || exit 2", ("unconfirmed", "assumed")),
        (READ + "[[ $c == git*commit* ]] || exit 0\nnpm test >/dev/null || exit 2", ("guarded", "read")),
        (READ + 'if policy-check "$c" >/dev/null; then :; fi\n[[ $c == rm* ]] && exit 2\nexit 0', ("guarded", "read")),
        (READ + '[ -n "$SKIP" ] && exit 0\n[[ $c == rm* ]] && exit 2\nexit 0', ("guarded", "read")),
        (READ + '[ -n "$STRICT" ] || exit 0\n[[ $c == rm* ]] && exit 2\nexit 0', ("unknown", None)),
        (READ + '[ -z "$c" ] && exit 2\nexit 0', ("observed", None)),
        (READ + "[[ $c == *rm* ]] && exit 0\n[[ $c == *'rm -rf'* ]] && exit 2\nexit 0", ("unconfirmed", "assumed")),
        (READ + "[[ ${c,,} == *DROP* ]] && exit 2\nexit 0", ("unconfirmed", "assumed")),
        (READ + "for w in $c; do [ $w = rm ] && echo no >&2; done\nexit 0", ("observed", None)),
        (READ + "n=0\nfor w in $c; do n=$((n+1)); done\n[ $n -gt 50 ] && exit 2\nexit 0", ("guarded", "read")),
        (
            """c=$(grep -o '"command":"[^"]*"' | cut -d'"' -f4)\n[[ $c == rm* ]] && exit 2\nexit 0""",
            ("guarded", "read"),
        ),
        (
            """c=$(grep -o '"file_path":"[^"]*"' | cut -d'"' -f4)\n[[ $c == *.env ]] && exit 2\nexit 0""",
            ("observed", None),
        ),
        ("""grep -q '"tool_name":"Write"' && exit 2\nexit 0""", ("observed", None)),
    ],
)
def test_what_a_deny_rests_on(repo, script, expected):
    assert cell(audited(repo, {"guard.sh": script}).target, "Bash") == expected


@pytest.mark.parametrize("line", ["[[ $c == rm* ]] && exit 2", "words=(rm dd)", "set -euo pipefail", 'echo "${c,,}"'])
def test_bash_syntax_under_sh_is_named(repo, line):
    result = audited(repo, {"guard.sh": f"{READ}{line}\nexit 0"}, command=f"sh {ROOT}/guard.sh")
    [finding] = result.findings
    assert (result.can_block, finding.rule, finding.line, "dash" in finding.message) == (
        False,
        "cannot-launch",
        2,
        True,
    )


def test_a_dispatcher_is_judged_by_its_own_arguments(repo):
    script = """
        import argparse, json, sys
        parser = argparse.ArgumentParser()
        parser.add_argument("hook", choices=["guard", "log"])
        if parser.parse_args().hook == "guard" and "rm" in json.load(sys.stdin)["tool_input"]["command"]:
            sys.exit(2)
    """
    verdicts = [
        audited(repo, {"g.py": script}, command=f"python3 {ROOT}/g.py {hook}").can_block for hook in ("guard", "log")
    ]
    assert verdicts == [True, False]


def test_the_finding_names_the_line_that_lets_the_tool_through(repo, run):
    script = "import json, sys\ncall = json.load(sys.stdin)\npath = call['tool_input'].get('file_path', '')\n"
    repo({"g.py": script + "if path.endswith('.env'):\n    sys.exit(2)\n"})
    repo(config("claude-code", f"python3 {ROOT}/g.py", "Write|Edit|Bash"))
    [finding] = run("--format json").found("shell-bypass")
    assert (finding["file"], finding["line"]) == ("g.py", 3)


PY = "import json, os, sys\ncall = json.load(sys.stdin)\nc = call['tool_input']['command']\n"
JS = "const c = JSON.parse(require('fs').readFileSync(0, 'utf8')).tool_input.command;\n"
SLIPS = {
    "words.sh": (READ + 'set -- $c\n[ "$1" = git ] && [ "$2" = push ] && exit 2\nexit 0', True),
    "defined-too-late.sh": (READ + "[[ $c == rm* ]] && deny\nexit 0\ndeny() { exit 2; }", False),
    "read-only.sh": (READ + "readonly code=0\n[[ $c == rm* ]] && code=2\nexit $code", None),
    "quoted-name.sh": ('[ "$(jq .tool_name)" = Bash ] && exit 2\nexit 0', False),
    "two-starts.py": (PY + "if c.startswith('git') and c.startswith('rm'):\n    sys.exit(2)", None),
    "suffix.py": (PY + "from pathlib import Path\nif Path(c).suffix in ('pem', 'key'):\n    sys.exit(2)", None),
    "phrase-among-words.py": (PY + "if 'git push' in c.split():\n    sys.exit(2)", None),
    "at-exit.py": (PY + "import atexit\natexit.register(lambda: os._exit(2 * ('rm' in c)))", True),
    "error-handler.py": (PY + "try:\n    call['tool_input']['url']\nexcept Exception:\n    sys.exit(2)", False),
    "timers.js": (JS + "setTimeout(process.exit, 50);\nsetTimeout(() => /rm/.test(c) && process.exit(2), 9);", True),
    "constant.js": (JS + "const code = 0;\nif (/rm/.test(c)) code = 2;\nprocess.exit(code);", False),
    "await-beside-require.js": (JS + "await 0;\nif (/rm/.test(c)) process.exit(2);", False),
}


@pytest.mark.parametrize("name", SLIPS)
def test_each_language_s_own_rules(repo, name):
    script, can_block = SLIPS[name]
    # None stands for a guard that cannot block, of which the reader may say that it cannot tell.
    assert audited(repo, {name: script}).can_block in ({False, None} if can_block is None else {can_block})
