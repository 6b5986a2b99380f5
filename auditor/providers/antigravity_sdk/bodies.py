"""What the code of a hook or of a policy's predicate can answer, and which names it tests that never occur."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence

from auditor.analysis.configs.evaluator import CallTrace
from auditor.analysis.configs.values import (
    UNNAMED,
    Const,
    ExternalCall,
    Map,
    Place,
    ProjectFunction,
    Slot,
    Unknown,
    Value,
    is_none,
    text_of,
)
from auditor.catalog.model import Tool
from auditor.providers.antigravity_sdk.context import SdkContext, sdk_name
from auditor.providers.antigravity_sdk.facts import Facts
from auditor.providers.antigravity_sdk.names import real_name

_CALL, _ARGUMENTS = "<call>", "<call>.args"
_MAY_RAISE = re.compile(r"check|validate|ensure|require|enforce|assert|verify|raise", re.I)


def _parameters(function: ProjectFunction) -> list[ast.arg]:
    spec = function.node.args
    parameters = [*spec.posonlyargs, *spec.args]
    return parameters if function.receiver is None else parameters[1:]  # without `self`


def _annotation(parameter: ast.arg) -> str:
    return ast.unparse(parameter.annotation).strip("'\"").rpartition(".")[2] if parameter.annotation else ""


def read_decider(context: SdkContext, function: ProjectFunction, name: str, custom: Collection[str]) -> bool | None:
    """Whether a `pre_tool_call_decide` hook can block. `custom` are the config's own tools."""
    parameters = _parameters(function)
    is_context = [parameter.arg == "context" or _annotation(parameter) == "HookContext" for parameter in parameters]
    if function.owner and function.name == "run" and len(parameters) == 2:
        is_context = [True, False]
    trial = context.code.trace_call(
        function, [Unknown(function.place, UNNAMED if takes_context else _CALL) for takes_context in is_context]
    )
    answers = {_blocks(context, result, name) for result in trial.results}
    if any(_MAY_RAISE.search(call.last_name) for call in trial.calls):
        answers.add(None)
    if trial.raises:
        answers.add(True)
    if answers <= {False}:
        return False
    tools = _check_names(context, trial, name, custom)
    if tools or not custom:
        _check_keys(context, trial, name, tools or list(context.catalog.tools.values()))
    return True if True in answers else None


def _blocks(context: SdkContext, result: Value, name: str) -> bool | None:
    if isinstance(result, ExternalCall) and sdk_name(result) == "HookResult" and not result.keywords.rest:
        allow = result.keywords.get("allow")
        return allow is not None and not (isinstance(allow, Const) and bool(allow.value))
    if isinstance(result, Unknown):
        return None
    if what := _mistaken_allow(result):
        message = f"{name} can return {what}, which the SDK takes as a failure: that call is denied"
        fix = "Return HookResult(allow=True) or HookResult(allow=False)."
        context.misuse(result.place, message, fix, level="warning")
    return True


def _mistaken_allow(result: Value) -> str:
    """The name of a result that was probably meant to let the call run. Empty for any other."""
    if isinstance(result, Map):
        return "a dict"
    if is_none(result):
        return "nothing"
    return "True" if isinstance(result, Const) and result.value is True else ""


def check_observer(context: SdkContext, function: ProjectFunction, name: str) -> None:
    """A post-tool hook's answer is ignored."""
    for result in context.code.trace_call(function, []).results:
        if not isinstance(result, ExternalCall) or sdk_name(result) != "HookResult":
            continue
        allow = result.keywords.get("allow")
        if isinstance(allow, Const) and not allow.value:
            message = f"{name} denies after the tool has run, and the SDK ignores its answer"
            context.misuse(result.place, message, "Decorate it with @hooks.pre_tool_call_decide.")


def always_approves(context: SdkContext, handler: ProjectFunction) -> bool:
    trial = context.code.trace_call(handler, [])
    return not trial.raises and all(isinstance(result, Const) and result.value for result in trial.results)


def check_result(context: SdkContext, call: ExternalCall) -> None:
    """`HookResult` drops the fields that it does not know, and `allow` is true by default."""
    if call.arguments.slots:
        message = "HookResult takes keywords only, so this raises TypeError and the call is denied"
        context.misuse(call.place, message, "Write HookResult(allow=..., message=...).")
    elif "allow" not in call.keywords.slots and not call.keywords.rest:
        for key, slot in call.keywords.slots.items():
            value = slot.value.value if isinstance(slot.value, Const) else None
            means_allow = str(value).lower() in ("allow", "approve") or (
                value is True and re.match("allow|approve", key)
            )
            if key not in ("message", "modified_args", "reason") and not means_allow:
                message = f"HookResult has no field `{key}`: it is dropped, and the call is allowed"
                context.misuse(slot.place, message, 'Write HookResult(allow=False, message="...").')


def read_predicate(context: SdkContext, function: ProjectFunction, tools: Sequence[Tool]) -> bool:
    """Check the keys that a rule's `when` reads. False where it is true for no call of `tools`."""
    parameters = _parameters(function)
    annotation = _annotation(parameters[0]) if parameters else "none"
    if annotation != "ToolCall" and not re.match(r"$|dict|Dict|Mapping|Any", annotation.partition("[")[0]):
        return True
    given = Unknown(function.place, _CALL if annotation == "ToolCall" else _ARGUMENTS)
    if not _check_keys(context, context.code.trace_call(function, [given]), "this predicate", tools):
        return True
    real = Map(
        function.place,
        {key: Slot(Unknown(function.place), function.place) for tool in tools for key in tool.parameters},
    )
    results = context.code.trace_call(function, [real], conditions_unknown=False).results
    return annotation == "ToolCall" or not all(isinstance(result, Const) and not result.value for result in results)


def _is(value: Value, name: str) -> bool:
    """Whether the value is the one called `name`, also as `.value` or `.lower()` of it."""
    if not isinstance(value, Unknown):
        return False
    written = f"{value.name}()" if isinstance(value, ExternalCall) else value.name
    return re.sub(r"(\.value|\.lower\(\))+$", "", written) == name


def _compared_names(context: SdkContext, trial: CallTrace) -> Iterator[tuple[str, Place]]:
    for left, right in trial.compared:
        for subject, other in ((left, right), (right, left)):
            if _is(subject, f"{_CALL}.name"):
                yield from context.tool_names(context.code.snapshot(other)) or ()


def _check_names(context: SdkContext, trial: CallTrace, hook: str, custom: Collection[str]) -> list[Tool]:
    """The built-in tools that the hook picks out by name."""
    compared = dict(_compared_names(context, trial))
    tools = context.catalog.tools
    for name, place in compared.items():
        if name not in tools and name not in custom:
            real, why, _ = real_name(context.catalog, name)
            # A server's tools reach a hook under bare names, which may be anything.
            may_be_custom = (
                any(custom_name.endswith("*") for custom_name in custom)
                and name not in Facts.of(context.catalog).model_names
            )
            if real and real not in compared and not may_be_custom:
                message = f"{hook} waits for {name!r}, but hooks see {real!r}: {why}"
                context.misuse(place, message, f"Compare with {real!r}.", tools=(real,))
    return [] if any(name in custom for name in compared) else [tools[name] for name in compared if name in tools]


def _keys_read(trial: CallTrace) -> Iterator[tuple[str, Place]]:
    pairs = [*trial.indexed, *((container, key) for key, container in trial.compared)]
    pairs += [(call.owner, call.arguments.items[0]) for call in trial.calls if call.owner and call.arguments.slots]
    return ((name, key.place) for owner, key in pairs if _is(owner, _ARGUMENTS) and (name := text_of(key)))


def _check_keys(context: SdkContext, trial: CallTrace, reader: str, tools: Sequence[Tool]) -> bool:
    """Whether the code reads a known wrong key, and none that these tools send."""
    keys = dict(_keys_read(trial))
    sent = {key: tool for tool in tools for key in tool.parameters}
    if not sent or keys.keys() & sent.keys():
        return False
    usual = {key for tool in context.catalog.tools.values() for key in tool.parameters}
    wrong = Facts.of(context.catalog).wrong_keys
    for key, place in keys.items():
        if key in wrong or key in usual or key.lower() in map(str.lower, sent):
            guess = wrong.get(key) or next((sent_key for sent_key in sent if sent_key.lower() == key.lower()), "")
            real = guess if guess in sent else next(iter(sent))
            message = f"{reader} reads {key!r}, but in {context.catalog.version} {sent[real].name} sends {real!r}"
            context.misuse(place, message, f"Read {real!r}.", tools=(sent[real].name,))
            return True
    return False
