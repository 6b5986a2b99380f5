"""The operating systems that a policy's `platforms` can name."""

from collections.abc import Iterable

TITLES = {"linux": "Linux", "macos": "macOS", "windows": "Windows"}


def titles(platforms: Iterable[str]) -> str:
    return " and ".join(TITLES[platform] for platform in platforms)
