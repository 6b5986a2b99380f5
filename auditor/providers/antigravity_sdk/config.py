"""Turn one `LocalAgentConfig(...)` into a setup. Where the code has conditions, its weakest form counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from auditor.analysis.configs.choices import shape, variants
from auditor.analysis.configs.values import ExternalCall, Map, Place, Slot, function_in, is_none
from auditor.catalog.model import Tool
from auditor.project import limits
from auditor.providers.antigravity_sdk import tools as offered
from auditor.providers.antigravity_sdk.bodies import always_approves, check_observer, read_decider, read_predicate
from auditor.providers.antigravity_sdk.context import SdkContext, argument, flattened, sdk_name
from auditor.providers.antigravity_sdk.early_return import work_before_return
from auditor.providers.antigravity_sdk.facts import Facts
from auditor.providers.antigravity_sdk.hooks import DECIDE, HookEntry, read_entries
from auditor.providers.antigravity_sdk.names import check_targets
from auditor.providers.antigravity_sdk.policies import RuleHook, SdkPolicy, decide, default_rules, read_rules
from auditor.providers.model import Hook, Setup

FIELDS = ("hooks", "policies", "capabilities", "tools", "mcp_servers", "triggers")
_SOMETIMES = "only under a condition in the code"
_SAME_WORD = {"hook": "hooks", "policy": "policies", "permissions": "policies", "guards": "hooks", "callbacks": "hooks"}


@dataclass(frozen=True)
class Config:
    kind: str  # the class
    place: Place
    settings: Map
    presets: tuple[str, ...] = ()  # `lightweight` and `eval`

    @property
    def shape(self) -> object:
        """Equal for configs that differ only in what has no bearing on hooks, such as their prompts."""
        slots = {key: slot for key, slot in self.settings.slots.items() if key in FIELDS or _meant_keyword(key)}
        forms = variants(replace(self.settings, slots=slots), limits.SDK_CONFIG_FORMS)
        return self.kind, self.presets, tuple(shape(form) for form in forms) if forms else self.place


class _SdkSetup(Setup):
    def removal(self, name: str) -> str:
        # A rule for one of a server's tools overrules the rule for the whole server.
        listed = any(tool.name == name for tool in self.tools)
        return self.removed.get(name, "") if listed else super().removal(name)


@dataclass
class _Form:
    """The config that results from one path through the code's conditions."""

    entries: list[HookEntry] = field(default_factory=list)
    tools: dict[str, Tool] = field(default_factory=dict)  # beyond the catalog's
    removed: dict[str, str] = field(default_factory=dict)
    guards: dict[str, list[SdkPolicy]] = field(default_factory=dict)  # by tool


def read_config(context: SdkContext, config: Config) -> Setup:
    _check_keywords(context, config)
    forms = [_read_form(context, config, settings) for settings in _forms(context, config)] or [_Form()]
    tools = {name: tool for form in forms for name, tool in form.tools.items()}
    removed = {
        name: why
        for form in reversed(forms)
        for name, why in form.removed.items()
        if all(name in other.removed or (name in tools and name not in other.tools) for other in forms)
    }
    hooks = [*_callables(context, forms, list(tools)), *_rule_hooks(context, forms, tools)]
    return _SdkSetup(
        tuple(dict.fromkeys([config.place.at.file, *(hook.at.file for hook in hooks)])),
        tuple(hooks),
        tuple(context.defects.values()),
        tuple(tools.values()),
        removed,
        context.undetermined,
        label=config.place.at.file,
    )


def _forms(context: SdkContext, config: Config) -> list[Map]:
    slots = {key: slot for key, slot in config.settings.slots.items() if key in FIELDS}
    if config.settings.rest:
        context.unknown(config.settings.rest.place, "what `**` adds to this config")
    found = variants(replace(config.settings, slots=slots), limits.SDK_CONFIG_FORMS)
    if found is None:
        context.unknown(config.place, f"which of over {limits.SDK_CONFIG_FORMS} forms this config takes")
    return found or []


def _meant_keyword(key: str) -> str | None:
    about_hooks = "hooks" if str(key).endswith(("_hooks", "_hook")) else _SAME_WORD.get(key)
    return None if key in FIELDS else about_hooks or offered.misspelt(key, FIELDS)


def _check_keywords(context: SdkContext, config: Config) -> None:
    if config.kind == "AgentConfig":
        message = "AgentConfig is abstract, so building it raises TypeError"
        if not isinstance(config.settings.get("hooks"), Map):
            context.misuse(config.place, message, "Use LocalAgentConfig, LocalOpenAIAgentConfig or LiteRTAgentConfig.")
    for key, slot in config.settings.slots.items():
        if meant := _meant_keyword(key):
            context.misuse(slot.place, f"the SDK accepts `{key}=` and ignores it", f"Write `{meant}=`.")
    if isinstance(config.settings.get("triggers"), Map):
        message = "`triggers` is one flat list in the SDK, so a dict by event raises ValidationError"
        fix = "Write triggers=[triggers.on_file_change(path, callback)], or triggers.every(seconds, callback)."
        context.misuse(config.settings.slots["triggers"].place, message, fix)


def _read_form(context: SdkContext, config: Config, settings: Map) -> _Form:
    facts = Facts.of(context.catalog)
    presets = list(config.presets)
    if config.kind in facts.lightweight_configs:
        presets.append("lightweight")
    form = _Form(
        list(read_entries(context, settings.slots["hooks"])) if "hooks" in settings.slots else [],
        {tool.name: tool for tool in offered.added(settings)},
        offered.switched_off(context, settings.get("capabilities"), presets),
    )
    rules = _own_rules(context, config, settings)
    if "policies" in settings.slots and not flattened(settings.slots["policies"]):
        _check_startable(context, settings, form)
    if rules and config.kind in facts.configs_that_ignore_policies:
        place = settings.slots["policies"].place if "policies" in settings.slots else config.place
        message = f"in {context.catalog.version} {config.kind} drops its policies, the default one too: every tool runs"
        context.misuse(place, message, "Upgrade the SDK, or pass hooks=[policy.enforce([...])].")
        rules = []
    # With no rule of its own, as under auto() alone, the harness denies nothing.
    denies = facts.unmatched_call == "denied" and any(rule.builder != "auto" for rule in rules or ())
    lists = [(rules or [], denies), *((_enforced(context, entry), False) for entry in form.entries)]
    for listed, _ in lists:
        servers = [name[:-1] for name in form.tools if name.endswith("/*")]
        named = (rule.target for rule in listed if rule.target.startswith(tuple(servers)) and "*" not in rule.target)
        form.tools |= {name: offered.external(name) for name in named}
        check_targets(context, listed, form.tools)
    for listed, unmatched_denied in lists:
        _apply_rules(context, form, listed, unmatched_denied)
    return form


def _apply_rules(context: SdkContext, form: _Form, rules: list[SdkPolicy], unmatched_denied: bool) -> None:
    for name, tool in {**context.catalog.tools, **form.tools}.items():
        if tool.hookable:
            ruling = decide(rules, name, unmatched_denied)
            if ruling.denied_by:
                form.removed.setdefault(name, ruling.denied_by)
            form.guards.setdefault(name, []).extend(ruling.guards)


def _own_rules(context: SdkContext, config: Config, settings: Map) -> list[SdkPolicy] | None:
    if not is_none(settings.get("policies")):
        return read_rules(context, settings.slots["policies"])
    if settings.rest:
        return None
    return (
        [SdkPolicy("allow", "*", config.place, "eval()")] if "eval" in config.presets else default_rules(config.place)
    )


def _enforced(context: SdkContext, entry: HookEntry) -> list[SdkPolicy]:
    """The rules of `policy.enforce(...)`, which lets through what they do not match."""
    call = entry.slot.value
    given = isinstance(call, ExternalCall) and sdk_name(call) == "enforce" and argument(call, 0, "policies")
    rules = (read_rules(context, Slot(given, given.place)) if given else None) or []
    skipped = ["auto"]
    if Facts.of(context.catalog).enforce_skips_workspace_rules:
        skipped.append("workspace_only")
    for rule in rules:
        if rule.builder in skipped:
            message = f"enforce() skips {rule.builder}(), so it holds nothing back"
            context.misuse(rule.place, message, "Move it to `policies`.")
    return [rule for rule in rules if rule.builder not in skipped]


def _check_startable(context: SdkContext, settings: Map, form: _Form) -> None:
    harmless = context.tool_set("read_only", "deprecated")
    writes = any(name not in form.removed and name not in harmless for name in context.tool_set("all_tools"))
    decided = context.undetermined or any(
        (entry.event and entry.event.vetoes) or sdk_name(entry.slot.value) == "get_otel_hooks" for entry in form.entries
    )
    if Facts.of(context.catalog).needs_a_policy and not decided and (writes or any("/" in n for n in form.tools)):
        message = "with write tools, no policy and no deciding hook, the agent raises ValueError when it starts"
        fix = "Leave `policies` out for the default, or start from policy.deny_all()."
        context.misuse(settings.slots["policies"].place, message, fix)


def _callables(context: SdkContext, forms: Sequence[_Form], custom: list[str]) -> list[Hook]:
    """Every form's hooks in one list that keeps each form's order."""
    merged: list[HookEntry] = []
    for form in forms:
        keys, position = [_key(entry) for entry in merged], 0
        for entry in form.entries:
            if _key(entry) in keys[position:]:
                position = keys.index(_key(entry), position) + 1
            else:
                merged.insert(position, entry)
                keys.insert(position, _key(entry))
                position += 1
    always = all(any(entry.event and entry.event.name == DECIDE for entry in form.entries) for form in forms)
    hooks = []
    for entry in merged:
        if sdk_name(entry.slot.value) != "enforce":
            everywhere = all(_key(entry) in map(_key, form.entries) for form in forms)
            hooks.append((_callable(context, entry, custom), everywhere))
    # Where every form has one guard or another, each call reaches one.
    blocking = {hook.command for hook, _ in hooks if hook.event.vetoes and hook.can_block is not False}
    always = always and all(any(entry.name in blocking for entry in form.entries) for form in forms)
    settled = always and not any(everywhere and hook.command in blocking for hook, everywhere in hooks)
    return [hook if everywhere or settled else replace(hook, scope=_SOMETIMES) for hook, everywhere in hooks]


def _key(entry: HookEntry) -> tuple[str, Place]:
    return entry.name, entry.slot.place


def _callable(context: SdkContext, entry: HookEntry, custom: list[str]) -> Hook:
    event = entry.event or context.catalog.events[DECIDE]
    hook = Hook(event, "callable", entry.name, entry.slot.place.at)
    if entry.event is None:
        return replace(hook, doubt=f"which event {entry.name} is for is not known")
    if entry.function is None:
        return hook
    if finding := work_before_return(context.code, entry.function, entry.name):
        context.report(finding)
    if event.phase == "post-tool":
        check_observer(context, entry.function, entry.name)
    return replace(hook, can_block=event.vetoes and read_decider(context, entry.function, entry.name, custom))


def _rule_hooks(context: SdkContext, forms: Sequence[_Form], added: dict[str, Tool]) -> list[Hook]:
    decides: dict[SdkPolicy, dict[str, str]] = {}
    for name in {**context.catalog.tools, **added}:
        open_forms = [form for form in forms if name not in form.removed and name in form.guards]
        sometimes = "" if all(form.guards[name] for form in open_forms) else _SOMETIMES
        for rule in (rule for form in open_forms for rule in form.guards[name]):
            decides.setdefault(rule, {})[name] = sometimes
    return [
        RuleHook(
            context.catalog.events["policies"],
            "callable",
            rule.guard,
            rule.place.at,
            can_block=_can_apply(context, rule),
            decides=tools,
        )
        for rule, tools in decides.items()
    ]


def _can_apply(context: SdkContext, rule: SdkPolicy) -> bool:
    predicate, handler = function_in(rule.when), function_in(rule.handler)
    tools = [tool for name, tool in context.catalog.tools.items() if rule.matches(name)]
    applies = not (predicate and tools) or read_predicate(context, predicate, tools) or rule.decision == "allow"
    return applies and not (handler and always_approves(context, handler))
