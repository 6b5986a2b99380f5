"""Hooks that cannot start, or that start only in some places."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.auditing.checks.windows_advice import key_for_windows
from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding, Repair
from auditor.findings.rules import Severity
from auditor.guards.model import FRAGILE, LaunchFault
from auditor.providers.model import Hook, Outcome

_CONSEQUENCES: dict[Outcome | None, str] = {
    "runs": ", so every call is allowed",
    "blocked": ", so every call is blocked",
    "asks": ", so every call asks",
    "unknown": "; whether that allows or blocks a call depends on the shell",
    None: "",
}
_NOT_PORTABLE: dict[str, tuple[str, str, Severity | None]] = {
    "store-python": (
        "is started with python3, which is often a stub that runs nothing",
        "Have each machine install a real python3, or start the guard with `python` or `uv run`.",
        "note",
    ),
    "stdin-mark": (
        "throws on the byte order mark that some releases put before the payload",
        "Use json.load(sys.stdin.buffer) in Python, and trim() the text in JavaScript.",
        None,
    ),
}
_ON_MACOS_TOO = {
    "timeout": "Write `perl -e 'alarm shift; exec @ARGV; die'` in place of `timeout`, or keep the limit in the guard.",
    "grep -P": "Use `grep -E`.",
    "mapfile": "Use a `while read` loop.",
}


def launch_findings(table: Table, handler: Handler) -> Iterator[Finding]:
    hook, reading = handler.hook, handler.reading
    for fault in reading.faults:
        if fault.kind not in FRAGILE:
            if fault.outcome or not fault.optional:
                yield _cannot_launch(table, handler, fault)
        elif fault.kind in _NOT_PORTABLE:
            problem, fix, level = _NOT_PORTABLE[fault.kind]
            yield Finding("not-portable", f"{fault.path} {problem}", fix, fault.at, level=level, subject=fault.kind)
        elif not hook.imported and (handler.may_block or fault.kind == "one-machine"):
            yield _fragile(table, hook, fault)


def _root(table: Table, hook: Hook) -> str:
    """How a command names the project's root, or its plugin's, on this agent."""
    if hook.layer == "plugin" and (names := table.provider.behaviour.plugin_root):
        return f"${{{names[0]}}}"
    variables = table.provider.launch(hook, "/").environment
    ending = "_PLUGIN_ROOT" if hook.layer == "plugin" else "_PROJECT_DIR"
    name = next((name for name in variables if name.endswith(ending) and name not in hook.environment), None)
    if name and (start := table.provider.windows_start(hook)) and start.shell != "bash":
        return f"%{name}%" if start.shell == "cmd" else f"$env:{name}"
    return f"${{{name}}}" if name else "$(git rev-parse --show-toplevel)"


def _cannot_launch(table: Table, handler: Handler, fault: LaunchFault) -> Finding:
    hook, path, repair = handler.hook, fault.path, None
    problem, fix = f"{path} is not in the project", "Commit the script, or correct the path."
    if fault.kind == "not-executable":
        problem = f"{path} is run directly but is not executable"
        fix = "Run `chmod +x` and `git update-index --chmod=+x` on it, or start it through its interpreter."
        repair = Repair(f"make {path} executable", make_executable=path)
    elif fault.kind == "not-importable":
        problem, fix = f"{path} is not on Python's search path", "Add its folder to sys.path before the import."
    elif fault.kind == "folder":
        problem, fix = f"{path} is a folder, not a script", "Correct the path."
    elif fault.kind == "bashism":
        problem = f"{path} is run by sh, which on Debian and Ubuntu is dash, but uses {fault.detail}"
        fix = "Start it with bash, and give it the first line #!/usr/bin/env bash."
    elif fault.kind == "windows-shell":
        problem, fix = fault.detail, fault.fix
        if key := key_for_windows(table, hook):
            fix = f"Give Windows its own command under `{key}`. {fix}"
    elif fault.kind == "not-on-macos":
        problem = (
            f"{'the hook' if fault.at == hook.at else fault.at.file} uses `{path}`, which a stock Mac does not have"
        )
        fix = _ON_MACOS_TOO.get(path, "macOS has Bash 3.2: use `tr` for letter case, and `case` for a table.")
    elif fault.kind == "line-endings":
        problem = f"{path} has CRLF line endings, which break its #! line on Linux and macOS"
        fix = "Save it with LF endings, and keep them with `eol=lf` in .gitattributes."
    elif fault.kind == "syntax":
        problem = f"{path} does not compile ({fault.detail})"
        fix = "Correct the script. If it stands in a string, check that its backslashes survive: use a raw string."
    elif fault.kind == "unreachable":
        problem, fix = fault.detail, "Use a host that the agent may reach, or a command hook."
    elif fault.detail.startswith("$"):
        problem = f"{table.provider.catalog.title} does not set {fault.detail}, so the script's path is {path}"
        fix = f"Start the path with {_root(table, hook)}."
    elif fault.detail:
        folder = path.removesuffix(fault.detail.removeprefix("./"))
        problem = f"the hook starts in {folder}, so {fault.detail} means {path}, which does not exist"
        fix = f"Write the path relative to {folder}."
    # Outside its own folder, a plugin's paths lead into the projects of its users.
    proven = fault.outcome and not fault.optional and (hook.layer != "plugin" or path.startswith(hook.folder))
    decides = hook.event.vetoes and not hook.background
    harmless = fault.outcome == "runs" and not handler.reading.meant_to_deny
    # A guard's script may name a file for a case that never arises here, such as another build system.
    on_some_paths = decides and not fault.outcome and fault.kind == "missing" and fault.at.file != hook.at.file
    return Finding(
        "cannot-launch",
        problem + (_CONSEQUENCES[fault.outcome] if decides and not harmless else ""),
        fix,
        fault.at,
        level=None if hook.event.vetoes and proven and not harmless else "note" if on_some_paths else "warning",
        tools=tuple(handler.selections) if decides else (),
        subject=path,
        repair=repair,
    )


def _fragile(table: Table, hook: Hook, fault: LaunchFault) -> Finding:
    root = _root(table, hook)
    if table.provider.launch(replace(hook, command=f"/{fault.path}"), "/root").argv[-1] == f"/root/{fault.path}":
        root = ""  # a sandbox that has this folder at its top
    owner = "plugin" if hook.layer == "plugin" else "project"
    problem = {
        "relative": "is found only while the agent works in the project's root",
        "unquoted": f"is not found when the {owner}'s path has a space",
        "one-machine": "is a path on one machine",
    }[fault.kind]
    fix = f'Start the path with "{root}/", in quotes.'
    if fault.kind == "one-machine":
        fix = f"Keep it in the project, and start its path with {root}/."
    return Finding("fragile-path", f"{fault.path} {problem}", fix, fault.at, subject=fault.path)
