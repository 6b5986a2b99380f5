"""The catalog facts that only Claude Code has."""

from collections.abc import Mapping, Sequence

from auditor.catalog.behaviour import Behaviour
from auditor.providers.shared.setting_types import SettingType


class Facts(Behaviour):
    handler_types: Sequence[str] = ()
    """The values that a handler's `type` may have."""

    exec_form: bool = False
    """A handler with `args` starts its program without a shell."""

    plugin_hooks: bool = False
    """Plugins can register hooks."""

    skills_folder_plugins: bool = False
    """A plugin in .claude/skills loads without being installed."""

    front_matter_hooks: bool = False
    """Skills, commands and subagents can register hooks in their front matter."""

    project_overrides_user_switch: bool = False
    """A project's `disableAllHooks: false` overrides the user's `true`."""

    strict_events: Sequence[str] = ()
    """The events under which any invalid entry voids the file."""

    any_bad_entry_voids_file: bool = False
    """An invalid group or handler under any event voids the file."""

    non_list_event_voids_file: bool = False
    """An event whose value is not a list voids the file."""

    unknown_event_voids_file: bool = False
    """An event that this version lacks voids the file."""

    stray_event_voids_file: bool = False
    """One of `strict_events` outside `hooks` voids the file."""

    setting_types: Mapping[str, SettingType] = {}
    """The types of other settings. A value of another type voids the file."""

    exit_2_beats_valid_json: bool = False
    """Exit 2 blocks even when the hook also prints a valid answer."""

    exit_2_beats_invalid_json: bool = False
    """Exit 2 blocks even when the hook also prints JSON that is not a valid answer."""

    if_parses_commands: bool = False
    """A handler's `if` looks behind quotes and launchers, and starts it for a line that cannot be split."""

    asks_before_writing: Sequence[str] = ()
    """Gitignore patterns of what a file tool, or a plain shell command, writes only with the user's approval."""
