"""Find a project's SDK configs, and the misuse of the SDK outside them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from auditor.analysis.configs.evaluator import Evaluator
from auditor.analysis.configs.values import ExternalCall, Map, Value
from auditor.catalog.model import Catalog
from auditor.project.source import Location
from auditor.project.view import Project
from auditor.providers.antigravity_sdk.bodies import check_result
from auditor.providers.antigravity_sdk.config import Config, read_config
from auditor.providers.antigravity_sdk.context import SdkContext, builtin_tools, sdk_name
from auditor.providers.antigravity_sdk.facts import Facts
from auditor.providers.antigravity_sdk.registration import METHODS, registrations, tally
from auditor.providers.antigravity_sdk.usage import importers, manifests
from auditor.providers.model import Setup
from auditor.providers.shared.antigravity.python_code import evaluated, unevaluated
from auditor.providers.shared.antigravity.sources import not_analysed, numbered, unsearched

_PRESETS = ("lightweight", "eval")


def load(catalog: Catalog, project: Project) -> list[Setup]:
    code, importing = evaluated(project, partial(builtin_tools, catalog)), importers(project)
    calls = [made for made in code.made if isinstance(made, ExternalCall) and sdk_name(made)]
    around = SdkContext(catalog, code)
    registered = registrations(catalog, code, importing)
    for finding in registered:
        around.report(finding)
    for call in calls:
        _check_call(around, call)
    setups = numbered([_shared(catalog, code, alike) for alike in _distinct(_configs(calls))])
    unread = [*unevaluated(code, _concerned(project, code, importing)), *unsearched(project, "python")]
    undetermined = ""
    if registered and (Facts.of(catalog).dynamic_registration or not setups):
        undetermined = "hooks are added after the agent is made"
    elif not setups:
        undetermined = "a file could not be evaluated" if unread else "no agent config was found in the code"
    files = tuple(importing or manifests(project))
    if undetermined and files and not unread and not registered:
        fix = "If the agent is configured in another package, audit that one. Tests and examples are not searched."
        unread.append(not_analysed(f"the project uses the SDK, but {undetermined}", fix, Location(files[0])))
    first, *others = setups or [Setup(files)]
    first = first._replace(defects=(*first.defects, *around.defects.values(), *unread))
    if registered:
        first = first._replace(notices=(tally(registered, len(unread)),))
    return [setup._replace(undetermined=setup.undetermined or undetermined) for setup in (first, *others)]


def _concerned(project: Project, code: Evaluator, importing: list[str]) -> list[str]:
    broken = {path: project.read(path) for path in code.broken}
    registering = [path for path, file in broken.items() if file and any(name in file.text for name in METHODS)]
    return list(dict.fromkeys([*importing, *registering]))


def _check_call(context: SdkContext, call: ExternalCall) -> None:
    name = sdk_name(call)
    if name == "HookResult":
        check_result(context, call)
    elif name.endswith("AgentConfig") and call.arguments.slots:
        context.misuse(call.place, f"{name} takes keywords only, so this raises TypeError", "Name each argument.")
    elif name == "Agent" and (key := next((key for key in ("hooks", "policies") if call.keywords.get(key)), None)):
        message = f"Agent takes only a config, so `{key}=` raises TypeError"
        context.misuse(call.keywords.slots[key].place, message, f"Write Agent(LocalAgentConfig({key}=[...])).")


def _configs(calls: list[ExternalCall]) -> Iterator[Config]:
    """Each config that is built or derived. One that only serves to derive another is left out, unless it is used."""
    configs: dict[Value, Config] = {}
    for call in calls:
        name, base = sdk_name(call), configs.get(call.owner) if call.owner else None
        if name.endswith("AgentConfig"):
            configs[call] = Config(name, call.place, call.keywords)
        elif name == "__init__" and (parent := sdk_name(call.owner)).endswith("AgentConfig"):
            configs[call] = Config("a subclass" if parent == "AgentConfig" else parent, call.place, call.keywords)
        elif base and name in _PRESETS:
            configs[call] = replace(base, presets=(*base.presets, name))
        elif base and name == "model_copy":
            update = call.keywords.get("update") or Map(call.place)
            changes, rest = (update.slots, update.rest) if isinstance(update, Map) else ({}, update)
            settings = Map(call.place, {**base.settings.slots, **changes}, rest=rest or base.settings.rest)
            configs[call] = replace(base, place=call.place, settings=settings)
    used = {given for call in calls for given in (*call.arguments.items, call.keywords.get("config"))}
    bases = {call.owner for call in configs if isinstance(call, ExternalCall)}
    return (config for call, config in configs.items() if call in used or call not in bases)


def _distinct(configs: Iterable[Config]) -> list[list[Config]]:
    """Configs that are alike, such as those of one factory or those that set nothing, share a setup."""
    alike: dict[object, list[Config]] = {}
    for config in configs:
        alike.setdefault(config.shape, []).append(config)
    return list(alike.values())


def _shared(catalog: Catalog, code: Evaluator, alike: list[Config]) -> Setup:
    first, *others = (
        read_config(SdkContext(catalog, code), config) for config in {config.place: config for config in alike}.values()
    )
    files = dict.fromkeys(file for setup in (first, *others) for file in setup.files)
    defects = {defect.finding: defect for setup in (first, *others) for defect in setup.defects}
    return first._replace(files=tuple(files), defects=tuple(defects.values()))
