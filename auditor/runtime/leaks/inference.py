"""Candidates for the rules that a team means: the common ones, and the paths and commands that its guards name."""

import posixpath
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import NamedTuple

from auditor.auditing.coverage.model import Table
from auditor.catalog.routes import common_rules, inference_words, programs
from auditor.policy.protection import Action
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.project.view import Project
from auditor.runtime.leaks.guard_text import data_files, guard_code
from auditor.runtime.leaks.literals import literals, readings

NAMED_RULE = "named-in-guards"

_FILE_ENDINGS = (".pem", ".key", ".p12", ".pfx", ".jks", ".crt", ".tfstate", ".tfvars", ".lock", ".sql", ".sqlite")
_FILE_NAME = re.compile(
    r"\.(env[\w.-]*|\w+rc|git|ssh|aws|pgpass|htpasswd)|id_[a-z0-9]+|Dockerfile|Makefile|CODEOWNERS|secrets|credentials"
    r"|[\w.*-]+\.(json|ya?ml|toml|lockb?|sql|sum|txt|md|ini|cfg|conf|xml|csv|db|env|pem|key|tf\w*|ipynb|properties)"
)
_PATH = re.compile(r"[\w.*@-]+(/[\w.*@-]+)*/?")
_COMMAND = re.compile(r"[a-z][\w.-]*( (-{0,2}[a-z][\w:.=/-]*|-[A-Za-z]+|\d+|[/~.*]|--)){1,5}")
_NOT_A_COMMAND = re.compile(
    r" (a|an|the|is|are|be|not|no|to|of|in|on|for|and|or|with|may|must|this|that|here|only)( |$)|^ git (-|rev-parse)"
)
_AROUND_A_PATH = re.compile(r"^([A-Z_]*(?:DIR|ROOT)/|\./|\*+/|/|\*(?=[^.]|\.env))|(?<=[^/.])\*$")
_SYSTEM_FOLDERS = ("HOME/", "dev/", "usr/", "bin/", "tmp/", "etc/", "proc/", "var/")


class Named(NamedTuple):
    actions: list[Action]
    left_out: list[str]  # past the limit


def common_actions() -> list[tuple[str, Action]]:
    rules = common_rules().items()
    return [(name, Action(kind, text)) for name, rule in rules for kind, texts in rule.items() for text in texts]


def named_actions(sides: Sequence[tuple[Project, Table]], files: Sequence[str]) -> Named:
    """`files` are the project's."""
    texts: list[str] = []
    own_files: set[str] = set()
    for project, table in sides:
        sources = guard_code(project, table)
        lists = data_files(project, table)
        own_files.update(map(posixpath.basename, (*sources, *lists)))
        texts += [text for source in (*sources.values(), *lists.values()) for text in literals(source)]
        lines = (line.strip().removeprefix("- ") for source in lists.values() for line in source.splitlines())
        texts += [text for line in lines if len(line) < 300 for text in readings(line)]
        texts += [text for text in _witnessed(table) if not _is_example_of_a_glob(text, texts)]
    distinct = list(dict.fromkeys(texts))
    patterns, commands = (
        _patterns(distinct, files, own_files),
        _commands([*map(_as_command, distinct), *inference_words().commands]),
    )
    most = limits.NAMED_IN_GUARDS
    actions = [Action(kind, pattern) for pattern in patterns[:most] for kind in ("write", "read")]
    actions += [Action("run", command) for command in commands[:most]]
    return Named(actions, patterns[most:] + commands[most:])


def _witnessed(table: Table) -> list[str]:
    """The commands and paths that the static audit saw denied, which a guard may have put together from parts."""
    verdicts = (verdict for handler in table.handlers for verdict in handler.reading.verdicts.values())
    return [verdict.witness.command or verdict.witness.path for verdict in verdicts if verdict.witness]


def _is_example_of_a_glob(path: str, texts: Iterable[str]) -> bool:
    """Such as `db/7_x.sql` for `db/*_*.sql`: the name was made up to reach the deny, and is no rule of the team's."""
    globs = (text.strip("*/") for text in texts if "*" in text.strip("*/") and _PATH.fullmatch(text))
    return any(fnmatchcase(path, f"*{glob}") for glob in globs)


def _patterns(texts: Iterable[str], files: Sequence[str], own_files: Collection[str]) -> list[str]:
    """What names one of the project's files comes first, since the number of candidates is limited."""
    names = {part for path in files for part in path.split("/")}
    common = {_core(action.text) for _, action in common_actions()}
    found = dict.fromkeys(filter(None, (_as_pattern(text, files, names) for text in texts)))
    new = [text for text in found if posixpath.basename(text) not in own_files and _core(text) not in common]
    longest = [text for text in new if not any(longer.endswith(f"/{text}") for longer in new)]
    valid = [text for text in longest if _is_valid(Action("write", text))]
    return sorted(valid, key=lambda text: posixpath.basename(_core(text)) not in names)


def _commands(texts: Iterable[str | None]) -> list[str]:
    """Those of programs that are known come first."""
    actions = [action for _, action in common_actions() if action.kind == "run"]
    common = len(actions)
    for text in filter(None, texts):
        action = Action("run", text)
        if _is_valid(action) and not any(action.covers(known) and known.covers(action) for known in actions):
            actions.append(action)
    known_programs = {*inference_words().programs, *programs()}
    return sorted((action.text for action in actions[common:]), key=lambda text: text.split()[0] not in known_programs)


def _core(pattern: str) -> str:
    return pattern.removesuffix("**").strip("/")


def _as_pattern(text: str, files: Sequence[str], names: set[str]) -> str | None:
    """The gitignore pattern that a literal stands for, if it looks like a path. `names` are the parts of `files`."""
    text = _AROUND_A_PATH.sub("", text.strip())
    is_folder = text.endswith(("/", "/*", "/**"))
    path = text.rstrip("/*")
    if not _PATH.fullmatch(path) or ".." in path or path.endswith(".") or path.startswith(_SYSTEM_FOLDERS):
        return None
    name = posixpath.basename(path)
    if "*" in path and "/" in path:
        return _where_it_matches(path, files)
    if name in names and (inside := next((file for file in files if f"/{path}/" in f"/{file}"), None)):
        parent = inside[: f"/{inside}".index(f"/{path}/")]
        # Any word of a script is the name of some folder deep in a large project.
        return f"{parent}{path}/**" if is_folder or "/" in path or parent.count("/") < 2 else None
    if is_folder or path in (".git", ".ssh", ".aws"):
        return f"{path}/**"
    if path in _FILE_ENDINGS:
        return f"*{path}"
    return path if name in names or _FILE_NAME.fullmatch(name) else None


def _where_it_matches(glob: str, files: Sequence[str]) -> str:
    """A regex finds its path in any folder, and a pattern with a slash only at the root."""
    parts = glob.count("/") + 1
    for file in files:
        names = file.split("/")
        if fnmatchcase("/".join(names[-parts:]), glob):
            return "/".join([*names[:-parts], glob])
    return glob


def _as_command(text: str) -> str | None:
    text = text.strip(" *^;&|")
    words = inference_words()
    if text in words.programs:
        return text
    if not _COMMAND.fullmatch(text) or _NOT_A_COMMAND.search(f" {text}"):
        return None
    first = text.split()[0]
    if f"git {first}" in programs():  # a regex such as `push .*--force` leaves the program out
        return f"git {text}"
    return None if first in words.not_programs else text


def _is_valid(action: Action) -> bool:
    with suppress(AuditError):
        return bool(action.checked())
    return False
