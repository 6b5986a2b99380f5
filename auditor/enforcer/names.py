"""Rules about branches, hosts and tools. `*` is the only wildcard."""

from __future__ import annotations

from auditor.effects.model import ToolUse
from auditor.matching.gitignore import stars_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def branch_matches(pattern: str, exceptions: Sequence[str], branch: str | None) -> bool:
    """None stands for every branch."""
    if branch is None:
        return True
    return stars_match(pattern, branch) and not any(stars_match(exception, branch) for exception in exceptions)


def host_matches(pattern: str, exceptions: Sequence[str], host: str) -> bool:
    return _is_host(pattern, host) and not any(_is_host(exception, host) for exception in exceptions)


def _is_host(pattern: str, host: str) -> bool:
    pattern = pattern.lower()
    if pattern == "*":
        return not _is_loopback(host)
    return stars_match(pattern, host) or host == pattern.removeprefix("*.")


def _is_loopback(host: str) -> bool:
    if host.startswith("127."):
        return host.replace(".", "").isdecimal()
    return host in ("localhost", "::1", "0.0.0.0") or host.endswith(".localhost")


def tool_matches(pattern: str, exceptions: Sequence[str], use: ToolUse) -> bool:
    if not _is_tool(pattern, use, any_server=True):
        return False
    return not any(_is_tool(exception, use, any_server=False) for exception in exceptions)


def _is_tool(pattern: str, use: ToolUse, *, any_server: bool) -> bool:
    """Where the agent omits the server, a rule for a whole server counts, and an exception for one does not."""
    if stars_match(pattern, use.name):
        return True
    if not pattern.startswith("mcp__"):
        return False
    # Some agents turn hyphens into underscores.
    wanted_server, _, wanted_tool = pattern.removeprefix("mcp__").replace("-", "_").partition("__")
    wanted_tool = wanted_tool or "*"
    for server, tool in use.readings:
        if server:
            fits_server = stars_match(wanted_server, server.replace("-", "_"))
        else:
            fits_server = any_server or wanted_tool != "*"
        if fits_server and stars_match(wanted_tool, tool.replace("-", "_")):
            return True
    return False
