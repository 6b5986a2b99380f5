from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import UnionType
from typing import Any, get_args, get_origin

import pytest

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.library import Library
from auditor.project.errors import AuditError
from auditor.providers.registry import declared_facts, provider_class

LIBRARY = Library()


def fits(value, declared):
    origin, parts = get_origin(declared), get_args(declared)
    if origin is UnionType:
        return any(fits(value, part) for part in parts)
    if origin is Mapping:
        return isinstance(value, dict) and all(fits(entry, parts[1]) for entry in value.values())
    if origin is Sequence:
        return isinstance(value, list | tuple) and all(fits(entry, parts[0]) for entry in value)
    return declared is Any or type(value) is declared or (declared, type(value)) == (float, int)


@pytest.mark.parametrize("provider", LIBRARY.providers)
def test_bundled_facts_and_defaults_have_the_declared_types_throughout(provider):
    declaration = declared_facts(provider)
    stated = [declaration.of(LIBRARY.catalog(provider, release.version)) for release in LIBRARY.releases(provider)]
    for facts in (declaration({}), *stated):
        assert [name for name, kind in declaration.types().items() if not fits(getattr(facts, name), kind)] == []


def test_a_bundled_catalog_is_checked_before_the_audit_starts():
    catalog = replace(LIBRARY.catalog("codex-cli"), behaviour=Behaviour({"toml_hook": True}))
    with pytest.raises(AuditError, match=r"codex-cli: unknown behaviour 'toml_hook'. Did you mean 'toml_hooks'"):
        provider_class("codex-cli")(catalog)


@pytest.mark.parametrize(
    ("facts", "says"),
    [
        ("{exec_from: true}", "new.yaml:5:13: unknown behaviour 'exec_from'. Did you mean 'exec_form'?"),
        ("{toml_hooks: true}", "unknown behaviour 'toml_hooks'"),
        ("{default_timeout: true}", "new.yaml:5:30: default_timeout must be a number"),
        ("{handler_types: command}", "handler_types must be a list"),
        ("{shell: {add: {a: b}}}", "shell must be text"),
    ],
)
def test_a_wrong_fact_in_a_users_catalog_is_named(repo, run, facts, says):
    head = "schema: 1\nprovider: claude-code\nversion: 99.0\nevidence: {kind: docs, ref: x, date: 2027-01-01}\n"
    repo({"own/new.yaml": f"{head}behaviour: {facts}\n"})
    result = run("catalogs --catalog own")
    assert result.code == 2
    assert says in result.err
