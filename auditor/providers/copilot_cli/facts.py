"""The catalog facts that only Copilot CLI has."""

from collections.abc import Mapping, Sequence

from auditor.catalog.behaviour import Behaviour
from auditor.providers.shared.setting_types import SettingType


class Facts(Behaviour):
    version_required: bool = False
    """A hooks file without `version` is void."""

    bad_entry_voids_file: bool = False
    """An invalid entry voids its whole hooks file."""

    nested_groups: bool = False
    """Groups with an inner `hooks` list, as Claude Code writes them, are read."""

    handler_types: Sequence[str] = ()
    """The values that a handler's `type` may have."""

    command_keys: Sequence[str] = ()
    """The keys that can hold a handler's POSIX command. The first that is set runs."""

    settings_hooks: bool = False
    """Hooks in settings files are read, Claude Code's included."""

    setting_types: Mapping[str, SettingType] = {}
    """The types of other settings. A value of another type voids that file's hooks."""

    claude_setting_types: Mapping[str, SettingType] = {}
    """The same as `setting_types`, for Claude Code's settings files."""

    claude_names: bool = False
    """Under a PascalCase event, hooks see Claude Code's names for tools."""

    snake_case_payload: bool = False
    """Under a PascalCase event, the payload has Claude Code's keys."""

    arguments_as_text: bool = False
    """A tool's arguments are sent as a string of JSON."""

    exit_2_blocks: bool = False
    """Exit 2 blocks the call. Otherwise it is only a warning."""

    ask_decision: bool = False
    """The decision `ask` prompts the user."""

    hook_directories: bool = False
    """`hookDirectories` in the project's settings names further folders of hook files, from the project's root."""
