"""Hosts and MCP tools, in the forms that agents' own rules can state exactly."""

import re


def host_spellings(pattern: str) -> list[str]:
    """For an agent whose `*.example.com` leaves out the bare domain. Empty for any other wildcard."""
    bare = pattern.removeprefix("*.")
    return [] if "*" in bare else list(dict.fromkeys([bare, pattern]))


def mcp_parts(pattern: str) -> tuple[str, str] | None:
    """The server and the tool, which is `*` for all of them. None for any other wildcard, or another kind of tool."""
    found = re.fullmatch(r"mcp__([\w-]+?)__([\w-]+|\*)", pattern, re.ASCII)
    return (found[1], found[2]) if found else None
