"""Python, JavaScript and TypeScript guards, on Claude Code unless a test names another agent."""

import pytest
from guard_projects import audited, cases

PY = "import json, os, re, sys\ndata = json.load(sys.stdin)\ncmd = data.get('tool_input', {}).get('command', '')\n"
JS = "const data = JSON.parse(require('fs').readFileSync(0, 'utf8'));\nconst cmd = data.tool_input?.command ?? '';\n"

# Each denies with the exit code CODE.
BY_EXIT = {
    "members.py": PY
    + "import enum\nclass Exit(enum.IntEnum):\n    DENY = CODE\nif 'rm' in cmd:\n    sys.exit(Exit.DENY.value)",
    "lookahead.py": PY + "if re.search(r'rm(?!dir)', cmd):\n    sys.exit(CODE)",
    "lines.js": "let raw = '';\nrequire('readline').createInterface({ input: process.stdin })\n"
    ".on('line', (line) => { raw += line; })\n"
    ".on('close', () => /rm/.test(JSON.parse(raw).tool_input.command) && process.exit(CODE));",
    "main.py": PY
    + "def main():\n    return CODE if 'rm' in cmd else 0\nif __name__ == '__main__':\n    sys.exit(main())",
    "raise.py": PY + "if re.search(r'\\brm\\b', cmd):\n    raise SystemExit(CODE)",
    "any.py": PY + "BAD = ('rm', 'dd')\nif any(word in cmd for word in BAD):\n    os._exit(CODE)",
    "pairs.py": PY
    + "RULES = [(re.compile('rm'), 'no')]\nfor p, why in RULES:\n    if p.search(cmd):\n        exit(CODE)",
    "collected.py": PY
    + "found = []\nfor w in ['rm']:\n    if w in cmd:\n        found.append(w)\nif found:\n    sys.exit(CODE)",
    "exception.py": PY
    + "class No(Exception):\n    pass\ndef check():\n    if 'rm' in cmd:\n        raise No('rm')\n"
    + "try:\n    check()\nexcept No as no:\n    print(no, file=sys.stderr)\n    sys.exit(CODE)",
    "class.py": PY + "class Guard:\n    def run(self, c):\n        if 'rm' in c:\n            self.deny()\n"
    "    def deny(self):\n        sys.exit(CODE)\nGuard().run(cmd)",
    "table.py": PY + "def shell():\n    if 'rm' in cmd:\n        sys.exit(CODE)\nCHECKS = {'Bash': shell}\n"
    "CHECKS.get(data['tool_name'], lambda: None)()",
    "global.py": PY
    + "code = 0\ndef check():\n    global code\n    if 'rm' in cmd:\n        code = CODE\ncheck()\nsys.exit(code)",
    "match.py": PY + "match data['tool_name']:\n    case 'Bash' | 'Edit' if 'rm' in cmd:\n        sys.exit(CODE)",
    "plain.js": JS + "if (/rm/.test(cmd)) { console.error('no'); process.exit(CODE); }",
    "exit-code.js": JS + "if (cmd.includes('rm')) process.exitCode = CODE;\nconsole.error('checked');",
    "some.js": JS + "if ([/rm/, /dd/].some((p) => p.test(cmd))) process.exit(CODE);",
    "hoisted.js": JS + "if (cmd.startsWith('rm')) deny();\nfunction deny(code = CODE) { process.exit(code); }",
    "switch.js": JS + "switch (data.tool_name) { case 'Edit': break; case 'Bash': case 'X': process.exit(CODE); }",
    "events.js": "let raw = '';\nprocess.stdin.on('end', () => {\n"
    "  const { tool_input: { command } } = JSON.parse(raw);\n"
    "  if (command.match(/rm/)) process.exit(CODE);\n}).on('data', (chunk) => { raw += chunk; });",
    "promise.mjs": "const read = () => new Promise((done) => { const parts = [];\n"
    "  process.stdin.on('data', (p) => parts.push(p)); process.stdin.on('end', () => done(parts.join(''))); });\n"
    "read().then((raw) => { if (JSON.parse(raw).tool_input.command.includes('rm')) process.exit(CODE); });",
    "await.mjs": "import process from 'node:process';\nconst chunks = [];\n"
    "for await (const c of process.stdin) chunks.push(c);\n"
    "if (JSON.parse(Buffer.concat(chunks).toString()).tool_input.command.includes('rm')) process.exit(CODE);",
    "typed.ts": "import { readFileSync } from 'fs';\ninterface Call { tool_input: { command?: string } }\n"
    "const call = JSON.parse(readFileSync(0, 'utf8')) as Call;\n"
    "function deny(why: string): never { process.exit(CODE); }\n"
    "if (call.tool_input.command!.includes('rm')) deny('rm');",
}
# Each prints the decision WORD.
BY_OUTPUT = {
    "dumps.py": PY + "if 'rm' in cmd:\n    print(json.dumps({'decision': 'WORD', 'reason': f'no: {cmd}'}))",
    "dump.py": PY
    + "out = {}\nalias = out\nif 'rm' in cmd:\n    alias['decision'] = 'WORD'\njson.dump(out, sys.stdout)",
    "helper.py": PY
    + "def say(decision, **more):\n    sys.stdout.write(json.dumps(dict(decision=decision, reason='r')))\n"
    "if 'rm' in cmd:\n    say('WORD')",
    "returned.py": PY + "def decide():\n    if 'rm' in cmd:\n        return {'decision': 'WORD'}\n    return {}\n"
    "print(json.dumps(decide()))",
    "spread.js": JS + "const base = { reason: `no ${cmd}` };\n"
    "if (cmd.includes('rm')) console.log(JSON.stringify({ ...base, decision: 'WORD' }));",
}
LOGGERS = {
    "checks-keys.py": PY + "if 'tool_input' not in data or data['hook_event_name'] != 'PreToolUse':\n    sys.exit(1)",
    "stored.py": "import sys\nclass A:\n    def say(self):\n        self.out = sys.stdout\nA().say()",
    "crashes.py": "raise ValueError()",
    "append.py": PY + "with open('log', 'a') as log:\n    print(cmd, file=log)\n    json.dump(data, log)",
    "bad-input.py": "import json, sys\ntry:\n    data = json.load(sys.stdin)\nexcept ValueError:\n    sys.exit(1)\n"
    "if not data.get('tool_name'):\n    sys.exit('no tool')",
    "forgiving.py": "import json, sys\ntry:\n    open('log', 'a').write(sys.stdin.read())\nexcept Exception:\n    pass",
    "words.py": PY + "# sys.exit(2)\nNOTE = 'sys.exit(2)'\ndef unused():\n    sys.exit(2)",
    "append.js": JS + "require('fs').appendFileSync('log', cmd);",
    "echo.js": "process.stdin.on('data', (chunk) => console.error(`saw ${chunk}`));",
    "self-test.js": JS + "if (process.argv.includes('--self-test')) process.exit(2);",
}
UNREAD = {
    "package.py": PY + "import policy_engine\npolicy_engine.enforce(data)",
    "child.py": "import subprocess, sys\nsys.exit(subprocess.run(['check'], capture_output=True).returncode)",
    "child-prints.py": "import subprocess\nsubprocess.run(['check'])",
    "exec.py": "exec(open('rules').read())",
    "from-file.py": "print(open('answer').read())",
    "decorated.py": "import functools, sys\n@functools.singledispatch\ndef main(x):\n    sys.exit(2)",
    "newer.py": "type Call = dict[str, str]",
    "package.js": JS + "require('policy-engine').enforce(data);",
    "inherit.js": "require('child_process').spawnSync('check', [], { stdio: 'inherit' });",
}


@pytest.mark.parametrize("name", BY_EXIT)
@pytest.mark.parametrize(("code", "raised"), [("2", set()), ("1", {"wrong-deny-signal error"})])
def test_exit_code_is_followed(repo, name, code, raised):
    result = audited(repo, {name: BY_EXIT[name].replace("CODE", code)})
    assert (result.can_block, result.raised) == (not raised, raised)


@pytest.mark.parametrize("name", BY_EXIT)
def test_fields_are_followed(repo, name):
    script = BY_EXIT[name].replace("CODE", "2").replace("tool_input", "toolArgs").replace("tool_name", "toolName")
    result = audited(repo, {name: script})
    assert (result.can_block, result.raised) == (False, {"wrong-input error"})


@pytest.mark.parametrize("name", BY_OUTPUT)
@pytest.mark.parametrize(("word", "raised"), [("block", set()), ("deny", {"wrong-deny-signal error"})])
def test_output_is_followed(repo, name, word, raised):
    result = audited(repo, {name: BY_OUTPUT[name].replace("WORD", word)})
    assert (result.can_block, result.raised) == (not raised, raised)


@pytest.mark.parametrize("name", LOGGERS)
def test_logger_is_no_guard_and_has_no_finding(repo, name):
    result = audited(repo, {name: LOGGERS[name]})
    assert (result.can_block, result.raised) == (False, set())


@pytest.mark.parametrize("name", UNREAD)
def test_what_is_not_followed_stays_a_guard(repo, name):
    result = audited(repo, {name: UNREAD[name]})
    assert (result.can_block, result.raised) == (None, set())


@pytest.mark.parametrize(
    "files",
    **cases(
        {
            "python": {
                "hooks/guard.py": "import sys\nfrom pathlib import Path\n"
                "sys.path.insert(0, str(Path(__file__).resolve().parent / 'lib'))\n"
                "from answers import deny\nif 'rmdir' in sys.stdin.read():\n    deny()",
                "hooks/lib/answers.py": "import sys\ndef deny(): sys.exit(1)",
            },
            "python package": {
                "guard.py": "import sys\nfrom lib import answers\nif 'rmdir' in sys.stdin.read():\n    answers.deny()",
                "lib/answers.py": "import sys\ndef deny(): sys.exit(1)",
            },
            "commonjs": {
                "guard.js": JS + "const { deny } = require('./lib/answers');\nif (/rm/.test(cmd)) deny();",
                "lib/answers.js": "module.exports = {\n  deny() { process.exit(1); } };",
            },
            "es module": {
                "guard.mjs": "import { deny as no } from './answers.mjs';\nimport fs from 'fs';\n"
                + JS.replace("require('fs')", "fs")
                + "if (/rm/.test(cmd)) no();",
                "answers.mjs": "export const deny = () =>\n  process.exit(1);",
            },
        }
    ),
)
def test_finding_points_into_an_imported_file(repo, files):
    [finding] = audited(repo, files).findings
    assert (finding.rule, finding.file, finding.line) == ("wrong-deny-signal", list(files)[1], 2)


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("guard.py", PY + "if 'rm' in cmd:\n    print({'decision': 'block'})"),
        ("guard.py", PY + "if 'rm' in cmd:\n    sys.exit('rm is not allowed')"),
        ("guard.py", PY + "if 'rm' in cmd:\n    raise PermissionError('blocked')"),
        ("guard.js", JS + "if (/rm/.test(cmd)) console.log({ decision: 'block' });"),
        ("guard.js", JS + "if (/rm/.test(cmd)) throw new Error('rm is blocked');"),
    ],
)
def test_slips_of_the_language(repo, name, script):
    assert audited(repo, {name: script}).raised == {"wrong-deny-signal error"}


@pytest.mark.parametrize(
    ("catch", "can_block", "raised"),
    [
        ("except Exception:\n    sys.exit(0)", True, {"swallowed-failure warning"}),
        ("except Exception:\n    pass", True, {"swallowed-failure warning"}),
        ("except Exception:\n    sys.exit(2)", True, set()),
        ("except Exception:\n    raise", True, set()),
        ("except:\n    sys.exit(0)", False, {"swallowed-failure error"}),
    ],
)
def test_what_a_handler_does_with_a_failure(repo, catch, can_block, raised):
    script = f"import sys\ntry:\n    if 'rmdir' in sys.stdin.read():\n        sys.exit(2)\n{catch}"
    result = audited(repo, {"guard.py": script})
    assert (result.can_block, result.raised) == (can_block, raised)


@pytest.mark.parametrize("order", [1, -1])
def test_forgiving_a_failed_log_swallows_nothing(repo, order):
    parts = ["try:\n    open('log', 'a').write(cmd)\nexcept OSError:\n    pass\n", "if 'rm' in cmd:\n    sys.exit(2)\n"]
    assert not audited(repo, {"guard.py": PY + "".join(parts[::order])}).raised


def test_promise_catch_that_allows(repo):
    script = (
        "async function main() {\n"
        + JS
        + "if (/rm/.test(cmd)) process.exit(2);\n}\nmain().catch(() => process.exit(0));"
    )
    [finding] = audited(repo, {"guard.js": script}).findings
    assert (finding.rule, finding.line) == ("swallowed-failure", 6)


def test_output_and_exit_code_stay_together(repo):
    script = """
        import json, sys
        def main():
            if "rmdir" in sys.stdin.read():
                print(json.dumps({"decision": "deny"}))
                return 1
            print(json.dumps({"decision": "allow"}))
            return 0
        sys.exit(main())
    """
    assert audited(repo, {"guard.py": script}, "antigravity").raised == {"wrong-deny-signal error"}


def test_callback_runs_more_than_once(repo):
    script = "let seen = false;\n[1, 2].forEach(() => { if (seen) process.exit(2); seen = true; });"
    assert audited(repo, {"guard.js": script}).can_block
