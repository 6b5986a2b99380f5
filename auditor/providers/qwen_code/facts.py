"""The catalog facts that only Qwen Code has."""

from collections.abc import Mapping

from auditor.catalog.behaviour import Behaviour
from auditor.providers.shared.setting_types import SettingType


class Facts(Behaviour):
    setting_types: Mapping[str, SettingType] = {}
    """The types of other settings. A value of another type crashes the CLI as it starts."""

    tool_hooks: bool = True
    """Tool calls fire hooks."""

    substitutes_folder: bool = False
    """The project variables in a command are replaced with the quoted path before bash sees them."""
