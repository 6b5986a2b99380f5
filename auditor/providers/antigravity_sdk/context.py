"""What the readers of one SDK config share: the SDK's names, and a place for findings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.analysis.configs.evaluator import Evaluator
from auditor.analysis.configs.values import ExternalCall, Place, Seq, Slot, Unknown, Value, is_none, text_of
from auditor.catalog.model import Catalog
from auditor.findings.model import Finding
from auditor.findings.rules import Severity
from auditor.providers.antigravity_sdk.facts import Facts
from auditor.providers.model import Defect
from auditor.providers.shared.antigravity.sources import not_analysed

PACKAGE = "google.antigravity."


def sdk_name(value: Value | None) -> str:
    """The last part of a name from the SDK, whichever of its modules it was imported from."""
    if isinstance(value, Unknown) and value.name.startswith(PACKAGE):
        return value.last_name
    return ""


def keyword(call: ExternalCall, name: str) -> Value | None:
    given = call.keywords.get(name)
    return None if is_none(given) else given


def argument(call: ExternalCall, index: int, name: str) -> Value | None:
    """An argument that may be given by position or by name."""
    if index >= len(call.arguments.slots):
        return keyword(call, name)
    given = call.arguments.items[index]
    return None if is_none(given) else given


def flattened(slot: Slot) -> list[Slot]:
    return [leaf for inner in slot.value.slots for leaf in flattened(inner)] if isinstance(slot.value, Seq) else [slot]


def builtin_tools(catalog: Catalog, dotted: str) -> object:
    """The value of `BuiltinTools.MEMBER` or of `BuiltinTools.some_set()` at this version."""
    owner, _, name = dotted.rpartition(".")
    if not (owner.startswith(PACKAGE) and owner.endswith(".BuiltinTools")):
        return None
    return _tool_sets(catalog).get(name[:-2]) if name.endswith("()") else Facts.of(catalog).builtin_tools.get(name)


def _tool_sets(catalog: Catalog) -> dict[str, Sequence[str]]:
    everything = list(dict.fromkeys(Facts.of(catalog).builtin_tools.values()))
    return {"none": [], "all_tools": everything, "default": everything, **Facts.of(catalog).tool_sets}


@dataclass
class SdkContext:
    catalog: Catalog
    code: Evaluator
    defects: dict[tuple[str, str], Defect] = field(default_factory=dict)
    undetermined: str = ""

    def misuse(
        self, place: Place, message: str, fix: str, *, tools: tuple[str, ...] = (), level: Severity | None = None
    ) -> None:
        self.report(Finding("sdk-misuse", message, fix, place.at, level=level, tools=tools, subject=message))

    def report(self, finding: Finding) -> None:
        self.defects.setdefault((str(finding.at), finding.message), Defect(finding, "handler"))

    def unknown(self, place: Place, what: str) -> None:
        message = f"{what} cannot be worked out without running the code"
        fix = "Write it out in the project's own code: as a literal, a named list, or a function that returns one."
        self.defects[str(place.at), message] = not_analysed(message, fix, place.at)
        self.undetermined = self.undetermined or message

    def tool_name(self, value: Value | None) -> str | None:
        """None where it is unknown. A member of `BuiltinTools` that this version lacks is reported, and is empty."""
        missing = type(value) is Unknown and re.search(r"\.BuiltinTools\.([A-Z_]+)(\.value)?$", value.name)
        if value and missing and not self.catalog.unverified:
            message = (
                f"BuiltinTools.{missing[1]} does not exist in {self.catalog.version}, so this raises AttributeError"
            )
            self.misuse(value.place, message, f"Use one of {', '.join(Facts.of(self.catalog).builtin_tools)}.")
            return ""
        return text_of(value)

    def tool_names(self, value: Value) -> list[tuple[str, Place]] | None:
        names = [(self.tool_name(slot.value), slot.value.place) for slot in flattened(Slot(value, value.place))]
        return None if any(name is None for name, _ in names) else [(name, place) for name, place in names if name]

    def tool_set(self, *names: str) -> list[str]:
        return [tool for name in names for tool in _tool_sets(self.catalog).get(name, ())]
