"""The catalog facts that only Gemini CLI has."""

from collections.abc import Mapping, Sequence

from auditor.catalog.behaviour import Behaviour
from auditor.providers.shared.setting_types import SettingType


class Facts(Behaviour):
    switches: Mapping[str, bool] = {}
    """The settings that must all be on for hooks to run, each with its default."""

    disabled_list: str = ""
    """The setting that lists the hooks that are switched off."""

    setting_types: Mapping[str, SettingType] = {}
    """The types of other settings. A value of another type crashes the CLI as it starts."""

    class_names: Mapping[str, str] = {}
    """The class names that `tools.core` and `tools.exclude` accept, each with its tool."""

    any_output_decides: bool = False
    """Output is read as the answer whatever the exit code: stdout, or else stderr."""

    claude_decision: bool = False
    """Claude Code's `permissionDecision` is read too."""

    ask_decision: bool = False
    """The decision `ask` prompts the user."""

    reserved_names: Sequence[str] = ()
    """The names that the file tools refuse in any path, as gitignore lines."""
