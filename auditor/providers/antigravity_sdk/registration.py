"""Find `register_hook` and `register_trigger`, and say how hard each is to move into the config."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from auditor.analysis.configs.evaluator import Evaluator
from auditor.analysis.configs.python_file import PythonFile
from auditor.analysis.configs.values import UNNAMED, ExternalCall, Place
from auditor.catalog.model import Catalog
from auditor.findings.model import Finding
from auditor.providers.antigravity_sdk.context import PACKAGE
from auditor.providers.antigravity_sdk.facts import Facts

METHODS = {"register_hook": "hooks", "register_trigger": "triggers"}
_TIERS = {"A": "plain", "B": "under a condition or in a loop", "C": "inside try"}
_LOOPS = (ast.For, ast.AsyncFor, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_CONDITIONS = (ast.If, ast.IfExp, ast.BoolOp, ast.Match)
_AN_AGENT = re.compile(r"agent|session", re.I)


@dataclass(frozen=True)
class _Site:
    place: Place
    method: str
    hook: str
    around: tuple[ast.AST, ...]  # the enclosing nodes, innermost first

    @property
    def within(self) -> Iterator[ast.AST]:
        """What encloses the call inside its own function."""
        for node in self.around:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                break
            if not (isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)):
                yield node

    @property
    def tier(self) -> str:
        if any(isinstance(node, ast.Try | ast.TryStar) or _suppresses(node) for node in self.within):
            return "C"
        return "B" if any(isinstance(node, (*_LOOPS, *_CONDITIONS)) for node in self.within) else "A"


def _suppresses(node: ast.AST) -> bool:
    return isinstance(node, ast.With) and any("suppress(" in ast.unparse(item) for item in node.items)


def registrations(catalog: Catalog, code: Evaluator, importers: list[str]) -> list[Finding]:
    origins: dict[Place, set[str]] = {}
    for made in code.made:
        if isinstance(made, ExternalCall) and made.name.endswith(tuple(METHODS)):
            origins.setdefault(made.place, set()).add(made.name)
    sites = [
        site
        for path, file in sorted(code.files.items())
        if any(method in file.source.text for method in METHODS)
        for site in _sites(file)
        if site.place not in code.entered and _on_an_agent(site, origins.get(site.place, set()), path in importers)
    ]
    return [_finding(catalog, site) for site in sites]


def tally(findings: Sequence[Finding], unread: int) -> str:
    counts = Counter(finding.tier for finding in findings)
    tiers = ", ".join(f"{counts[tier]} {tier} ({what})" for tier, what in _TIERS.items())
    noun = "file" if unread == 1 else "files"
    more = f" More may be in {unread} {noun} that could not be read." if unread else ""
    return f"Dynamic registrations by tier: {tiers}.{more}"


def _sites(file: PythonFile) -> Iterator[_Site]:
    pending: list[tuple[ast.AST, tuple[ast.AST, ...]]] = [(file.tree, ())]
    while pending:
        node, around = pending.pop()
        if isinstance(node, ast.Attribute) and node.attr in METHODS and isinstance(node.ctx, ast.Load):
            yield _Site(file.place(node), node.attr, _registered(node, around[0]), _past_definition(node, around))
        pending += [(child, (node, *around)) for child in reversed(list(ast.iter_child_nodes(node)))]


def _past_definition(node: ast.AST, around: tuple[ast.AST, ...]) -> tuple[ast.AST, ...]:
    """A decorator runs where its function is defined, not inside it."""
    return around[1:] if node in getattr(around[0], "decorator_list", ()) else around


def _registered(method: ast.Attribute, parent: ast.AST) -> str:
    if isinstance(parent, ast.FunctionDef | ast.AsyncFunctionDef):
        return parent.name
    given = [*parent.args, *(keyword.value for keyword in parent.keywords)] if isinstance(parent, ast.Call) else []
    hook = next(
        (argument for argument in reversed(given) if not isinstance(argument, ast.Constant) and argument is not method),
        None,
    )
    if isinstance(hook, ast.Call):
        simple = not hook.keywords and all(isinstance(argument, ast.Name) for argument in hook.args)
        return ast.unparse(hook) if simple else f"{ast.unparse(hook.func)}(...)"
    return ast.unparse(hook) if isinstance(hook, ast.Name | ast.Attribute) else "the_hook"


def _on_an_agent(site: _Site, origins: set[str], imports_sdk: bool) -> bool:
    """Other libraries have methods of these names, and the SDK's own `HookRunner` keeps one."""
    receiver = site.place.text.rpartition(".")[0]
    if any("HookRunner" in name for name in origins) or "runner" in receiver.lower():
        return False
    if any(name.startswith(PACKAGE) for name in origins) or _AN_AGENT.search(receiver):
        return True
    return imports_sdk and all(name.startswith(UNNAMED) for name in origins) and "torch" not in site.place.source.text


def _finding(catalog: Catalog, site: _Site) -> Finding:
    key = METHODS[site.method]
    if Facts.of(catalog).dynamic_registration:
        effect = "which later versions of the SDK remove"
    else:
        effect = f"which {catalog.version} does not have: it raises AttributeError"
    fix = _rewrite(site, key)
    functions = (node for node in site.around if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))
    if isinstance(next(functions, None), ast.AsyncFunctionDef):
        fix += " This set-up path is async, so today it has no fixed order against others: choose one in the list."
    return Finding(
        "dynamic-registration",
        f"{site.hook} is added with {site.method}, {effect}",
        fix,
        site.place.at,
        label=f"tier {site.tier}: {_TIERS[site.tier]}",
        subject=f"{site.method} {site.hook}",
        evidence=catalog.behaviour_evidence["dynamic_registration"],
        tier=site.tier,
    )


def _rewrite(site: _Site, key: str) -> str:
    listed = f"LocalAgentConfig({key}=[..., {site.hook}])"
    if site.tier == "C":
        return (
            "First decide whether a failure here should halt start-up. If so, let it raise and write "
            f"{listed}. If not, catch the failure inside the {key[:-1]}."
        )
    if site.tier == "A":
        return f"Move it into the list: {listed}."
    if loop := next((node for node in site.within if isinstance(node, _LOOPS)), None):
        variable, items = _loop_clause(loop)
        made = site.hook if site.hook.endswith(")") or site.hook == variable else f"make_{key[:-1]}(...)"
        comprehension = f"{key}=[{made} for {variable} in {items}]"
        return f"Build each one with a factory, and list them with a comprehension: {comprehension}."
    return f"Always list it, as {listed}, and make the condition an early return at the top of {site.hook}."


def _loop_clause(loop: ast.AST) -> tuple[str, str]:
    """The `x` and the `xs` of `for x in xs`. A `while` loop has neither, and gets stand-ins."""
    if isinstance(loop, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        loop = loop.generators[0]
    if isinstance(loop, ast.For | ast.AsyncFor | ast.comprehension):
        return _short(loop.target), _short(loop.iter)
    return "item", "items"


def _short(node: ast.expr) -> str:
    text = ast.unparse(node)
    return text if len(text) <= 40 else "..."
