"""What the last hook looked for in vain: the network, or what one of the sandbox's tripwires stands for."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress

from auditor.runtime.lacks import NETWORK


class Sensors:
    def __init__(self, tripwires: Mapping[str, Mapping[str, str]]) -> None:
        self._tripwires = tripwires
        self._counters = [
            os.open(path, os.O_RDONLY) for path in ("/proc/net/snmp", "/proc/net/snmp6") if os.path.exists(path)
        ]
        self._traffic = self._network_counters()

    def read(self) -> Iterator[str]:
        before, self._traffic = self._traffic, self._network_counters()
        if before != self._traffic:
            yield NETWORK
        for gate, links in self._tripwires.items():
            if _followed(gate):
                followed = [link for link in links if _followed(link)]
                yield from (links[link] for link in followed if not _written_through(link))
                for link in (gate, *followed):
                    arm(link)

    def _network_counters(self) -> list[bytes]:
        """The kernel counts every packet, and every attempt that finds no route."""
        return [os.pread(descriptor, 16_384, 0) for descriptor in self._counters]


def arm(link: str) -> None:
    """The kernel sets an access time only where it is older than the last change."""
    with suppress(OSError):
        os.utime(link, ns=(0, 1), follow_symlinks=False)


def _followed(link: str) -> bool:
    try:
        return os.lstat(link).st_atime_ns != 0
    except OSError:
        return False


def _written_through(link: str) -> bool:
    """A hook that makes the file, as a logger does, did not miss it."""
    return os.path.isfile(link) or (os.path.isdir(link) and bool(os.listdir(link)))
