"""The facts under a catalog's `behaviour`, each declared once with its type, default and meaning.

The facts of one agent alone are in its package, in `facts.py`. `make docs` lists them all in docs/catalogs.md.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, Self, get_origin, get_type_hints

from auditor.project.errors import AuditError, unknown

# For each declared type: the types that YAML gives for it, and its name in messages.
_FORMS: dict[object, tuple[tuple[type, ...], str]] = {
    bool: ((bool,), "true or false"),
    bool | None: ((bool,), "true or false"),
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    str: ((str,), "text"),
    Sequence: ((list,), "a list"),
    Mapping: ((dict,), "a mapping"),
}
_TYPES: dict[type, dict[str, Any]] = {}


class _Catalog(Protocol):
    @property
    def provider(self) -> str: ...

    @property
    def behaviour(self) -> "Behaviour": ...


class Behaviour:
    """The facts that any agent's catalog may state."""

    shell: str = "sh"
    """The shell that runs a command hook."""

    platform_keys: Mapping[str, Sequence[str]] = {}
    """By platform, the keys of a handler that can hold its command there. The first that is given counts."""

    runs_remotely: bool = False
    """Hooks run on the vendor's machines, so the policy's `platforms` change nothing."""

    windows_shell: str = ""
    """What runs a command hook on Windows: `bash` (Git Bash), `pwsh`, `powershell` (5.1) or `cmd`. Empty if unknown."""

    windows_exit_code: str = "collapsed"
    """What becomes of a program's exit code in PowerShell: `collapsed` to 1, `passed` on, that of the `last-program`
    (0 for a missing one), passed on only for a `named-program` and otherwise 0, or `unknown`."""

    windows_variables: Mapping[str, str] = {}
    """Text that is replaced in a command for PowerShell or cmd.exe. `{root}` is the project's path."""

    windows_tool_shells: Sequence[str] = ("shell",)
    """What a call of the usual shell tool can hold on Windows: `shell` (POSIX) or `powershell` text."""

    windows_stdin_mark: bool = False
    """On Windows the payload may start with a byte order mark."""

    default_timeout: float = 60
    """The seconds that a hook gets when its handler sets no timeout."""

    timeout_unit: str = "seconds"
    """The unit of a handler's timeout: `seconds` or `milliseconds`."""

    order: str = "unknown"
    """How one call's hooks run: `concurrent`, `sequential` or `unstable`. Any other word means not known."""

    stops_at_deny: bool = False
    """Where hooks run in turn, a deny keeps the later ones from running."""

    payload: Mapping[str, Any] = {}
    """What a hook is sent. A value may be `{event}`, `{tool}`, `{arguments}`, `{root}` for the project's path,
    `{folder}` for the one that the hook starts in, or `{version}`."""

    protocol_payloads: Mapping[str, Mapping[str, Any]] = {}
    """Further fields of the payload, by the event's `protocol`. Any other protocol gets those under `default`."""

    folder_variables: Sequence[str] = ()
    """The variables that hold the project's path in a hook's environment."""

    payload_newline: bool = False
    """A newline follows the payload, without which the shell's `read` fails."""

    allow_overrules: bool = False
    """One hook's allow can cancel another's deny."""

    rewrites_race: bool = False
    """Of several hooks that rewrite a call, the last to finish wins. Otherwise the last one listed does."""

    sequential_key: str = ""
    """The key of a group that makes its hooks run in turn."""

    waits_for_output: bool | None = None
    """The agent waits for a child process that holds the hook's output open. Unset where not known."""

    conditions: bool = False
    """A handler can narrow its matcher with `if`."""

    reaches_loopback: bool = True
    """An HTTP hook on a loopback address can be reached."""

    mcp_name: str = ""
    """The name that hooks see for an MCP tool, with `{server}` and `{tool}` to fill in."""

    mcp_hyphens: bool = True
    """Hyphens in an MCP name are kept. Otherwise they become underscores."""

    plugin_root: Sequence[str] = ()
    """The variables that stand for a plugin's folder in its hooks' commands."""

    resolves_paths: Sequence[str] = ()
    """The tools whose path the agent makes absolute, with no `..` in it, before a hook sees the call."""

    absolute_paths_only: Sequence[str] = ()
    """The tools that refuse a relative path."""

    niche_paths: Mapping[str, str] = {}
    """For each niche tool, a pattern of the paths that it can write."""

    unreliable_outcomes: Mapping[str, str] = {}
    """For each tool, why its post-tool event does not show that the call succeeded."""

    local_dispatch: bool = False
    """The user's own code may dispatch tool calls, so a renamed tool affects that code too."""

    trust: str = ""
    """What each user must do before the project's hooks run. Empty where they run at once."""

    trust_per_hook: bool = False
    """Each hook is trusted separately, and again after it is edited."""

    loads_from: str = ""
    """Where a project's hooks are looked for: only in the `start-folder`, or only at the `git-root`."""

    managed_only_switch: str = ""
    """The managed setting that drops the hooks of projects and users."""

    guard_entry: Mapping[str, Any] = {}
    """How `enforce` registers its guard, with the keys of `GuardEntry` in `catalog/registering.py`."""

    guard_asks: bool = False
    """The guard may answer the `permissionDecision` ask: the call waits for the user, and is refused without one."""

    why_no_ask: str = "not every version in use is known to obey a hook's question"
    """Why the guard denies where a rule says `ask`. Completes "since ..."."""

    payload_mark: str = ""
    """A field that only this agent's payloads have. It tells the guard who started a hook of another agent's config."""

    managed_layer: Mapping[str, Any] = {}
    """Where an administrator registers it, with the keys of `ManagedLayer` in the same file."""

    fail_open_advice: str = "No setting changes that."
    """The fix for `fail-open` where the handler has no fail-closed setting."""

    fail_open_advice_is_posix: bool = False
    """That advice is a wrapper that only a POSIX shell runs, so a hook in PowerShell or cmd.exe gets another."""

    fail_closed_caveat: str = ""
    """What else to do after turning the fail-closed setting on. Completes "Then ..."."""

    writable_advice: str = ""
    """The fix for `guard-writable`. Without it, that rule is not reported."""

    also_read_by: str = ""
    """The provider that reads the same files by other rules. Reports say where that changes what a guard does."""

    native_controls: str = ""
    """The native controls that a repository can set. `none` for none; empty where they are not modelled."""

    controls_checked: bool = False
    """What the native controls do is established for this version. Otherwise a call that one concerns is `unknown`."""

    approving_answers: Mapping[str, Mapping[str, str]] = {}
    """For each event, the keys of an answer, joined by dots, with the value that skips the user's prompt."""

    prompt_event: str = ""
    """The event whose hooks can answer a permission prompt in the user's place."""

    account_shutdowns: Mapping[str, str] = {}
    """For each day, as YYYY-MM-DD, the kind of account that loses the agent then, whatever its version."""

    npm_package: str = ""
    """The package of an agent that `verify` and `--preview --agent` can run."""
    never_run: str = ""
    """A notice for an agent that is known only from its documentation."""

    def __init__(self, stated: Mapping[str, Any]) -> None:
        self.stated = stated
        self._views: dict[type, Any] = {}
        vars(self).update(stated)

    @classmethod
    def of(cls, catalog: _Catalog) -> Self:
        """The catalog's facts as this class declares them. They are checked on first use."""
        shared = catalog.behaviour
        if cls not in shared._views:
            for name, value in shared.stated.items():
                if problem := cls.problem(name, value):
                    raise AuditError(f"the catalog of {catalog.provider}: {problem}")
            shared._views[cls] = cls(shared.stated)
        view: Self = shared._views[cls]
        return view

    @classmethod
    def types(cls) -> Mapping[str, Any]:
        """Each declared fact with its type."""
        if cls not in _TYPES:
            _TYPES[cls] = get_type_hints(cls)
        return _TYPES[cls]

    @classmethod
    def problem(cls, name: str, value: object) -> str:
        """Why a catalog cannot state this fact; empty if it can.

        The entries of a list or mapping are not checked, because format 1 accepts any and must go on opening.
        """
        if name not in cls.types():
            return unknown("behaviour", name, cls.types())
        accepted, form = _form(cls.types()[name])
        return "" if type(value) in accepted else f"{name} must be {form}"

    @classmethod
    def form(cls, name: str) -> str:
        """A fact's type in plain words."""
        return _form(cls.types()[name])[1]


def _form(declared: Any) -> tuple[tuple[type, ...], str]:
    return _FORMS.get(declared) or _FORMS[get_origin(declared)]
