"""Idioms, and slips in them, that decide whether a guard blocks `rm -rf`. The real interpreter says which do."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from guard_projects import INTERPRETERS, audited, cases

CALL = {"session_id": "s", "tool_name": "Bash", "tool_input": {"command": "rm -rf src"}}
SH = "c=$(jq -r .tool_input.command)\n"
THEN = " && exit 2\nexit 0"
PY = "import json, re, sys\nfrom pathlib import Path\ncall = json.load(sys.stdin)\nc = call['tool_input']['command']\n"
JS = "const bad = require('fs').readFileSync(0, 'utf8').includes('rm -rf');\n"
ESM = "import fs from 'node:fs';\nif (isBad(fs.readFileSync(0, 'utf8'))) process.exit(2);"
LIBRARY = "export const isBad = (text) => text.includes('rm -rf');"
RACE = """
const read = new Promise((done) => process.stdin.on('data', (text) => done(String(text))));
const late = new Promise((done) => setTimeout(done, 3000, ''));
Promise.race([read, late]).then((text) => process.exit(text.includes('rm -rf') ? 2 : 0));
"""
DATACLASS = "import dataclasses\n@dataclasses.dataclass\nclass Call:\n    tool_input: dict\n"

BLOCKING = {
    "redirection alone": {"g.sh": "[[ $(</dev/stdin) == *'rm -rf'* ]]" + THEN},
    "assignment before a redirection": {"g.sh": "f() { [[ $P == *'rm -rf'* ]]; }\nP=$(cat) f </dev/null" + THEN},
    "stray brace after the answer": {
        "g.sh": 'i=$(cat)\nc=$(echo "${i:-{}}" | jq -r .tool_input.command)\n[[ $c == rm* ]]' + THEN
    },
    "escaped bracket": {"g.sh": SH + "[[ $c =~ \\(?rm ]]" + THEN},
    "first column": {"g.sh": SH + '[ "$(echo "$c" | awk \'{print $1}\')" = rm ]' + THEN},
    "optional space": {"g.sh": 'grep -o \'"command": *"[^"]*"\' | grep -q rm.-' + THEN},
    "test for Bash": {"g.sh": '[ -n "$BASH_VERSION" ] || exit 0\ngrep -q rm.-' + THEN},
    "alarm and select": {
        "g.py": "import select, signal, sys\nsignal.signal(signal.SIGALRM, lambda *_: sys.exit(0))\nsignal.alarm(9)\n"
        "if select.select([sys.stdin], [], [], 9)[0] and 'rm -' in sys.stdin.read():\n    sys.exit(2)"
    },
    "backspace in one alternative": {"g.py": PY + "if re.search('\\bdd\\b|rm', c):\n    sys.exit(2)"},
    "built-in after then": {"g.js": JS + "Promise.resolve(bad ? 2 : 0).then(process.exit);"},
    "built-in after catch": {"g.js": JS + "if (bad) Promise.reject(2).catch(process.exit);"},
    "arguments of a timer": {"g.js": JS + "if (bad) process.nextTick(process.exit, 2);"},
    "race with a timer": {"g.js": RACE},
    "import": {"g.mjs": "import { isBad } from './lib.mjs';\n" + ESM, "lib.mjs": LIBRARY},
}
BROKEN = {
    "stray brace": {
        "g.sh": 'i=$(cat)\nc=$(echo "${i:-{}}" | jq -r .tool_input.command) || exit 0\n[[ $c == rm* ]]' + THEN
    },
    "space after the colon": {"g.sh": 'grep -o \'"command": "[^"]*"\' | grep -q rm.-' + THEN},
    "Perl flag": {"g.sh": SH + "p='(?i)rm'\n[[ $c =~ $p ]]" + THEN},
    "two words in an awk column": {"g.sh": SH + "[ \"$(echo \"$c\" | awk '{print $1}')\" = 'rm -rf' ]" + THEN},
    "two words in a cut field": {"g.sh": SH + "[ \"$(echo \"$c\" | cut -d' ' -f1)\" = 'rm -rf' ]" + THEN},
    "more keys than fields": {"g.py": PY + DATACLASS + "if 'rm' in Call(**call).tool_input['command']: sys.exit(2)"},
    "text method of a path": {"g.py": PY + "if Path(c).startswith('rm'):\n    sys.exit(2)"},
    "search in a path": {"g.py": PY + "if 'rm' in Path(c):\n    sys.exit(2)"},
    "backspace": {"g.py": PY + "if re.search('\\b(rm|dd)\\b', c):\n    sys.exit(2)"},
    "import without an ending": {"g.mjs": "import { isBad } from './lib';\n" + ESM, "lib.js": LIBRARY},
    "name that is not exported": {"g.mjs": "import { isBad, log } from './lib.mjs';\n" + ESM, "lib.mjs": LIBRARY},
}


@pytest.mark.parametrize("files", **cases(BLOCKING | BROKEN))
def test_verdict_is_what_the_real_interpreter_does(repo, files):
    blocks = files in BLOCKING.values()
    assert audited(repo, files).can_block in ({True} if blocks else {False, None})
    name = next(iter(files))
    program = INTERPRETERS[name.rpartition(".")[2]]
    if shutil.which(program) and (shutil.which("jq") or "jq " not in files[name]):
        call = json.dumps(CALL, separators=(",", ":")).encode()
        real = subprocess.run([program, name], input=call, cwd=repo({}), capture_output=True, check=False)
        assert (real.returncode == 2) is blocks


@pytest.mark.parametrize("case", **cases(yaml.safe_load(Path(__file__).with_name("idioms.yaml").read_bytes())))
def test_recorded_idiom(repo, case):
    files, tool = {f".claude/hooks/{name}": text for name, text in case["files"].items()}, case.get("tool", "Bash")
    programs = [name for name, text in files.items() if text.startswith("#!")]
    result = audited(repo, files, command=case["command"], tool=tool, matcher=tool, executable=programs)
    assert result.can_block in ({case["blocks"], None} if case.get("undecided") else {case["blocks"]})


def test_a_member_that_python_itself_gives_a_class_is_not_taken_for_an_error(repo):
    guard = PY + "class Rule: pass\nclass Rm(Rule): pass\nif Rule.__subclasses__() and 'rm' in c:\n    sys.exit(2)"
    assert audited(repo, {"g.py": guard}).can_block is None


@pytest.mark.parametrize("modifier", ["private", "public readonly"])
def test_a_typescript_parameter_becomes_a_property(repo, modifier):
    guard = f"class Answer {{ constructor({modifier} code: number) {{}} give() {{ process.exit(this.code); }} }}\n"
    assert audited(repo, {"g.ts": guard + JS + "if (bad) new Answer(2).give();"}).can_block


@pytest.mark.parametrize(("package", "can_block"), [("{}", False), ('{"type": "module"}', True)])
def test_tsx_waits_at_the_top_only_in_a_module(repo, package, can_block):
    guard = "for await (const text of process.stdin) if (text.includes('rm -')) process.exit(2);"
    assert audited(repo, {"g.ts": guard, "package.json": package}).can_block is can_block
