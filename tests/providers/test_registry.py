"""The registry passes over an agent by the names in a project's root. That must never hide a config."""

import pytest

from auditor.catalog.library import Library
from auditor.catalog.locations import locations
from auditor.project.view import Checkout
from auditor.providers.registry import may_be_present, provider_class


class Watched(Checkout):
    """An empty project that notes each name in its root that is looked for."""

    def __init__(self, root):
        super().__init__(root)
        self.wanted = wanted = set()

        class Names(frozenset):
            def __contains__(self, name):
                return wanted.add(name)

            def intersection(self, names):
                return wanted.update(names) or ()

        self.once("top names", Names)

    def _kind(self, path):
        self.wanted.add(path.partition("/")[0])
        return "missing"


@pytest.mark.parametrize("provider", Library().providers)
def test_an_agent_is_tried_for_every_name_that_it_looks_for(provider, tmp_path):
    agent, watched = provider_class(provider), Watched(tmp_path)
    assert not agent.present(watched)
    for number, name in enumerate(watched.wanted | {path.partition("/")[0] for path in locations(provider).configs}):
        (tmp_path / str(number) / name).mkdir(parents=True)
        assert may_be_present(provider, Checkout(tmp_path / str(number))), (
            f"add {name} to `other_roots` in the agent's locations.json"
        )


def test_an_agent_is_passed_over_without_one(tmp_path):
    (tmp_path / ".claude").mkdir()
    assert [may_be_present(name, Checkout(tmp_path)) for name in ("claude-code", "cursor")] == [True, False]
