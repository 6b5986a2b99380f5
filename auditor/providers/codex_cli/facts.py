"""The catalog facts that only Codex has."""

from collections.abc import Mapping, Sequence

from auditor.catalog.behaviour import Behaviour
from auditor.providers.shared.setting_types import SettingType


class Facts(Behaviour):
    on_by_default: bool = False
    """Hooks run without a feature flag."""

    feature_flags: Sequence[str] = ("hooks",)
    """The flags under `[features]` that switch hooks. The first that is set decides."""

    toml_hooks: bool = False
    """Hooks in config.toml are read."""

    file_keys: Sequence[str] = ()
    """The only top-level keys that hooks.json may have. Empty allows any."""

    handler_types: Sequence[str] = ()
    """The values that a handler's `type` may have."""

    skipped_handler_types: Sequence[str] = ()
    """The handler types that load and never run."""

    async_handlers: bool = False
    """Async handlers run. Otherwise they are skipped."""

    setting_types: Mapping[str, SettingType] = {}
    """The types of other settings in config.toml. A value of another type keeps Codex from starting."""

    tool_switches: Mapping[str, Sequence[str]] = {}
    """For each feature, the tools that are removed when it is false."""

    tool_flags: Mapping[str, str] = {}
    """For each feature that is off by default, the tool that it adds."""

    mcp_hookable: bool = False
    """Calls of MCP tools reach hooks."""

    shell_patch_raises_patch_hook: bool = False
    """A patch that is sent through the shell also starts the hooks for `apply_patch`."""

    input_rewrites: bool = False
    """A hook may answer with `updatedInput`."""
