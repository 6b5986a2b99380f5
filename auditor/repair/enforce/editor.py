"""Put entries into configs and take them out again, and touch nothing else."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from auditor.catalog.model import Catalog
from auditor.catalog.registering import entry_for_file
from auditor.providers.enforcement import ConfigEntry
from auditor.repair.enforce.drafts import Drafts, refusal
from auditor.repair.enforce.json_config import JsonConfig
from auditor.repair.enforce.line_config import LineConfig
from auditor.syntax.conflicts import sides

Place = tuple[str, ...]  # a file, then the keys of an object or list in it


class Editor:
    """`created` has the files, objects and lists that exist only to hold entries, and that go when those do."""

    def __init__(self, drafts: Drafts, created: Collection[Place], agents: Sequence[Catalog]) -> None:
        self.drafts, self._agents = drafts, agents
        self.created = set(created)

    def copy(self) -> "Editor":
        return Editor(self.drafts.copy(), self.created, self._agents)

    def present(self, entries: Iterable[ConfigEntry]) -> list[ConfigEntry]:
        found = []
        for file, own in _by_file(entries).items():
            if self.drafts.text(file) is not None:
                found += self._open(file).present(own)
        return found

    def add(self, entries: Iterable[ConfigEntry]) -> list[ConfigEntry]:
        """Returns those that were not added, as the file has another value for the setting, which stays."""
        overruled = []
        for file, own in _by_file(entries).items():
            config = self._open(file)
            if self.drafts.text(file) is None:
                self.created.add((file,))
            overruled += config.add(own)
            self.created |= {(file, *keys) for keys in config.created}
            self.drafts.put(file, config.text)
        return overruled

    def remove(self, entries: Iterable[ConfigEntry], *, for_good: bool = False) -> None:
        """`for_good` also takes out a guard's hook of which someone has changed all but the command."""
        for file, own in _by_file(entries).items():
            if self.drafts.text(file) is not None:
                config = self._open(file)
                config.remove(own, for_good)
                self.drafts.put(file, config.text)

    def prune(self) -> None:
        """Take out what was created, and is now empty."""
        for place in sorted(self.created, key=len, reverse=True):
            if self.drafts.text(place[0]) is None or self._prune(*place):
                self.created.remove(place)

    def _prune(self, file: str, *keys: str) -> bool:
        config = self._open(file)
        if keys:
            is_gone = config.remove_if_empty(keys)
            self.drafts.put(file, config.text)
            return is_gone
        if config.is_empty():
            self.drafts.put(file, None)
        return config.is_empty()

    def settle_conflicts(self, entries: Iterable[ConfigEntry]) -> None:
        """Where the two sides of a merge differ only in these entries, go on from the first."""
        for file, own in _by_file(entries).items():
            versions = sides(self.drafts.text(file) or "")
            if len(versions) == 1:
                continue
            if len({self._users_part(file, text, own) for text in versions}) > 1:
                raise refusal(f"{file} has a merge conflict in lines of your own. Resolve that, and run this again")
            self.drafts.put(file, versions[0])

    def _users_part(self, file: str, text: str, entries: Sequence[ConfigEntry]) -> str:
        trial = Editor(self.drafts.copy(), [place for place in self.created if place[0] == file], self._agents)
        trial.drafts.put(file, text)
        trial.remove(entries)
        trial.prune()
        return "".join((trial.drafts.text(file) or "").split())

    def _open(self, file: str) -> JsonConfig | LineConfig:
        text, path = self.drafts.text(file), PurePosixPath(file)
        if path.suffix != ".json":
            return LineConfig(file, text or "")
        agent = entry_for_file(file, self._agents)
        if agent is None:
            return JsonConfig(file, text, {}, comments=False)
        return JsonConfig(file, text, agent.new_files.get(path.name, {}), comments=path.name in agent.with_comments)


def _by_file(entries: Iterable[ConfigEntry]) -> Mapping[str, list[ConfigEntry]]:
    """A file is parsed once for all its entries, or the time would grow with the square of the rules."""
    grouped: dict[str, list[ConfigEntry]] = {}
    for entry in entries:
        grouped.setdefault(entry.file, []).append(entry)
    return grouped
