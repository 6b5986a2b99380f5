"""Audit projects that are built to be slow or large, each under a cap on memory and time. Exits 1 if one breaks it."""

import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

MEGABYTES, SECONDS = 1_000, 30
CLAUDE, CODEX, HOSTED = ".claude/settings.json", ".codex/hooks.json", ".agents/hooks.json"
Files = dict[str, object]  # text, a JSON value, or a Path to link to


def group(matcher: str, command: str = "exit 2") -> object:
    return {"matcher": matcher, "hooks": [{"type": "command", "command": command}]}


def hooks(*groups: object, event: str = "PreToolUse") -> dict[str, object]:
    return {"hooks": {event: list(groups)}}


def matchers(pattern: str, count: int = 999) -> list[object]:
    return [group(pattern.replace("#", str(n)), f"exit 2 # {n}") for n in range(count)]


def script(name: str, text: str) -> Files:
    runner = {"sh": "bash", "py": "python3", "js": "node", "ts": "bun"}[name.rpartition(".")[2]]
    return {CLAUDE: hooks(group("*", f"{runner} $CLAUDE_PROJECT_DIR/{name}")), name: text}


def cases() -> Iterator[tuple[str, Files]]:
    guard = hooks(group("Write"))
    yield "many guards", {CLAUDE: hooks(*matchers("Write"))}
    yield "many dead matchers", {CLAUDE: hooks(*matchers("write|x#"))}
    yield "many words in matchers", {CLAUDE: hooks(*matchers("|".join(f"w#_{n}" for n in range(100))))}
    yield "slow regexes", {CLAUDE: hooks(*matchers("(((.*)*)*)*!#"))}
    yield "slow regexes on long names", {CLAUDE: hooks(*matchers(f"^mcp__(a*)*!|mcp__{'a' * 40}#__x"))}
    yield "large Rust regexes", {CODEX: hooks(*matchers(r"\w{150}#"))}
    yield "large RE2 regexes", {HOSTED: {"g": {"pre_tool_execution": matchers(r"\pL{300}#")}}}
    yield "many servers", {CLAUDE: guard, ".mcp.json": {"mcpServers": {f"s{n}": {} for n in range(60_000)}}}
    yield "many deny rules", {CLAUDE: {**guard, "permissions": {"deny": [f"T{n}" for n in range(90_000)]}}}
    yield "many unknown events", {CLAUDE: {"hooks": {f"Event{n}": [1] for n in range(50_000)}}}
    yield "many duplicate keys", {CLAUDE: '{"hooks": {' + ",".join(['"PreToolUse": []'] * 50_000) + "}}"}
    yield "many flat handlers", {CODEX: hooks(*[{"command": f"{n}"} for n in range(40_000)])}
    yield "many misplaced handlers", {".claude/hooks.json": hooks(*[{"command": f"{n}"} for n in range(40_000)])}
    yield "many switched off", {CLAUDE: {**hooks(*matchers("#", 10_000)), "disableAllHooks": True}}
    yield "a long array", {CLAUDE: json.dumps({**guard, "x": [1] * 450_000}, separators=(",", ":"))}
    yield "a long TOML file", {".codex/config.toml": "".join(f"[t{n}]\nx=1\n" for n in range(70_000))}
    yield "open comments", {".gemini/settings.json": '{"hooks": ' + "/* " * 300_000}
    yield "deep nesting", {CLAUDE: "[" * 900_000}
    yield "a link to a device", {CLAUDE: Path("/dev/zero")}
    yield "links to links", {CLAUDE: Path("../0"), **{f"{n}": Path("/".join([f"{n + 1}"] * 500)) for n in range(50)}}
    aliases = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12))
    yield "aliases in a policy", {CLAUDE: guard, "hook-policy.yaml": f"a0: &a0 x\n{aliases}"}
    yield (
        "aliases in a skill",
        {CLAUDE: guard, ".claude/skills/a/SKILL.md": f"---\na0: &a0 x\n{aliases}hooks: *a12\n---"},
    )
    chain = {f"p{n}.yaml": f"extends: [p{n + 1}.yaml, ./p{n + 1}.yaml]" for n in range(40)}
    yield "policies that fan out", {CLAUDE: guard, "hook-policy.yaml": "extends: [p0.yaml]", **chain, "p40.yaml": "{}"}
    yield (
        "many versions",
        {CLAUDE: guard, "hook-policy.yaml": {"targets": {"claude-code": [f"2.1.{n}" for n in range(20_000)]}}},
    )
    copilot = hooks({"bash": "exit 2"}, event="preToolUse")
    yield "many hook files", {f".github/hooks/{n}.json": copilot for n in range(5_000)}
    plugin = {"name": "p", **hooks(*matchers("(((.*)*)*)*!#", 10))}
    yield "many plugins", {f"plugins/{n}/.claude-plugin/plugin.json": plugin for n in range(2_000)}
    yield "a long command", {CLAUDE: hooks(group("*", "a|" * 400_000 + "a"))}
    yield "branches in shell", script("g.sh", "".join(f'[ "$(a)" ] && v{n}=1\n' for n in range(4_000)))
    yield "a long pipeline", script("g.sh", "a|\n" * 33_000 + "a")
    yield "open arrays in shell", script("g.sh", "a=( " * 24_000)
    yield "open objects in JavaScript", script("g.js", "{a:" * 99_000)
    yield "open unions in TypeScript", script("g.ts", "a=|" * 33_000)
    stalling = {f"{n}.sh": f"# {n}\n" + "a=( " * 24_000 for n in range(100)}
    yield "many slow scripts", {CLAUDE: hooks(*(group("*", f"sh {name}") for name in stalling)), **stalling}
    yield "growing text in Python", script("g.py", "a = 'x'\n" + "a = a + a\n" * 200 + "print(a * 10**12)")
    yield "nesting in JavaScript", script("g.js", "(" * 49_000 + ")" * 49_000)
    growing = "import google.antigravity\nT = 'pre_tool_execution'\n" + "T = [T, T] * 9999\n" * 50_000
    yield "growing values in code", {"app.py": growing}


def write(root: Path, files: Files) -> None:
    for name, content in files.items():
        (path := root / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        else:
            path.write_text(content if isinstance(content, str) else json.dumps(content))


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20, MEGABYTES << 20))
    signal.alarm(SECONDS)


def survives(name: str, root: str) -> bool:
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        command = [sys.executable, "-m", "auditor", root]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=cap)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        said = " ".join(errors.read().replace(root, ".").split())
    seconds = time.perf_counter() - start
    print(
        f"{name:27} exit {child.returncode} {seconds:5.1f} s {usage.ru_maxrss / 1024:4.0f} MB  {said[:110]}", flush=True
    )
    return child.returncode in (0, 1, 2, 3) and "hook-audit failed" not in said


if __name__ == "__main__":
    results = []
    for name, files in cases():
        if name in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as scratch:
                write(Path(scratch), files)
                results.append(survives(name, scratch))
    sys.exit(not all(results))
