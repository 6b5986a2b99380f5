"""Generated repositories for the benchmarks, shaped like public ones: one to three agents, a few hooks each."""

import json
import random
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import yaml

SHELL_GUARD = """\
#!/usr/bin/env bash
set -euo pipefail
input=$(cat)
target=$(echo "$input" | jq -r '.tool_input.file_path // .tool_input.command // empty')
[ -z "$target" ] && exit 0
deny() {
  echo "blocked: $1" >&2
  exit 2
}
%s
exit 0
"""
SHELL_RULE = """if echo "$target" | grep -qE '%s'; then\n  deny "%s is off limits"\nfi"""
PYTHON_GUARD = """\
import json
import re
import sys


def problem(target):
%s
    return None


def main():
    arguments = json.load(sys.stdin).get("tool_input", {})
    reason = problem(arguments.get("file_path") or arguments.get("command") or "")
    if reason:
        print(f"blocked: {reason}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
"""
PYTHON_RULE = """    if re.search(r"%s", target):\n        return "%s is off limits\""""
# Each agent's file, its two tool events, and the matchers that it is usually given.
AGENTS = [
    (".claude/settings.json", "PreToolUse", "PostToolUse", ["Bash", "Edit|Write", "Edit|Write|MultiEdit", "*"]),
    (".codex/hooks.json", "PreToolUse", "PostToolUse", ["Bash", "apply_patch|Edit|Write"]),
    (".gemini/settings.json", "BeforeTool", "AfterTool", ["run_shell_command", "write_file|replace"]),
]


def repository(root: Path, seed: int, *, guards: int = 2, rules: int = 8, scripts: bool = True) -> Path:
    """No two repositories share a script, so nothing can be cached from one to the next."""
    rng = random.Random(seed)
    files = {"README.md": f"# Project {seed}\n", "hooks/format.sh": "cat >/dev/null\n"}
    files |= {f"src/module_{n}.py": f"def value():\n    return {seed + n}\n" * 40 for n in range(10)}
    commands = []
    for index in range(guards):
        words = [f"secret_{seed}_{index}_{n}" for n in range(rules)]
        runner, suffix, form, rule = [
            ("bash", "sh", SHELL_GUARD, SHELL_RULE),
            ("python3", "py", PYTHON_GUARD, PYTHON_RULE),
        ][index % 2]
        files[f"hooks/guard_{index}.{suffix}"] = form % "\n".join(rule % (word, word) for word in words)
        commands.append(f'{runner} "$(git rev-parse --show-toplevel)/hooks/guard_{index}.{suffix}"')
    for path, before, after, matchers in AGENTS[: rng.choice([1, 1, 1, 1, 2, 3])]:
        events = {
            before: [_group(rng.choice(matchers), command) for command in commands],
            after: [_group(matchers[1], "sh hooks/format.sh")],
            "SessionStart": [_group("startup", "git status --short")],
        }
        files[path] = json.dumps({"hooks": events}, indent=2)
    return _written(root, {name: text for name, text in files.items() if scripts or name.startswith(".")})


def small_guard(root: Path, seed: int) -> Path:
    """One of the tests' guards, in turn. Blank lines make each copy of a script differ, so it is parsed anew."""
    turn, index = divmod(seed, len(_small_guards()))
    guard = _small_guards()[index]
    _written(root, {name: text + "\n" * turn for name, text in guard["files"].items()})
    for name in guard.get("executable", ()):
        (root / name).chmod(0o755)
    return root


def committed(root: Path) -> Path:
    """In a clone, the audit also asks git for the commit, and whether it has the scripts."""
    git = ["git", "-C", str(root), "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    for arguments in (["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--message", "Add the hooks"]):
        subprocess.run([*git, *arguments], check=True)
    return root


@cache
def _small_guards() -> list[dict[str, Any]]:
    return yaml.safe_load((Path(__file__).parents[1] / "tests/guards/guards.yaml").read_bytes())["guards"]


def _written(root: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def _group(matcher: str, command: str) -> dict[str, object]:
    return {"matcher": matcher, "hooks": [{"type": "command", "command": command}]}
