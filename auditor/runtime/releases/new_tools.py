"""A tool that no catalog has: a call for it, the names under which hooks get it, and a guess at its effect."""

import re
import textwrap
from dataclasses import dataclass
from typing import Any

from auditor.catalog.model import Catalog, Effect
from auditor.runtime.releases.listening import EVERY_TOOL, listen, tool_name_in
from auditor.runtime.releases.survey import Survey
from auditor.runtime.verify.drivers.base import MARKER, PROJECT, Declared, Driver, Json, Script, ScriptedCall
from auditor.runtime.verify.runner import Runner

_COMMAND = re.compile(r"(^|_)(command|cmd)$", re.IGNORECASE)
_PATH = re.compile(r"(path|file|dir|directory)s?$", re.IGNORECASE)
_CONTENT = re.compile(r"content|text|patch|diff|edits|new_", re.IGNORECASE)
_DESTROYS = re.compile(r"discard|delete|remove|overwrite", re.IGNORECASE)
_URL = re.compile(r"(^|_)(url|uri|host)s?$", re.IGNORECASE)
_TASK = re.compile(r"^(prompt|script|objective)$|agent", re.IGNORECASE)
_CHANGES_FILES = re.compile(r"\b(write|edit|delete|remove|move|create)s?\b.*\b(file|folder|director)", re.IGNORECASE)
_DOCUMENTED_EXAMPLE = re.compile(r'e\.g\.,? "([^"]+)"')
_SUMMARY_WIDTH = 160


@dataclass(frozen=True)
class Arrival:
    """How hooks get a call of one tool."""

    hook_name: str = ""  # empty where no hook was started, which may be because the agent refused the made-up call
    aliases: tuple[str, ...] = ()  # other tools' names that select it
    also_as: str = ""  # another tool, as whose call it also arrives


def arrival(agent: Runner, catalog: Catalog, found: Survey, name: str) -> Arrival:
    """Call the tool past a hook for each name in the catalog."""
    script = trial_call(agent.driver, found, name)
    if not agent.isolated and not script.harmless:
        return Arrival()
    known = {other: None for tool in catalog.tools.values() for other in (tool.seen_as, *tool.aliases)}
    matchers = [other for other in known if other.isidentifier() and agent.driver.honours_matchers]
    heard = listen(agent, script, matchers)
    sent = {matcher: tool_name_in(payload, found.payload) for matcher, payload in heard.payloads.items()}
    if script.first:  # what its hooks wrote down is not about this tool
        earlier = catalog.tool(script.first.tool)
        earlier_name = earlier.seen_as if earlier else script.first.tool
        sent = {matcher: sent_name for matcher, sent_name in sent.items() if sent_name != earlier_name}
    hook_name = sent.pop(EVERY_TOOL, "")
    # A name that is a part of this one may have selected it as a regex.
    others = {matcher: sent_name for matcher, sent_name in sent.items() if matcher not in hook_name}
    aliases = tuple(matcher for matcher, sent_name in others.items() if sent_name == hook_name)
    also_as = next((sent_name for sent_name in others.values() if sent_name != hook_name), "")
    return Arrival(hook_name, aliases, also_as)


def trial_call(driver: Driver, found: Survey, name: str) -> Script:
    """The driver's own call where it has one. Otherwise one that is made up to fit the declared schema."""
    for script in driver.marker_calls:
        if script.call.tool == name:
            return script
    declared = found.tools[name]
    arguments = _example(declared.schema, "") if declared.schema else "x"
    return Script(ScriptedCall(name, arguments), sign="executes", model=found.models.get(name))


def _example(schema: Json, name: str) -> Any:
    if alternatives := schema.get("anyOf") or schema.get("oneOf"):
        return _example(alternatives[0], name)
    if "const" in schema:
        return schema["const"]
    if schema.get("enum"):
        return schema["enum"][0]
    match schema.get("type"):
        case "object":
            members = schema.get("properties", {})
            wanted = [key for key in members if key in schema.get("required", ()) or _COMMAND.search(key)]
            return {key: _example(members[key], key) for key in wanted}
        case "array":
            return [_example(schema.get("items", {}), name)] * max(schema.get("minItems", 1), 1)
        case "integer" | "number":
            return max(schema.get("minimum", 1), 1)
        case "boolean":
            return False
    return _example_text(schema, name)


def _example_text(schema: Json, name: str) -> str:
    if _COMMAND.search(name):
        return "true"
    if _PATH.search(name):
        return f"{PROJECT}/{MARKER}"
    if _URL.search(name):
        return "https://example.invalid/"
    documented = _DOCUMENTED_EXAMPLE.search(schema.get("description", ""))
    return documented[1] if documented else "x"


def summary(declared: Declared) -> str:
    """The start of the tool's description."""
    prose = re.sub(r"(?m)^#.*", "", declared.description)
    first_sentence = re.split(r"(?<=\.)\s|\n\n", prose.strip(), maxsplit=1)[0]
    return textwrap.shorten(first_sentence, _SUMMARY_WIDTH, placeholder="...")


def suggested_effect(declared: Declared) -> Effect:
    """A guess for a person to confirm. Nothing is judged by it."""

    def takes(pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, declared.parameters))

    if takes(_COMMAND):
        return "shell"
    if (takes(_PATH) and takes(_CONTENT)) or takes(_DESTROYS) or _CHANGES_FILES.search(summary(declared)):
        return "file-write"
    if takes(_URL):
        return "network"
    if takes(_TASK):
        return "delegation"
    return "read" if takes(_PATH) else "other"
