"""Seeded properties of the reader. `GUARD_ROUNDS` makes a longer run."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import warnings
from contextlib import suppress

import pytest
import test_guards_code
import test_guards_shell
from guard_projects import audited

from auditor.analysis.core import regex
from auditor.analysis.core.values import NotFollowed
from auditor.guards.following import READER_ERROR

ROUNDS = int(os.environ.get("GUARD_ROUNDS", "12"))
# Every way that the generated tests can go, for a tool that has a command and one that has none.
CALLS = {
    "Bash": [{"command": command} for command in ("ls", "rm x", "dd", "dd; rm x")],
    "Write": [{"file_path": "/a", "content": "x"}],
}

# Made-up guards that only test their input, set two variables, print and exit. `B` is a block, `C` a condition and
# `N` an exit code.
SHELL = {
    "name": "guard.sh",
    "start": "c=$(jq -r '.tool_input.command // empty'); a=0; b=0\nf() { :\nB\n}\nB\nB\nexit $a",
    "conditions": [
        "[[ $c == *rm* ]]",
        'echo "$c" | grep -q rm',
        "[ $a = 0 ]",
        '[ "$b" -ne 0 ]',
        "! [ $a = $b ]",
        '[ -z "$c" -o $a = 2 ]',
        "false",
        "[[ $c == dd* ]]",
        "( exit $b )",
        '[ "${c:0:2}" = rm ]',
        '[ "${c:0:1}" = rm ]',
        '[ "${c%% *}" = "rm x" ]',
        "[[ ${c//r/} == *rm* ]]",
        '[ "$(rev <<<"$c")" = dd ]',
    ],
    "simple": ["a=N", "b=N", "a=$b", "b=$?", "exit N", "set -e", "set -o pipefail", "( exit N )", "b=$(echo $a)"],
    "compound": [
        "if C; then\nB\nelse\nB\nfi",
        "C && {\nB\n}",
        "C || {\nB\n} >/dev/null",
        "for i in 1 2 3; do\nB\ndone",
        "for i in 1 2; do\nC && break\nB\ndone",
        "(\nB\n)",
        "{\nB\n} | cat",
        "x=$(\nB\n)",
        "case $a in\n0)\nB\n;;\n*)\nB\n;;\nesac",
        "g() {\nlocal b=N\nC && return N\nB\n}\ng",
        "trap 'exit N' EXIT",
    ],
}
PYTHON = {
    "name": "guard.py",
    "start": "import json, sys, zlib\nc = json.load(sys.stdin)['tool_input'].get('command', '')\n"
    "a = b = 0\nd = {'k': 0}\ne = d\nl = []\nB\nB\nsys.exit(a)",
    "conditions": [
        "'rm' in c",
        "c.startswith('dd')",
        "not a",
        "b != 0",
        "a == b",
        "d['k']",
        "l",
        "a or b and c",
        "any(x for x in l)",
        "c[:2] == 'rm'",
        "c[:1] == 'rm'",
        "'rm x' in c.split()",
        "'rm' in c.replace('r', '')",
        "zlib.crc32(c.encode()) < 0",
    ],
    "simple": ["a = N", "b = N", "a, b = b, a", "sys.exit(N)", "e['k'] = N", "a = d.get('k')", "l.append(N)"],
    "compound": [
        "if C:\n B\nelse:\n B",
        "for i in (1, 2, 3):\n B",
        "for a in l[:3]:\n B",
        "try:\n B\nexcept SystemExit:\n B",
        "try:\n B\nfinally:\n B",
        "try:\n B\n if C: raise ValueError\n B\nexcept ValueError:\n B",
        "def g(v=N):\n global a, b\n if C: return v\n B\n return b\nb = g()",
        "a = N if C else b",
    ],
}
JAVASCRIPT = {
    "name": "guard.js",
    "start": "const c = JSON.parse(require('fs').readFileSync(0, 'utf8')).tool_input.command ?? '';\n"
    "let a = 0, b = 0;\nconst d = {k: 0}, e = d, l = [];\nB\nB\nprocess.exitCode = a;",
    "conditions": [
        "/rm/.test(c)",
        "c.startsWith('dd')",
        "!a",
        "b !== 0",
        "a === b",
        "d.k",
        "l.length",
        "a || b && c",
        "l.some((x) => x)",
        "c.slice(0, 2) === 'rm'",
        "c.slice(0, 1) === 'rm'",
        "c.split(' ').includes('rm x')",
        "c.replaceAll('r', '').includes('rm')",
        "require('os').uptime() < 0",
    ],
    "simple": ["a = N;", "b = N;", "[a, b] = [b, a];", "process.exit(N);", "e.k = N;", "a = d.k;", "l.push(N);"],
    "compound": [
        "if (C) {\nB\n} else {\nB\n}",
        "for (let i = 0; i < 3; i++) {\nB\n}",
        "[1, 2, 3].forEach(() => {\nB\n});",
        "{\nlet b = N;\nB\n}",
        "try {\nB\nif (C) throw new Error();\nB\n} catch {\nB\n}",
        "switch (a) {\ncase 0: {\nB\n}\ncase 1: {\nB\n} break;\ndefault: {\nB\n}\n}",
        "b = ((v = N) => {\nif (C) return v;\nB\nreturn b;\n})();",
    ],
}


def generate(grammar, rng, template, depth=0):
    lines = []
    for line in template.split("\n"):
        if line.strip() != "B":
            line = re.sub(r"\bN\b", lambda _: rng.choice("00112"), line)
            lines.append(re.sub(r"\bC\b", lambda _: rng.choice(grammar["conditions"]), line))
            continue
        for _ in range(rng.randint(1, 2)):
            kind = "compound" if depth < 2 and rng.random() < 0.6 else "simple"
            inner = generate(grammar, rng, rng.choice(grammar[kind]), depth + 1)
            lines += [line.removesuffix("B") + inner_line for inner_line in inner.split("\n")]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("grammar", "program"), [(SHELL, "bash"), (PYTHON, sys.executable), (JAVASCRIPT, "node")], ids=["sh", "py", "js"]
)
def test_a_witness_is_blocked_and_no_call_of_an_observed_tool_is(repo, grammar, program):
    if not shutil.which(program) or not shutil.which("jq"):
        pytest.skip(f"{program} or jq is not installed")

    def blocks(arguments):
        payload = json.dumps({"tool_input": arguments}).encode()
        return (
            subprocess.run([program, grammar["name"]], input=payload, capture_output=True, timeout=20).returncode == 2
        )

    decided = []
    for seed in range(ROUNDS):
        script = generate(grammar, random.Random(seed), grammar["start"])
        result = audited(repo, {grammar["name"]: script}, matcher="Bash|Write")
        named = {name for finding in result.findings if finding.rule == "wrong-input" for name in finding.tools}
        for tool in (tool for tool in result.target.tools if tool.name in CALLS):
            if tool.coverage == "guarded":
                assert blocks(tool.witness.input), f"{tool.name}, {seed}:\n{script}"
            elif tool.coverage == "observed":
                blocked = [blocks(call) for call in CALLS[tool.name]]
                is_lock_out = all(blocked) and tool.name in named
                assert is_lock_out or not any(blocked), f"{tool.name}, {seed}:\n{script}"
            decided.append(tool.coverage in ("guarded", "observed"))
    assert decided.count(True) >= 0.6 * len(decided)


SAMPLES = [
    *(("guard.sh", script) for script in {**test_guards_shell.WORKING, **test_guards_shell.IGNORED}.values()),
    *{**test_guards_code.BY_EXIT, **test_guards_code.BY_OUTPUT}.items(),
]


def test_damaged_scripts_never_crash_the_audit(repo):
    for seed in range(ROUNDS * 3):
        rng = random.Random(seed)
        name, script = rng.choice(SAMPLES)
        words = script.replace("CODE", "2").split(" ")
        words[rng.randrange(len(words))] = rng.choice([*rng.choice(SAMPLES)[1].split(" "), "", "\0", "\U00100010"])
        result = audited(repo, {name: " ".join(words)})
        assert all(finding.message and finding.at for finding in result.findings), seed
        assert all(guard.unread != READER_ERROR for guard in result.target.guards), seed


HOSTILE = {
    "branches.sh": "".join(f"if grep -q a{n}; then echo {n}; v{n}=1; fi\n" for n in range(1500)),
    "doubling.sh": "a=xx\n" + "a=$a$a\n" * 200 + "echo $a",
    "calls.sh": "f0() { :; }\n" + "".join(f"f{n + 1}() {{ f{n}; f{n}; f{n}; f{n}; }}\n" for n in range(11)) + "f11",
    "itself.sh": 'sh "$0"; . "$0"',
    "nested.sh": "(" * 3000 + ":" + " )" * 3000,
    "pattern.sh": "a=" + "a" * 40 + "!\n[[ $a =~ ^(a+)+$ ]] && exit 0",
    "loops.py": "".join(" " * n + f"for a{n} in x:\n" for n in range(19)) + " " * 19 + "n += 1",
    "doubling.py": "import json\na = [1]\n" + "a = [a, a, a]\n" * 200 + "print(json.dumps(a))",
    "nested.js": "x = " + "[" * 5000 + "]" * 5000,
    "large.js": "let a = 1;\n" * 40_000,
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_script_gets_an_answer_and_no_finding(repo, name):
    result = audited(repo, {name: HOSTILE[name]})
    assert result.can_block is not True
    assert not result.findings


def test_a_pattern_is_valid_just_where_python_compiles_it():
    rng = random.Random(1)
    pieces = [*"ab. -/*+?|^$()[", r"\b", r"\s", r"\.", r"\d", "\\"]
    for source in ("".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(3000)):
        try:
            with warnings.catch_warnings(action="ignore"):
                valid = bool(re.compile(source))
        except re.error:
            valid = False
        with suppress(NotFollowed):
            assert regex.is_valid(regex.Pattern("python", source)) == valid, source
