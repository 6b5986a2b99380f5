"""Run a call past hooks that only write down what they are sent."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from auditor.runtime.verify.drivers.base import MARK, Script
from auditor.runtime.verify.runner import Runner
from auditor.runtime.verify.scratch import Contents
from auditor.runtime.verify.session import Observation

EVERY_TOOL = ""  # as a matcher


@dataclass(frozen=True)
class Heard:
    seen: Observation
    payloads: Mapping[str, Any]  # by the matcher of each hook that was started


def listen(agent: Runner, script: Script, matchers: Sequence[str] = ()) -> Heard:
    """There is one hook for each matcher, and one for every tool, which also denies a call that may do harm."""
    logs = {matcher: f"payload-{number}.json" for number, matcher in enumerate([*matchers, EVERY_TOOL])}
    handlers = {matcher: {"command": f"cat > {log}"} for matcher, log in logs.items()}
    if not script.harmless:
        handlers[EVERY_TOOL]["command"] += f"; {agent.driver.denying_handler['command']}"
    contents = Contents(files=agent.driver.config_of(handlers))
    with agent.scratch(contents.for_script(script)) as scratch:
        seen = agent.play(script, scratch)
        written = {matcher: scratch.copy / log for matcher, log in logs.items()}
        return Heard(seen, {matcher: _parsed(log.read_bytes()) for matcher, log in written.items() if log.is_file()})


def _parsed(text: bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text.decode(errors="replace")


def layout(payload: Any, hook_name: str) -> str:
    """Where the payload of the shell's marker call has the tool's name and the command: `tool_name, input.command`."""
    texts = dict(_texts(payload, ()))
    names = [place for place, text in texts.items() if text == hook_name]
    commands = [place for place, text in texts.items() if MARK in text]
    return ", ".join([*names[:1], *commands[:1]])


def _texts(value: Any, keys: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield ".".join(keys), value
    elif isinstance(value, Mapping):
        for key, member in value.items():
            yield from _texts(member, (*keys, key))


def tool_name_in(payload: Any, layout: str) -> str:
    """The tool's name in a payload that has this layout."""
    return dict(_texts(payload, ())).get(layout.partition(",")[0], "")
