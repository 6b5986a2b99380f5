"""What Windows adds to the reading of a hook: PowerShell scripts, and what differs from one machine to the next."""

import re
from collections.abc import Iterator
from contextlib import suppress

from auditor.analysis.windows.powershell_words import without_text
from auditor.guards.model import IgnoredAnswer, LaunchFault, Reading, ToolVerdict
from auditor.project.errors import LimitError
from auditor.project.source import Source
from auditor.project.view import Project, Unreadable
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook
from auditor.providers.windows import WindowsStart

_MAY_ANSWER_IN_JSON = re.compile(r"(?i)ConvertTo-Json|decision|permission\b|\bcontinue[\"']|allow_?tool")
_DELEGATES = re.compile(r"(?im)(^|[;{|=])\s*([&.] |import-module|invoke-|iex\b|python|py\b|node|bash|pwsh)|::exit")
_ENDING = re.compile(r"(?i)(write-error\b[^\n;]*[\s;]+)?\b(exit|return|throw)\b[ \t(]*([^\s;)}]*)")
_STOPS_AT_ERRORS = re.compile(r"""(?im)^\s*\$ErrorActionPreference\s*=\s*["']stop""")
_TEXT_FROM_STDIN = re.compile(r"json\.loads?\(sys\.stdin(\.read\(\))?\)|JSON\.parse\(")
_DROPS_THE_MARK = re.compile(r"(?i)utf[-_]8[-_]sig|ufeff|\.trim(Start)?\(|TextDecoder")


def on_windows(reading: Reading, start: WindowsStart, hook: Hook, provider: Provider, project: Project) -> Reading:
    sources = list(_sources(reading, project))
    kinds = {verdict.kind for verdict in reading.verdicts.values()}
    only_powershell = len(sources) == 1 and sources[0].path.lower().endswith(".ps1")
    if "unconfirmed" in kinds and only_powershell and (lost := _lost_deny(sources[0], start, hook, provider)):
        verdicts = dict.fromkeys(reading.verdicts, ToolVerdict("cannot", at=lost.at))
        return reading._replace(verdicts=verdicts, meant_to_deny=True, ignored=lost)
    doubts = {"can": start.doubt, "unconfirmed": start.doubt}
    answers_in_json = any(_MAY_ANSWER_IN_JSON.search(source.text) for source in sources)
    exit_two = provider.judge(hook, Answer(2, "", "reason"))
    if start.loses_exit_code and exit_two.outcome != "blocked" and not answers_in_json:
        doubts["unconfirmed"] = start.doubt or "its code is not read, and its exit code does not reach the agent"
    verdicts = {
        name: ToolVerdict("unknown", doubts[verdict.kind]) if doubts.get(verdict.kind) else verdict
        for name, verdict in reading.verdicts.items()
    }
    risks = _risks(reading, sources, hook, provider) if kinds - {"cannot"} else ()
    return reading._replace(verdicts=verdicts, faults=(*reading.faults, *risks))


def _sources(reading: Reading, project: Project) -> Iterator[Source]:
    for name in reading.scripts:
        with suppress(Unreadable, LimitError):
            yield from filter(None, [project.read(name)])


def _lost_deny(script: Source, start: WindowsStart, hook: Hook, provider: Provider) -> IgnoredAnswer | None:
    """A PowerShell script is not followed. But one that can deny only by exit code shows which codes it can give."""
    code = without_text(script.text)
    if _MAY_ANSWER_IN_JSON.search(script.text) or _DELEGATES.search(code):
        return None
    stops_at_errors = _STOPS_AT_ERRORS.search(script.text) and not re.search(r"(?i)\bcatch\b|-ErrorAction", code)
    lost = []
    for found in _ENDING.finditer(code):
        word, operand = found[2].lower(), found[3]
        if word == "exit" and not re.fullmatch(r"\d{0,3}", operand):
            return None
        if word == "throw" or (word == "exit" and found[1] and stops_at_errors):
            given, why = 1, "an error ends the script with exit 1; "
        elif word == "return" and operand == "2":
            given, why = 0, "`return` prints its value and sets no exit code; "
        elif word == "exit" and int(operand or 0):
            given, why = int(operand), ""
        else:
            continue
        verdict = provider.judge(hook, Answer(given, "" if given else operand, "reason"))
        if verdict.outcome != "runs" or (given and start.exits):
            return None
        line = script.line(code.count("\n", 0, found.start(2)) + 1)
        lost.append((operand != "2", IgnoredAnswer(line, given, why + verdict.reason, "deny")))
    return min(lost, key=lambda ranked: ranked[0])[1] if lost else None


def _risks(reading: Reading, sources: list[Source], hook: Hook, provider: Provider) -> Iterator[LaunchFault]:
    if re.search(r"(^|[\s;&|])python3\s", hook.shown) and not re.search(r"(^|[\s;&|])(python|py|uv)\s", hook.shown):
        yield LaunchFault("store-python", reading.label, hook.at)
    for source in sources if provider.behaviour.windows_stdin_mark else ():
        if (found := _TEXT_FROM_STDIN.search(source.text)) and not _DROPS_THE_MARK.search(source.text):
            yield LaunchFault("stdin-mark", source.path, source.line(source.text.count("\n", 0, found.start()) + 1))
            return
