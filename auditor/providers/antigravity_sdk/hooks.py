"""Read `hooks=`: which event each entry is for, and what it is called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from auditor.analysis.configs.values import (
    ExternalCall,
    Instance,
    Map,
    ProjectClass,
    ProjectFunction,
    Seq,
    Slot,
    Unknown,
    Value,
    function_in,
    is_none,
)
from auditor.catalog.model import Event
from auditor.providers.antigravity_sdk.context import SdkContext, sdk_name
from auditor.providers.antigravity_sdk.facts import Facts

DECIDE = "pre_tool_call_decide"
# The keys of a published migration guide, and the SDK's own hook classes.
_OTHER_NAMES = {
    "pre_tool_use": DECIDE,
    "pre_tool_call": DECIDE,
    "pre_tool_execution": DECIDE,
    "post_tool_use": "post_tool_call",
    "post_tool_execution": "post_tool_call",
    "session_start": "on_session_start",
    "session_end": "on_session_end",
    "tool_confirmation": DECIDE,
    "ask_question": "on_interaction",
    "get_otel_hooks": "on_session_start",
}
_POLICY_BUILDERS = ("allow", "deny", "ask_user", "confirm_run_command", "safe_defaults", "workspace_only", "auto")


@dataclass(frozen=True)
class HookEntry:
    """`event` is None where the entry could not be followed to its definition."""

    name: str
    slot: Slot
    event: Event | None
    function: ProjectFunction | None = None


def event_named(context: SdkContext, name: str) -> Event | None:
    """By a decorator's name, a hook class's name, or a key."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name.removesuffix("Hook")).lower()
    found = context.catalog.events.get(_OTHER_NAMES.get(words, words))
    return found if found and found.name != "policies" else None


def read_entries(context: SdkContext, given: Slot) -> Iterator[HookEntry]:
    value = given.value
    if isinstance(value, Map):
        yield from _by_event(context, given, value)
    elif isinstance(value, Seq):
        yield from filter(None, (_entry(context, slot) for slot in value.slots))
    elif sdk_name(value) == "get_otel_hooks":
        yield from filter(None, [_entry(context, given)])
    elif isinstance(value, ProjectFunction | Instance) or _event_of(context, value):
        context.misuse(given.place, "`hooks` must be a list, so this raises ValidationError", "Put the hook in [ ].")
        yield from filter(None, [_entry(context, given)])
    elif not is_none(value):
        context.unknown(given.place, "the list `hooks`")


def _by_event(context: SdkContext, given: Slot, table: Map) -> Iterator[HookEntry]:
    entries = []
    for key, listed in table.slots.items():
        event = event_named(context, str(key)) or Event(str(key))
        slots = listed.value.slots if isinstance(listed.value, Seq) else [listed]
        for slot in slots:
            entries.append(HookEntry(_name(slot.value), slot, event, _body(context, slot.value)))
    events = [entry.event.name for entry in entries if entry.event and entry.event.name in context.catalog.events]
    decorators = (
        " or ".join(f"@hooks.{name}" for name in dict.fromkeys(events)) or "its event, such as @hooks.post_tool_call"
    )
    context.misuse(
        given.place,
        "`hooks` is one flat list in the SDK, so a dict by event raises ValidationError",
        f"Decorate each function with {decorators}, and write "
        f"LocalAgentConfig(hooks=[{', '.join(entry.name for entry in entries)}]).",
    )
    yield from entries


def _entry(context: SdkContext, slot: Slot) -> HookEntry | None:
    value, name = slot.value, _name(slot.value)
    if type(value) is Unknown and sdk_name(value) == "hooks":
        return None  # the config's own list, before an append
    if sdk_name(value) == "enforce":
        return HookEntry(name, slot, context.catalog.events["policies"])
    if event := _event_of(context, value):
        return HookEntry(name, slot, event, _body(context, value))
    if problem := _problem(value, name):
        when = "building the config" if Facts.of(context.catalog).checks_list_entries else "starting the agent"
        what, fix = problem
        context.misuse(slot.place, f"{what}, so {when} raises an error", fix)
        return None
    context.unknown(slot.place, f"the hook {name}")
    return HookEntry(name, slot, None)


def _problem(value: Value, name: str) -> tuple[str, str] | None:
    if isinstance(value, ProjectFunction):
        return f"{name} is a plain function, not a hook", f"Decorate it with its event, such as @hooks.{DECIDE}."
    if isinstance(value, ProjectClass):
        return f"{name} is a class, not a hook", f"List an instance: {name}()."
    if sdk_name(value).removesuffix("_all") in _POLICY_BUILDERS:
        return "a policy is not a hook", "Move it to `policies`."
    if isinstance(value, Instance):
        if all(isinstance(kind, ProjectClass) for kind in value.ancestors):
            return f"{name} has no hook base class", "Derive it from one, such as PreToolCallDecideHook."
        return None
    return None if isinstance(value, Unknown) else ("this entry of `hooks` is not a hook", "Keep the list flat.")


def _event_of(context: SdkContext, value: Value) -> Event | None:
    if isinstance(value, ExternalCall):
        return event_named(context, sdk_name(value))
    if isinstance(value, Instance):
        return next(filter(None, (event_named(context, sdk_name(kind)) for kind in value.ancestors)), None)
    return None


def _body(context: SdkContext, value: Value) -> ProjectFunction | None:
    return function_in(context.code.attribute(value, "run", value.place) if isinstance(value, Instance) else value)


def _name(value: Value) -> str:
    """What the author calls the hook: its variable or factory, and the function or class inside where that differs."""
    inner = _defined_name(value) or value.label or value.place.text
    label = value.label or inner
    return label if inner in label else f"{label} ({inner})"


def _defined_name(value: Value) -> str:
    if isinstance(value, Instance) and isinstance(kind := value.ancestors[0], ProjectClass):
        return kind.node.name
    if function := function_in(value):
        return function.name
    if isinstance(value, ExternalCall) and sdk_name(value) and value.arguments.slots:
        wrapped = value.arguments.items[0]  # by one of the SDK's decorators
        if isinstance(wrapped, Unknown):
            return wrapped.name.rpartition(".")[2]
    return value.last_name if isinstance(value, Unknown) else ""
