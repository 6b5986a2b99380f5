"""The catalog facts that only Droid has."""

from collections.abc import Mapping, Sequence

from auditor.catalog.behaviour import Behaviour
from auditor.providers.shared.setting_types import SettingType


class Facts(Behaviour):
    setting_types: Mapping[str, SettingType] = {}
    """The types of other settings. A value of another type crashes the CLI as it starts."""

    hooks_files: Sequence[str] = ()
    """The places of the hooks file. Only the first that exists is read."""
