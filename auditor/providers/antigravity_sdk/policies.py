"""Read `policies=` into rules, and find which rules decide each tool."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from auditor.analysis.configs.values import (
    ExternalCall,
    Instance,
    Place,
    ProjectFunction,
    Seq,
    Slot,
    Unknown,
    Value,
    function_in,
    is_none,
)
from auditor.providers.antigravity_sdk.context import SdkContext, argument, flattened, keyword, sdk_name
from auditor.providers.antigravity_sdk.facts import Facts
from auditor.providers.antigravity_sdk.tools import server_target
from auditor.providers.model import Hook

Decision = Literal["deny", "ask_user", "allow"]
_DECISIONS: tuple[Decision, ...] = ("deny", "ask_user", "allow")  # in order of precedence
_ENUM: Mapping[str, Decision] = {"DENY": "deny", "ASK_USER": "ask_user", "APPROVE": "allow"}


@dataclass(frozen=True)
class SdkPolicy:
    decision: Decision
    target: str
    place: Place
    builder: str  # as the user would know it
    guard: str = ""  # names the code that decides, where the rule does not always give one answer
    when: Value | None = field(default=None, compare=False)
    handler: Value | None = field(default=None, compare=False)
    conditional: bool = False
    written: bool = False  # the user typed the target

    @property
    def rank(self) -> tuple[int, int]:
        return self._breadth, _DECISIONS.index(self.decision)

    @property
    def _breadth(self) -> int:
        """One tool, then a server's tools, then those that `auto()` assesses, then all."""
        if self.builder == "auto":
            return 2
        if self.target == "*":
            return 3
        return 1 if self.target.endswith("/*") else 0

    def matches(self, tool: str) -> bool:
        return self.target in ("*", tool) or ("/" in tool and self.target == f"{tool.partition('/')[0]}/*")


@dataclass(frozen=True, eq=False)
class RuleHook(Hook):
    """A rule that asks, or that has a condition."""

    decides: Mapping[str, str] = field(default_factory=dict)  # tool to why only some calls get here, if so


@dataclass(frozen=True)
class SdkRuling:
    denied_by: str = ""
    guards: tuple[SdkPolicy, ...] = ()


def decide(rules: Sequence[SdkPolicy], tool: str, unmatched_denied: bool) -> SdkRuling:
    """Specific rules go before wildcards, then deny before ask before allow. The first that applies decides."""
    passed: list[SdkPolicy] = []
    final = None
    for rule in sorted((rule for rule in rules if rule.matches(tool)), key=lambda rule: rule.rank):
        if not rule.conditional:
            final = rule
            break
        passed.append(rule)
    if final and final.decision == "ask_user":
        return SdkRuling(guards=(*passed, final))
    ends_in_deny = final.decision == "deny" if final else unmatched_denied
    if ends_in_deny:
        if any(rule.decision != "deny" for rule in passed):
            return SdkRuling(guards=tuple(passed))
        return SdkRuling(f"denied by {final.builder}" if final else "denied, as no policy allows it")
    return SdkRuling(guards=tuple(rule for rule in passed if rule.decision != "allow"))


def default_rules(place: Place) -> list[SdkPolicy]:
    return [
        SdkPolicy("deny", "run_command", place, "the default policy"),
        SdkPolicy("allow", "*", place, "the default policy"),
    ]


def read_rules(context: SdkContext, given: Slot) -> list[SdkPolicy] | None:
    """None where any rule is unknown: an unseen one may overrule the others."""
    rules: list[SdkPolicy] = []
    complete = True
    for slot in flattened(given):
        value = slot.value
        if type(value) is Unknown and sdk_name(value) == "policies":
            rules += default_rules(slot.place)
        elif isinstance(value, ExternalCall) and (made := _built(context, value)) is not None:
            rules += made
        elif _is_no_policy(value):
            message = "this entry of `policies` is not a policy, so building the config raises an error"
            fix = "Call a builder, such as policy.deny_all(). Hooks and policy.enforce(...) belong in `hooks`."
            context.misuse(slot.place, message, fix)
        else:
            context.unknown(slot.place, "this policy")
            complete = False
    return rules if complete else None


def _is_no_policy(value: Value) -> bool:
    if isinstance(value, ExternalCall):
        return sdk_name(value) in ("enforce", "pre_tool_call_decide")
    return sdk_name(value).endswith(("_all", "_command")) or not isinstance(value, Unknown | Instance)


def _built(context: SdkContext, call: ExternalCall) -> list[SdkPolicy] | None:
    builder, place = sdk_name(call), call.place

    def rule(decision: Decision, target: str, handler: Value | None = None) -> SdkPolicy:
        guard = f"ask_user(handler={_named(handler)})" if handler else ""
        return SdkPolicy(decision, target, place, f"{builder}()", guard, handler=handler)

    if call.keywords.rest:
        return None
    match builder:
        case "allow_all" | "deny_all":
            return [rule("allow" if builder == "allow_all" else "deny", "*")]
        case "confirm_run_command":
            handler = argument(call, 0, "handler")
            return [rule("ask_user" if handler else "deny", "run_command", handler), rule("allow", "*")]
        case "safe_defaults":
            harmless = context.tool_set("read_only", "deprecated")
            asking = rule("ask_user", "*", argument(call, 0, "handler") or call)
            return [*(rule("allow", name) for name in harmless), asking]
        case "workspace_only":
            files = context.tool_set("file_tools")
            return [SdkPolicy("deny", name, place, builder, "workspace_only()", conditional=True) for name in files]
        case "auto":
            return [
                SdkPolicy("ask_user", name, place, builder, "auto()")
                for name in Facts.of(context.catalog).assessed_tools
            ]
        case "allow" | "deny" | "ask_user":
            return _single(context, call, builder, keyword(call, "handler"), keyword(call, "when"))
        case "Policy" if decision := _ENUM.get(sdk_name(argument(call, 1, "decision"))):
            return _single(context, call, decision, argument(call, 3, "ask_user"), argument(call, 2, "when"))
    return None


def _single(
    context: SdkContext, call: ExternalCall, decision: Decision, handler: Value | None, when: Value | None
) -> list[SdkPolicy] | None:
    targets = list(_targets(context, call))
    if any(target is None for target, _ in targets):
        return None
    parts = [f"{key}={_named(value)}" for key, value in (("handler", handler), ("when", when)) if value]
    guard = f"{decision}({', '.join(parts)})" if parts else ""
    if decision == "ask_user" and handler is None:
        raises = Facts.of(context.catalog).ask_needs_handler
        effect = "raises TypeError" if raises else "asks nobody, and denies the call"
        message = f"an ask rule with no handler {effect}"
        context.misuse(call.place, message, "Pass `handler=`.", level=None if raises else "warning")
        decision = "deny"
    model = SdkPolicy(decision, "", call.place, "", guard, when, handler, conditional=when is not None, written=True)
    renamed = Facts.of(context.catalog).policy_names
    return [
        replace(model, target=renamed.get(target, target), place=place, builder=f'{sdk_name(call)}("{target}")')
        for target, place in targets
        if target
    ]


def _targets(context: SdkContext, call: ExternalCall) -> Iterator[tuple[str | None, Place]]:
    tool, some = argument(call, 0, "tool"), argument(call, 1, "mcp_tools")
    place = call.arguments.slots[0].place if call.arguments.slots else call.place
    if not (server := server_target(tool)):
        if isinstance(tool, Seq):
            context.misuse(
                place, "a rule takes one tool, not a list, so this raises an error", "Write one rule for each."
            )
            yield "", place
        else:
            yield context.tool_name(tool), tool.place if tool and not isinstance(tool, Unknown) else place
    elif some is None or is_none(some):
        yield server, place
    else:
        names = context.tool_names(some)
        if names is None:
            yield None, place
        else:
            yield from ((server.removesuffix("*") + name, there) for name, there in names)


def _named(value: Value) -> str:
    """Two rules with the same function, or the same lambda written twice, are one guard."""
    function: ProjectFunction | None = function_in(value)
    if function and isinstance(function.node, ast.Lambda):
        return ast.unparse(function.node)
    return value.label or (function.name if function else value.place.text)
