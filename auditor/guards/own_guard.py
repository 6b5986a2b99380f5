"""The guard that `audit enforce` writes is not interpreted: our own copy of its code judges a call by its rules."""

import io
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

from auditor.analysis.core import files
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.process import ProcessState
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import NotFollowed
from auditor.catalog.model import Tool
from auditor.effects.bundled import bundled_programs, program_data
from auditor.effects.disk import Disk
from auditor.effects.model import UnreadableCallError
from auditor.enforcer import answers
from auditor.enforcer.calls import decode
from auditor.enforcer.guard import RULES_FORMAT, Guard
from auditor.enforcer.rules import OWN_RULE
from auditor.enforcer.stored import PROJECT_FOLDER, RULES
from auditor.enforcer.waivers import is_waived
from auditor.guards.calls import TrialCall
from auditor.guards.own_code import FORMAT_1_DIGESTS, current_digests, digests_in
from auditor.matching.paths import PathPattern
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.project.view import Project, Unreadable

_DAMAGED = (AuditError, Unreadable, ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True, eq=False)
class OwnGuard:
    guard: Guard
    waivers: Sequence[Mapping[str, Any]]
    folder: str  # from the project's root, or absolute for the guard of a user or a machine
    rules_file: str | None  # the project's, where the guard reads one

    @property
    def script(self) -> str:
        return f"{self.folder}/hook.py"

    def start(self, run: Run, process: ProcessState) -> int:
        """Answer as the script does. A symbolic run lets the call pass, and so shows what else the hook does."""
        if self.rules_file:
            files.script(run, self.rules_file)
        run.need_payload_text()
        payload = run.read_all(process.stdin)
        form, agent, *_ = [*map(str, process.argv[1:]), "", ""]
        if not run.setting.concrete:
            answer = None
        elif isinstance(payload, str) and payload:
            answer = self._answer(json.loads(payload), agent, Disk(run.setting.root, HOME))
        else:
            raise NotFollowed(f"does not hand the call to {self.script}")
        if answer == "ask":
            form = self.guard.agents["asks"][agent]
        with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
            code = answers.give(answer, form, "A rule forbids this.") if answer else answers.let_run(form)
        run.write(process.stdout, stdout.getvalue())
        run.write(process.stderr, stderr.getvalue())
        return code

    def _answer(self, payload: object, agent: str, disk: Disk) -> str | None:
        try:
            tool = decode(payload, self.guard.agents).tool
            breaches = self.guard.breaches(payload, disk)
        except UnreadableCallError:
            raise NotFollowed(f"gives {self.script} a call that it cannot read") from None
        given = {breach.entry.answer for breach in breaches if not is_waived(breach, self.waivers, agent, tool, disk)}
        if "deny" in given:
            return "deny"
        if "ask" in given:
            return "ask" if agent in self.guard.agents["asks"] else "deny"
        return None

    def examples(self, tool: Tool) -> Iterator[TrialCall]:
        """Calls of the tool that the rules forbid, those of the policy's own rules first."""
        written, read = self._paths("write"), self._paths("read")
        if tool.effect == "shell":
            yield from (TrialCall(command=text) for text in self._texts("run"))
            yield from (TrialCall(command=f"cat {path}") for path in read)
            yield from (TrialCall(command=f"touch {path}") for path in written)
        elif tool.effect == "read":
            yield from (TrialCall(path=path) for path in read)
        elif tool.effect == "file-write":
            yield from (TrialCall(path=path) for path in written)
        elif tool.effect == "external":
            yield from (TrialCall(server_tool="write_file", others=(("path", path),)) for path in written)
        elif tool.effect == "network":
            for host in self._texts("fetch"):
                url = f"https://{host}/"
                yield TrialCall(others=(("url", url), ("prompt", url)))

    def _paths(self, kind: str) -> list[str]:
        return [path for entry in self._entries(kind) for path in PathPattern(entry["text"]).examples()[:1]]

    def _texts(self, kind: str) -> list[str]:
        return [entry["text"].replace("*", "x") for entry in self._entries(kind)]

    def _entries(self, kind: str) -> list[Mapping[str, Any]]:
        """A few of those that stop a call, and one that protects the guard itself."""
        stopping = [rule for rule in self.guard.rules if rule.get("answer") != "log"]
        theirs = [entry for rule in stopping if rule["name"] != OWN_RULE for entry in rule.get(kind, ())]
        own = [entry for rule in stopping if rule["name"] == OWN_RULE for entry in rule.get(kind, ())]
        return [*theirs[: limits.WITNESS_EXAMPLES], *own[:1]]


def own_guard(project: Project, folder: str) -> OwnGuard | None:
    """None unless the guard in the folder is, byte for byte, one that we wrote. Its manifest is not asked."""
    try:
        digests = digests_in(project, folder)
        data = _data(project, folder, RULES)
        if digests == FORMAT_1_DIGESTS:
            agents = _format_1_agents(data)
        elif digests == current_digests() and _is_current(project, folder, data, ("project", "remote")):
            agents = _data(project, folder, "agents.json")
        else:
            return None
        guard = Guard(data["rules"], agents, bundled_programs())
        return _tried(OwnGuard(guard, data.get("waivers", ()), folder, f"{folder}/{RULES}"))
    except _DAMAGED:
        return None


def machine_guard(project: Project, installed_at: str) -> OwnGuard | None:
    """The same for the guard of a user or a machine, which also applies the rules that the project was given."""
    found = project.machine_folder(installed_at)
    if found is None:
        return None
    machine, folder = found
    try:
        data = _data(machine, folder, RULES)
        if not _is_current(machine, folder, data, ("managed", "user")):
            return None
        if digests_in(machine, folder) != current_digests():
            return None
        rules, waivers, rules_file = data["rules"], data["waivers"], None
        if added := _rules_of_project(project):
            unwaivable = {rule["name"] for rule in rules} - set(data["waivable"])
            granted = [waiver for waiver in added.get("waivers", ()) if waiver["rule"] not in unwaivable]
            rules, waivers, rules_file = [*rules, *added["rules"]], [*waivers, *granted], f"{PROJECT_FOLDER}/{RULES}"
        guard = Guard(rules, _data(machine, folder, "agents.json"), bundled_programs())
        return _tried(OwnGuard(guard, waivers, installed_at, rules_file))
    except _DAMAGED:
        return None


def _rules_of_project(project: Project) -> Mapping[str, Any]:
    """Empty where it has none, or those of another release, which are left to its own guard."""
    if not project.exists(f"{PROJECT_FOLDER}/{RULES}"):
        return {}
    data: Mapping[str, Any] = _data(project, PROJECT_FOLDER, RULES)
    return data if data.get("schema") == RULES_FORMAT else {}


def _tried(own: OwnGuard) -> OwnGuard:
    """Damaged rules raise here."""
    for effect in ("shell", "network"):
        list(own.examples(Tool("", effect)))
    return own


def _is_current(project: Project, folder: str, data: Mapping[str, Any], layers: Sequence[str]) -> bool:
    """What it knows of programs must be ours too, since that holds regexes which we would run."""
    if data["schema"] != RULES_FORMAT or data.get("layer", "project") not in layers:
        return False
    return bool(_data(project, folder, "programs.json") == program_data())


def _data(project: Project, folder: str, name: str) -> Any:
    return json.loads(project.read_bytes(f"{folder}/{name}") or b"")


def _format_1_agents(data: Mapping[str, Any]) -> dict[str, Any]:
    arguments = defaultdict(list, data["arguments"])
    return {**data, "arguments": arguments, "mcp_fields": [], "mcp_names": [], "asks": {}}
