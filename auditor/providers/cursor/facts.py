"""The catalog facts that only Cursor has."""

from collections.abc import Mapping

from auditor.catalog.behaviour import Behaviour


class Facts(Behaviour):
    version_required: bool = False
    """A hooks file without `version` is reported to be discarded."""

    unknown_event_voids_file: bool = False
    """A hooks file with an unknown event is reported to be discarded."""

    bad_value_voids_file: bool = False
    """A hooks file is discarded over a value of the wrong type, a timeout of 0 or less, or an invalid regex."""

    comments_ignore_strings: bool = False
    """Comments are cut out of a hooks file without regard to strings."""

    claude_events: Mapping[str, str] = {}
    """The events that are imported from Claude Code's settings, each with its name in Cursor."""

    claude_tools: Mapping[str, str] = {}
    """The tool names that are translated in imported matchers."""
