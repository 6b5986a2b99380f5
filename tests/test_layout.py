"""The rules of the layout that import-linter cannot see. CONTRIBUTING.md describes them."""

import ast
import re
from pathlib import Path

import grimp
import pytest

from auditor.catalog.library import Library

SOURCE = Path(__file__).parents[1] / "auditor"
PROVIDERS = Library().providers
# `cursor` is also a plain word, so each agent is looked for as it is written in prose, in an id and in a path.
BRANDS = sorted({name.partition("-")[0] for name in PROVIDERS})
AGENT_NAME = re.compile(
    "|".join(rf"{brand.title()}\b|{brand.upper()}_|[\"'./]{brand}\b|\b{brand}[-_]" for brand in BRANDS)
)


def places(files, offends):
    return [
        f"{path.relative_to(SOURCE)}:{node.lineno}"
        for path in files
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if offends(node)
    ]


def outside(*folders):
    return [path for path in SOURCE.rglob("*.py") if not any(path.is_relative_to(SOURCE / name) for name in folders)]


def calls(pattern):
    return lambda node: isinstance(node, ast.Call) and re.fullmatch(pattern, ast.unparse(node.func), re.S)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_an_agent_is_a_package_of_the_usual_files(provider):
    files = {path.name for path in (SOURCE / "providers" / provider.replace("-", "_")).iterdir()}
    assert files >= {"__init__.py", "facts.py", "loading.py", "answers.py"}


def test_no_agent_imports_another():
    packages = {name.replace("-", "_") for name in PROVIDERS}
    for path in (SOURCE / "providers").rglob("*.py"):
        imported = set(re.findall(r"from auditor\.providers\.(\w+)", path.read_text("utf-8")))
        own = path.relative_to(SOURCE / "providers").parts[0]
        assert imported & packages <= {own}, f"{path}: move what they share to providers/shared/"


def test_only_providers_name_an_agent():
    named = [
        f"{path.relative_to(SOURCE)}:{number}"
        for path in outside("providers", "runtime/verify/drivers")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if AGENT_NAME.search(line)
    ]
    assert named == [], "move this knowledge to the agent's package or its catalog"


def test_checks_call_nothing_that_reads_or_prints():
    offends = calls(r"open|print|input|.*\.(read_text|read_bytes|write_text|write_bytes)|date\.today|.*project\.\w+")
    assert places((SOURCE / "auditing/checks").rglob("*.py"), offends) == []


def test_only_the_runtime_executes_code():
    offends = calls(r"exec|eval|os\.(system|popen|exec\w+|spawn\w+|posix_spawnp?)")
    assert places(outside("runtime"), offends) == []


def test_no_package_is_in_a_circle_with_its_own_modules():
    graph = grimp.build_graph("auditor", cache_dir=None)
    packages = [module for module in graph.modules if graph.find_children(module)]
    circles = {
        package: graph.find_upstream_modules(package) & graph.find_downstream_modules(package) for package in packages
    }
    assert {package: modules for package, modules in circles.items() if modules} == {}
