"""What a release declares to the model, and how it tells a hook about a call."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from auditor.catalog.model import Catalog
from auditor.catalog.observations import Observed
from auditor.runtime.releases.listening import EVERY_TOOL, layout, listen
from auditor.runtime.verify.controls import Progress, Unmeasured
from auditor.runtime.verify.drivers.base import Declared
from auditor.runtime.verify.runner import Runner
from auditor.runtime.verify.scratch import Contents


@dataclass(frozen=True)
class Survey:
    version: str
    payload: str  # see `listening.layout`
    tools: Mapping[str, Declared]
    models: Mapping[str, str]  # for a tool that the default model is not offered, one that is
    undeclared: Collection[str]  # tools that the driver knows to be there, and that the model is not told of

    @property
    def observed(self) -> Observed:
        declared = {name: tool.parameters for name, tool in self.tools.items() if name not in self.undeclared}
        return Observed(self.version, self.payload, declared)


def survey(agent: Runner, catalog: Catalog, progress: Progress) -> Survey:
    shell = agent.driver.marker_calls[0]
    progress("tools and payload")
    heard = listen(agent, shell)
    if not heard.seen.tools:
        raise Unmeasured(f"no tools were declared: {heard.seen.problem}")
    tools, models = dict(heard.seen.tools), {}
    for model in agent.driver.other_models:
        progress(f"tools offered to {model}")
        seen = agent.observe(replace(shell, model=model), Contents())
        if not seen.tools:
            raise Unmeasured(f"no tools were declared to {model}: {seen.problem}")
        for name in seen.tools:
            if name not in tools:
                tools[name], models[name] = seen.tools[name], model
    payload = layout(heard.payloads.get(EVERY_TOOL), catalog.tools[shell.call.tool].seen_as)
    undeclared = [name for name in agent.driver.deferred_tools if not tools[name].schema]
    return Survey(agent.version, payload, tools, models, undeclared)
