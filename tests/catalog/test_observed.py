"""Each catalog is true of every release that was run."""

from itertools import pairwise

import pytest

from auditor.catalog import observations
from auditor.catalog.library import Library
from auditor.runtime.verify.drivers import DRIVERS

LIBRARY = Library()
GUARDED_EFFECTS = ("shell", "file-write", "read")


def observed(provider):
    seen = observations.read(observations.bundled_file(provider))
    assert seen
    return seen


@pytest.mark.parametrize("provider", DRIVERS)
def test_a_catalog_has_each_tool_and_parameter_that_a_release_declared(provider):
    for seen in observed(provider):
        tools = LIBRARY.catalog(provider, seen.version).tools
        assert set(seen.tools) <= set(tools), seen.version
        for name, parameters in seen.tools.items():
            assert set(parameters) <= set(tools[name].parameters), (seen.version, name)
            if parameters and isinstance(tools[name].call, dict):
                assert set(tools[name].call) <= set(parameters), (seen.version, name)


@pytest.mark.parametrize("provider", DRIVERS)
def test_no_parameter_is_filed_before_it_came_or_after_it_went(provider):
    for old, new in pairwise(observed(provider)):
        before, after = (LIBRARY.catalog(provider, seen.version).tools for seen in (old, new))
        for name in old.tools.keys() & new.tools.keys():
            if old.tools[name] and new.tools[name] and after[name].effect in GUARDED_EFFECTS:
                came, went = set(new.tools[name]) - set(old.tools[name]), set(old.tools[name]) - set(new.tools[name])
                assert came.isdisjoint(before[name].parameters), (old.version, name)
                assert went.isdisjoint(after[name].parameters), (new.version, name)
