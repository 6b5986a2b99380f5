"""The catalog facts that only the Antigravity SDK has."""

from collections.abc import Mapping, Sequence

from auditor.catalog.behaviour import Behaviour


class Facts(Behaviour):
    builtin_tools: Mapping[str, str] = {}
    """The members of `BuiltinTools`, each with its tool."""

    tool_sets: Mapping[str, Sequence[str]] = {}
    """The methods of `BuiltinTools`, each with the tools that it returns."""

    subagent_tools: Sequence[str] = ()
    """The tools that are removed when subagents are off."""

    companion_tools: Mapping[str, Sequence[str]] = {}
    """Tools that are offered only while one of the listed tools is."""

    assessed_tools: Sequence[str] = ()
    """The tools that `policy.auto()` assesses."""

    model_names: Mapping[str, str] = {}
    """The model's names for tools, each with the name that hooks and policies see."""

    policy_names: Mapping[str, str] = {}
    """Old tool names that policies still accept, each with the current one."""

    wrong_keys: Mapping[str, str] = {}
    """Argument names that hooks read by mistake, each with the one that is sent."""

    dynamic_registration: bool = False
    """Hooks can be added after the agent is made."""

    checks_list_entries: bool = False
    """An invalid entry of `hooks` raises when the config is built, not when the agent starts."""

    unmatched_call: str = "allowed"
    """What happens to a call that no policy matches: `allowed` or `denied`."""

    needs_a_policy: bool = False
    """An agent with write tools refuses to start without a policy or a deciding hook."""

    ask_needs_handler: bool = False
    """An ask rule without a handler raises. Otherwise it denies the call."""

    enforce_skips_workspace_rules: bool = False
    """`policy.enforce()` ignores `workspace_only()`."""

    lightweight_configs: Sequence[str] = ()
    """The config classes that start from the lightweight preset."""

    configs_that_ignore_policies: Sequence[str] = ()
    """The config classes that drop their policies."""
