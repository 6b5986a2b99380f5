"""What the text of a hook's scripts shows without being interpreted. None of it can make a tool `guarded`."""

import posixpath
import re
from collections.abc import Iterable

from auditor.analysis.core.values import SourceLine
from auditor.project.errors import LimitError
from auditor.project.source import Location, Source
from auditor.project.view import Project, Unreadable
from auditor.providers.model import Hook

# Patterns stay text here, since most audits need none of them and compiling is slow.
SCRIPT_NAME = r"([\w.-]{1,60}\.(?:sh|py|[cm]?[jt]s|ps1|rb))\b"
_COMMENT_LINE = r"(?m)^[ \t]*(#|//|/?\*[ *\n]).*"
_FAILS_OPEN = r"(?i)((?:\bnot|n't|\bnever|\bno) (?:\w+ ){0,2})?\bfail(?:s|ing)?[- ]open"  # 1: a denial
_DECISION = r"""["':]\s*\\?["']?(?:deny|block)\\?["']"""
_PLAIN_DENY = rf"(?:exit|exitCode =|SystemExit|return)[ (]+2\b|{_DECISION}"
_ANY_DENY = (
    r"(?im)(?:exit|exitCode\s*=|\bquit)(?=[ (])[ (]*+(?!0\b|main\(\)|[);&|#}]|$)"  # any exit but a plain 0
    r"|\b(?:return|else)[ (]+(?:[1-9]|(?-i:[A-Z_]{3,})\b)"
    r"|(?<![a-z])(?:deny|denied|block|blocked|reject|ask)(?![a-z])|(?:continue|allow|approve)\w*\W{1,6}false"
)
_ERROR_RAISED = r"\b(?:raise|throw|assert|false)\b|(?m:^\s*!|set -\w*e)"
_STARTS_OTHER_CODE = (
    r"(?m)\b(?:exec|eval|source|subprocess|child_process|spawn|system|curl|npx|python3?|node|bash)\b"
    r"""|^\s+(?:import|from|\.) |(?:require|import)\((?!["'](?:node:)?(?:fs|path|os)["'])"""
)
_HANDLER = r"\b(?:catch|except)\b"
_READING_THE_PAYLOAD = re.compile(r"parse|loads?|read|readFileSync|read_?[sS]tdin\w*|(to)?String|str|trim|strip|get")


class Sources:
    """The scripts of one hook."""

    def __init__(self, hook: Hook, project: Project) -> None:
        self._hook = hook
        self._project = project

    def source(self, name: str) -> Source | None:
        def read() -> Source | None:
            try:
                return self._project.read(name)
            except (Unreadable, LimitError):
                return None

        return self._project.once(("source", name), read)

    def locate(self, site: SourceLine) -> Location:
        source = self.source(site.file) if site.file else None
        return source.line(site.line) if source else self._hook.at

    def _code(self, scripts: Iterable[str]) -> str:
        texts = [source.text for name in scripts if (source := self.source(name))]
        return re.sub(_COMMENT_LINE, "", "\n".join([self._hook.shown, *texts]))

    def has_plain_deny(self, scripts: Iterable[str]) -> bool:
        """Whether the code holds something that is written for no other purpose than to deny."""
        return bool(re.search(_PLAIN_DENY, self._code(scripts)))

    def has_no_deny(self, scripts: Iterable[str], *, errors_block: bool, every_branch_seen: bool) -> bool:
        """Whether the code holds nothing that could deny. A branch that no run has taken could start other code."""
        code = self._code(scripts)
        if re.search(_ANY_DENY, code) or (errors_block and re.search(_ERROR_RAISED, code)):
            return False
        if every_branch_seen:
            return True
        own = {posixpath.basename(name) for name in scripts}
        beyond_the_command = code.removeprefix(self._hook.shown)
        return set(re.findall(SCRIPT_NAME, code)) <= own and not re.search(_STARTS_OTHER_CODE, beyond_the_command)

    def says_it_fails_open(self, script: str) -> bool:
        source = self.source(script) if script else None
        if not source or ("-open" not in source.text.lower() and " open" not in source.text.lower()):
            return False
        denials = re.findall(_FAILS_OPEN, source.text)
        return bool(denials) and not any(denials)

    def only_reads_the_payload(self, block: SourceLine) -> bool:
        """Whether the `try` block on this line does nothing but read and parse, which a real payload survives."""
        source = self.source(block.file) if block.file else None
        lines = source.text.split("\n")[block.line - 1 :] if source else []
        body, *after = re.split(_HANDLER, "\n".join(lines[:8]), maxsplit=1)
        called = set(re.findall(r"(\w+)\(", body))
        return bool(after and called) and all(map(_READING_THE_PAYLOAD.fullmatch, called))
