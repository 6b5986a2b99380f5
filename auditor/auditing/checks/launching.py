"""Hooks that cannot start, or that start only in some places."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from auditor.auditing.checks.windows_advice import key_for_windows
from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding, Repair
from auditor.findings.rules import Severity
from auditor.guards.model import FRAGILE, LaunchFault
from auditor.providers.model import Hook, Outcome


class _Wording(NamedTuple):
    """The fields of a `LaunchFault` are filled in, and for a fragile path `owner` and `root`."""

    problem: str
    fix: str


_CANNOT_LAUNCH = {
    "missing": _Wording("{path} is not in the project", "Commit the script, or correct the path."),
    "not-executable": _Wording(
        "{path} is run directly but is not executable",
        "Run `chmod +x` and `git update-index --chmod=+x` on it, or start it through its interpreter.",
    ),
    "not-importable": _Wording(
        "{path} is not on Python's search path", "Add its folder to sys.path before the import."
    ),
    "folder": _Wording("{path} is a folder, not a script", "Correct the path."),
    "bashism": _Wording(
        "{path} is run by sh, which on Debian and Ubuntu is dash, but uses {detail}",
        "Start it with bash, and give it the first line #!/usr/bin/env bash.",
    ),
    "line-endings": _Wording(
        "{path} has CRLF line endings, which break its #! line on Linux and macOS",
        "Save it with LF endings, and keep them with `eol=lf` in .gitattributes.",
    ),
    "syntax": _Wording(
        "{path} does not compile ({detail})",
        "Correct the script. If it stands in a string, check that its backslashes survive: use a raw string.",
    ),
    "unreachable": _Wording("{detail}", "Use a host that the agent may reach, or a command hook."),
    "windows-shell": _Wording("{detail}", "{fix}"),
}
_NOT_PORTABLE = {
    "store-python": _Wording(
        "{path} is started with python3, which is often a stub that runs nothing",
        "Have each machine install a real python3, or start the guard with `python` or `uv run`.",
    ),
    "stdin-mark": _Wording(
        "{path} throws on the byte order mark that some releases put before the payload",
        "Use json.load(sys.stdin.buffer) in Python, and trim() the text in JavaScript.",
    ),
}
_FRAGILE_PATH = {
    "relative": _Wording(
        "{path} is found only while the agent works in the project's root", 'Start the path with "{root}/", in quotes.'
    ),
    "unquoted": _Wording(
        "{path} is not found when the {owner}'s path has a space", 'Start the path with "{root}/", in quotes.'
    ),
    "quoted-twice": _Wording(
        "{path} is not found when the {owner}'s path has a space",
        "Remove the quotes round the variable: this agent quotes its value itself.",
    ),
    "one-machine": _Wording(
        "{path} is a path on one machine", "Keep it in the project, and start its path with {root}/."
    ),
}
_ON_MACOS_TOO = {
    "timeout": "Write `perl -e 'alarm shift; exec @ARGV; die'` in place of `timeout`, or keep the limit in the guard.",
    "grep -P": "Use `grep -E`.",
    "mapfile": "Use a `while read` loop.",
}
_CONSEQUENCES: dict[Outcome | None, str] = {
    "runs": ", so every call is allowed",
    "blocked": ", so every call is blocked",
    "asks": ", so every call asks",
    "unknown": "; whether that allows or blocks a call depends on the shell",
    None: "",
}


def launch_findings(table: Table, handler: Handler) -> Iterator[Finding]:
    for fault in handler.reading.faults:
        if fault.kind in _NOT_PORTABLE:
            problem, fix = _filled(_NOT_PORTABLE[fault.kind], fault)
            level: Severity | None = "note" if fault.kind == "store-python" else None
            yield Finding("not-portable", problem, fix, fault.at, level=level, subject=fault.kind)
        elif fault.kind in FRAGILE:
            if not handler.hook.imported and (handler.may_block or fault.kind == "one-machine"):
                yield _fragile(table, handler, fault)
        elif fault.outcome or not fault.optional:
            yield _cannot_launch(table, handler, fault)


def _filled(wording: _Wording, fault: LaunchFault, **more: str) -> _Wording:
    return _Wording(*(text.format(**fault._asdict(), **more) for text in wording))


def _cannot_launch(table: Table, handler: Handler, fault: LaunchFault) -> Finding:
    problem, fix = _why_it_cannot_launch(table, handler.hook, fault)
    decides = handler.hook.event.vetoes and not handler.hook.background
    if decides and not _changes_nothing(handler, fault):
        problem += _CONSEQUENCES[fault.outcome]
    repair = None
    if fault.kind == "not-executable":
        repair = Repair(f"make {fault.path} executable", make_executable=fault.path)
    return Finding(
        "cannot-launch",
        problem,
        fix,
        fault.at,
        level=_level(handler, fault),
        tools=tuple(handler.selections) if decides else (),
        subject=fault.path,
        repair=repair,
    )


def _why_it_cannot_launch(table: Table, hook: Hook, fault: LaunchFault) -> _Wording:
    path, detail = fault.path, fault.detail
    if fault.kind == "not-on-macos":
        user = "the hook" if fault.at == hook.at else fault.at.file
        fix = _ON_MACOS_TOO.get(path, "macOS has Bash 3.2: use `tr` for letter case, and `case` for a table.")
        return _Wording(f"{user} uses `{path}`, which a stock Mac does not have", fix)
    if fault.kind == "missing" and detail.startswith("$"):
        problem = f"{table.provider.catalog.title} does not set {detail}, so the script's path is {path}"
        return _Wording(problem, f"Start the path with {_root(table, hook)}.")
    if fault.kind == "missing" and detail:
        folder = path.removesuffix(detail.removeprefix("./"))
        problem = f"the hook starts in {folder}, so {detail} means {path}, which does not exist"
        return _Wording(problem, f"Write the path relative to {folder}.")
    wording = _filled(_CANNOT_LAUNCH[fault.kind], fault)
    if fault.kind == "windows-shell" and (key := key_for_windows(table, hook)):
        return wording._replace(fix=f"Give Windows its own command under `{key}`. {wording.fix}")
    if fault.kind == "bashism" and fault.at == hook.at:
        return wording._replace(fix="Move the command into a script, and start that with bash.")
    return wording


def _changes_nothing(handler: Handler, fault: LaunchFault) -> bool:
    """Calls run, as they would if the hook did start."""
    return fault.outcome == "runs" and not handler.reading.meant_to_deny


def _level(handler: Handler, fault: LaunchFault) -> Severity | None:
    """An error only where a guard is certainly lost, or calls are blocked."""
    hook = handler.hook
    if not hook.event.vetoes:
        return "warning"
    if not fault.outcome:
        # A guard's script may name a file for a case that never arises here, such as another build system.
        for_a_rare_case = fault.kind == "missing" and fault.at.file != hook.at.file and not hook.background
        return "note" if for_a_rare_case else "warning"
    # Outside its own folder, a plugin's paths lead into the projects of its users.
    may_be_there = fault.optional or (hook.layer == "plugin" and not fault.path.startswith(hook.folder))
    return "warning" if may_be_there or _changes_nothing(handler, fault) else None


def _fragile(table: Table, handler: Handler, fault: LaunchFault) -> Finding:
    hook = handler.hook
    from_the_top = table.provider.launch(replace(hook, command=f"/{fault.path}"), "/root").argv[-1]
    in_a_sandbox = from_the_top == f"/root/{fault.path}"  # which has the project at its top
    root = "" if in_a_sandbox else _root(table, hook)
    owner = "plugin" if hook.layer == "plugin" else "project"
    problem, fix = _filled(_FRAGILE_PATH[fault.kind], fault, root=root, owner=owner)
    return Finding("fragile-path", problem, fix, fault.at, subject=fault.path)


def _root(table: Table, hook: Hook) -> str:
    """How a command names the project's root, or its plugin's, on this agent."""
    if hook.layer == "plugin" and (names := table.provider.behaviour.plugin_root):
        return f"${{{names[0]}}}"
    variables = table.provider.launch(hook, "/").environment
    ending = "_PLUGIN_ROOT" if hook.layer == "plugin" else "_PROJECT_DIR"
    name = next((name for name in variables if name.endswith(ending) and name not in hook.environment), None)
    if name is None:
        return "$(git rev-parse --show-toplevel)"
    start = table.provider.windows_start(hook)
    if start is None or start.shell == "bash":
        return f"${{{name}}}"
    return f"%{name}%" if start.shell == "cmd" else f"$env:{name}"
