"""Candidates for the rules that a team means: the common ones, and the paths and commands that its guards name."""

import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress

from auditor.auditing.coverage.model import Table
from auditor.catalog.routes import common_rules
from auditor.policy.protection import Action
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.project.secret_names import named_like_a_secret
from auditor.project.view import Project, Unreadable
from auditor.runtime.leaks.literals import literals, readings

NAMED_RULE = "named-in-guards"

_DATA_SUFFIXES = (".json", ".yaml", ".yml", ".toml", ".txt", ".conf", ".cfg", ".ini", ".list", "ignore")
_DATA_WORDS = re.compile(r"rule|protect|deny|block|guard|hook|polic|forbid|pattern|ignore", re.IGNORECASE)
_FILE_ENDINGS = (".pem", ".key", ".p12", ".pfx", ".jks", ".crt", ".tfstate", ".tfvars", ".lock", ".sql", ".sqlite")
_FILE_NAME = re.compile(
    r"\.(env[\w.-]*|\w+rc|git|ssh|aws|pgpass|htpasswd)|id_[a-z0-9]+|Dockerfile|Makefile|CODEOWNERS|secrets|credentials"
    r"|[\w.*-]+\.(json|ya?ml|toml|lockb?|sql|sum|txt|md|ini|cfg|conf|xml|csv|db|env|pem|key|tf\w*|ipynb|properties)"
)
_PATH = re.compile(r"[\w.*@-]+(/[\w.*@-]+)*/?")
_COMMAND = re.compile(r"[a-z][\w.-]*( (-{0,2}[a-z][\w:.=/-]*|-[A-Za-z]+|\d+|[/~.*]|--)){1,5}")
_LONE_PROGRAMS = ("sudo", "su", "curl", "wget", "ssh", "scp", "nc", "dd", "mkfs", "shutdown", "reboot", "printenv")
_NOT_A_COMMAND = re.compile(
    r" (a|an|the|is|are|be|not|no|to|of|in|on|for|and|or|with|may|must|this|that|here|only)( |$)|^ git (-|rev-parse)"
)
_SYSTEM_FOLDERS = ("HOME/", "dev/", "usr/", "bin/", "tmp/", "etc/", "proc/", "var/")


def common_actions() -> list[tuple[str, Action]]:
    rules = common_rules().items()
    return [(name, Action(kind, text)) for name, rule in rules for kind, texts in rule.items() for text in texts]


def named_actions(sides: Sequence[tuple[Project, Table]], files: Sequence[str]) -> list[Action]:
    """`files` are the project's. What names one of them comes first, since the number of candidates is limited."""
    texts: dict[str, None] = {}
    own: set[str] = set()
    for project, table in sides:
        code = _code(project, table)
        data = data_files(project, table)
        own.update(posixpath.basename(path) for path in (*code, *data) if path)
        texts |= dict.fromkeys(text for source in (*code.values(), *data.values()) for text in literals(source))
        lines = (line.strip().removeprefix("- ") for source in data.values() for line in source.splitlines())
        texts |= dict.fromkeys(text for line in lines if len(line) < 300 for text in readings(line))

    names = {part for path in files for part in path.split("/")}
    common = [action for _, action in common_actions()]
    patterns = [pattern for text in texts if (pattern := _as_pattern(text, files, names))]
    patterns = [
        pattern
        for pattern in dict.fromkeys(patterns)
        if posixpath.basename(pattern) not in own and not any(_core(pattern) == _core(known.text) for known in common)
    ]
    patterns = [name for name in patterns if not any(longer.endswith(f"/{name}") for longer in patterns)]
    patterns.sort(key=lambda pattern: posixpath.basename(_core(pattern)) not in names)
    actions = [Action(kind, pattern) for pattern in patterns[: limits.NAMED_IN_GUARDS] for kind in ("write", "read")]
    commands: list[Action] = []
    for text in (text.strip(" *^") for text in texts):
        if len(commands) < limits.NAMED_IN_GUARDS and _is_command(text):
            action = Action("run", text)
            if not any(action.covers(known) and known.covers(action) for known in (*common, *commands)):
                commands.append(action)
    return [action for action in (*actions, *commands) if _is_valid(action)]


def data_files(project: Project, table: Table) -> dict[str, str]:
    """The text of the lists that the guards read: files that they name, beside them or named like a list of rules."""
    found = {}
    for script, code in _code(project, table).items():
        folder = posixpath.dirname(script)
        for text in dict.fromkeys(literals(code)):
            name = re.sub(r"^.*[$)}]\w*/", "", text).lstrip("/")
            if not name.endswith(_DATA_SUFFIXES) or not _PATH.fullmatch(name):
                continue
            beside = [posixpath.normpath(posixpath.join(folder, name))] if folder else []
            for path in (*beside, *([posixpath.normpath(name)] if _DATA_WORDS.search(name) else [])):
                if not named_like_a_secret(path) and (content := _text(project, path)):
                    found[path] = content
    return found


def _code(project: Project, table: Table) -> dict[str, str]:
    """Each script's text by its path, and the hooks' command lines under the empty path."""
    handlers = [handler for handler in table.handlers if handler.hook.event.vetoes]
    code = {"": "\n".join(handler.hook.shown for handler in handlers)}
    for script in (script for handler in handlers for script in handler.reading.scripts):
        inline = table.setup.inline_files.get(script)
        code[script] = inline.text if inline else _text(project, script)
    return code


def _text(project: Project, path: str) -> str:
    with suppress(Unreadable, AuditError):
        return (project.read_bytes(path) or b"").decode(errors="replace")
    return ""


def _core(pattern: str) -> str:
    return pattern.removesuffix("**").strip("/")


def _as_pattern(text: str, files: Sequence[str], names: set[str]) -> str | None:
    """The gitignore pattern that a literal stands for, if it looks like a path. `names` are the parts of `files`."""
    text = re.sub(r"^([A-Z_]*(?:DIR|ROOT)/|\./|\*+/|/|\*(?=[^.]|\.env))|(?<=[^/.])\*$", "", text.strip())
    is_folder = text.endswith(("/", "/*", "/**"))
    path = text.rstrip("/*")
    if (
        not _PATH.fullmatch(path)
        or ".." in path
        or path.endswith(".")
        or not path.strip(".*")
        or path.startswith(_SYSTEM_FOLDERS)
    ):
        return None
    name = posixpath.basename(path)
    if name in names and (inside := next((file for file in files if f"/{path}/" in f"/{file}"), None)):
        parent = inside[: f"/{inside}".index(f"/{path}/")]
        # Any word of a script is the name of some folder deep in a large project.
        return f"{parent}{path}/**" if is_folder or "/" in path or parent.count("/") < 2 else None
    if is_folder or path in (".git", ".ssh", ".aws"):
        return f"{path}/**"
    if path in _FILE_ENDINGS:
        return f"*{path}"
    return path if name in names or _FILE_NAME.fullmatch(name) else None


def _is_command(text: str) -> bool:
    return text in _LONE_PROGRAMS or bool(_COMMAND.fullmatch(text) and not _NOT_A_COMMAND.search(f" {text}"))


def _is_valid(action: Action) -> bool:
    with suppress(AuditError):
        return bool(action.checked())
    return False
