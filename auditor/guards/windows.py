"""What Windows adds to the reading of a hook: PowerShell scripts, and what differs from one machine to the next."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from auditor.analysis.windows.powershell_words import without_text
from auditor.guards.model import IgnoredAnswer, LaunchFault, Reading, ToolVerdict
from auditor.guards.source_text import Sources
from auditor.project.source import Source
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook
from auditor.providers.windows import WindowsStart

_MAY_ANSWER_IN_JSON = re.compile(r"(?i)ConvertTo-Json|decision|permission\b|\bcontinue[\"']|allow_?tool")
_DELEGATES = re.compile(r"(?im)(^|[;{|=])\s*([&.] |import-module|invoke-|iex\b|python|py\b|node|bash|pwsh)|::exit")
_ENDING = re.compile(r"(?i)(write-error\b[^\n;]*[\s;]+)?\b(exit|return|throw)\b[ \t(]*([^\s;)}]*)")
_STOPS_AT_ERRORS = re.compile(r"""(?im)^\s*\$ErrorActionPreference\s*=\s*["']stop""")
_TEXT_FROM_STDIN = re.compile(r"json\.loads?\(sys\.stdin(\.read\(\))?\)|JSON\.parse\(")
_DROPS_THE_MARK = re.compile(r"(?i)utf[-_]8[-_]sig|ufeff|\.trim(Start)?\(|TextDecoder")


def on_windows(reading: Reading, start: WindowsStart, hook: Hook, provider: Provider, sources: Sources) -> Reading:
    """Correct a reading for how Windows starts the hook: a deny may be lost there, or be in doubt."""
    scripts = [source for name in reading.scripts if (source := sources.source(name))]
    kinds = {verdict.kind for verdict in reading.verdicts.values()}
    only_powershell = len(scripts) == 1 and scripts[0].path.lower().endswith(".ps1")
    if "unconfirmed" in kinds and only_powershell and (lost := _lost_deny(scripts[0], start, hook, provider)):
        verdicts = dict.fromkeys(reading.verdicts, ToolVerdict("cannot", at=lost.at))
        return reading._replace(verdicts=verdicts, meant_to_deny=True, ignored=lost)
    doubts = {"can": start.doubt, "unconfirmed": start.doubt}  # by kind of verdict: why it becomes `unknown`
    if not start.doubt and _cannot_answer(scripts, start, hook, provider):
        doubts["unconfirmed"] = "its code is not read, and its exit code does not reach the agent"
    verdicts = dict(reading.verdicts)
    for name, verdict in reading.verdicts.items():
        if doubt := doubts.get(verdict.kind):
            verdicts[name] = ToolVerdict("unknown", doubt)
    risks = _risks(reading, scripts, hook, provider) if kinds - {"cannot"} else ()
    return reading._replace(verdicts=verdicts, faults=(*reading.faults, *risks))


def _cannot_answer(scripts: list[Source], start: WindowsStart, hook: Hook, provider: Provider) -> bool:
    """Whether the shell loses exit code 2, and the scripts show no other way to deny."""
    if not start.loses_exit_code or provider.judge(hook, Answer(2, "", "reason")).outcome == "blocked":
        return False
    return not any(_MAY_ANSWER_IN_JSON.search(script.text) for script in scripts)


class _ScriptEnd(NamedTuple):
    """A statement with which a PowerShell script may mean to deny."""

    line: int
    written: str  # the operand
    code: int  # the exit code that comes of it
    why: str = ""  # where that is not the one written


def _lost_deny(script: Source, start: WindowsStart, hook: Hook, provider: Provider) -> IgnoredAnswer | None:
    """A PowerShell script is not followed. But one that can deny only by exit code shows which codes it can give."""
    lost = []
    for end in sorted(_script_ends(script), key=lambda end: end.written != "2"):
        answer = Answer(end.code, "" if end.code else end.written, "reason")
        verdict = provider.judge(hook, answer)
        if verdict.outcome != "runs" or (end.code and start.exits):
            return None
        lost.append(IgnoredAnswer(script.line(end.line), answer, end.why + verdict.reason, "deny"))
    return lost[0] if lost else None


def _script_ends(script: Source) -> list[_ScriptEnd]:
    """Empty where the script may also answer in another way, or with a code that it computes."""
    code = without_text(script.text)
    if _MAY_ANSWER_IN_JSON.search(script.text) or _DELEGATES.search(code):
        return []
    stops_at_errors = _STOPS_AT_ERRORS.search(script.text) and not re.search(r"(?i)\bcatch\b|-ErrorAction", code)
    ends = []
    for found in _ENDING.finditer(code):
        follows_an_error, word, operand = found[1], found[2].lower(), found[3]
        line = code.count("\n", 0, found.start(2)) + 1
        if word == "exit" and not re.fullmatch(r"\d{0,3}", operand):
            return []
        if word == "throw" or (word == "exit" and follows_an_error and stops_at_errors):
            ends.append(_ScriptEnd(line, operand, 1, "an error ends the script with exit 1; "))
        elif word == "return" and operand == "2":
            ends.append(_ScriptEnd(line, operand, 0, "`return` prints its value and sets no exit code; "))
        elif word == "exit" and int(operand or 0):
            ends.append(_ScriptEnd(line, operand, int(operand)))
    return ends


def _risks(reading: Reading, sources: list[Source], hook: Hook, provider: Provider) -> Iterator[LaunchFault]:
    if re.search(r"(^|[\s;&|])python3\s", hook.shown) and not re.search(r"(^|[\s;&|])(python|py|uv)\s", hook.shown):
        yield LaunchFault("store-python", reading.label, hook.at)
    if not provider.behaviour.windows_stdin_mark:
        return
    for source in sources:
        if (found := _TEXT_FROM_STDIN.search(source.text)) and not _DROPS_THE_MARK.search(source.text):
            yield LaunchFault("stdin-mark", source.path, source.line(source.text.count("\n", 0, found.start()) + 1))
            return
