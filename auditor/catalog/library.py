"""The bundled catalogs, with any of the user's own laid over them."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.building import CatalogFile, build, release_of
from auditor.catalog.locations import providers
from auditor.catalog.model import Catalog, Release
from auditor.catalog.versions import VersionKey, known_key, version_key
from auditor.project.errors import AuditError, unknown
from auditor.project.resources import CATALOGS
from auditor.project.source import Source
from auditor.project.view import Checkout, Unreadable
from auditor.syntax.node import Node
from auditor.syntax.validated import parse_own, validate
from auditor.syntax.yaml_text import bundled_yaml

LATEST = "latest"
Declarations = Callable[[str], type[Behaviour]]  # the facts that a provider's catalog may state


def _shared_facts(provider: str) -> type[Behaviour]:
    return Behaviour


class Library:
    """To include a user's folders, call `providers.registry.open_library`, which knows each agent's own facts."""

    def __init__(self, folders: Sequence[str | Path] = (), declarations: Declarations = _shared_facts) -> None:
        self._declarations = declarations
        self.providers = providers()
        self.own_digests: list[tuple[str, str]] = []  # each of the user's files, with its SHA-256
        self._own = [file for folder in folders for file in self._read_folder(Path(folder))]
        self.folders = folders
        self._releases: dict[str, list[Release]] = {}
        self._catalogs: dict[tuple[str, str], Catalog] = {}
        for file in self._own:
            self.catalog(file.data["provider"], file.data["version"])

    def __reduce__(self) -> tuple[object, ...]:
        # A worker process builds its own from the folders, once.
        return _in_worker, (tuple(self.folders), self._declarations)

    def provider(self, name: str) -> str:
        """The provider's name as the catalogs spell it."""
        if (spelt := name.strip().lower()) not in self.providers:
            raise AuditError(unknown("provider", name, self.providers))
        return spelt

    def releases(self, provider: str) -> list[Release]:
        """Each version at which something changed, oldest first."""
        if provider not in self._releases:
            by_version = groupby(self._files(provider), _key)
            self._releases[provider] = [release_of(list(files)) for _, files in by_version]
        return self._releases[provider]

    def catalog(self, provider: str, version: str = LATEST) -> Catalog:
        """The facts at any version from the first catalog file on. Takes names and versions as people type them."""
        if (provider, version) not in self._catalogs:
            self._catalogs[provider, version] = self._resolve(self.provider(provider), version)
        return self._catalogs[provider, version]

    def previous(self, catalog: Catalog) -> Catalog:
        """The newest catalog file before this version, or this version where it is the first."""
        earlier = [file for file in self._files(catalog.provider) if _key(file) < known_key(catalog.version)]
        return self.catalog(catalog.provider, earlier[-1].data["version"]) if earlier else catalog

    def owners(self, version: str) -> list[str]:
        """The providers that a version given without one can belong to: by a catalog file, else by major version."""
        key = version_key(_bare(version))
        if key is None:
            return []
        keys = {name: [_key(file) for file in self._files(name)] for name in self.providers}
        exact = [name for name, known in keys.items() if key in known]
        if not all(map(self._is_fallback, exact)):
            return exact
        return [
            name
            for name, known in keys.items()
            if key[0] == known[0][0] and key >= known[0] and (key[0] == "dated" or key[1][0] == known[-1][1][0])
            if name in exact or not (exact and self._is_fallback(name))
        ]

    def preferred(self, providers: Sequence[str]) -> list[str]:
        """Of the providers that something could belong to, the fallback ones count only where there is no other."""
        return [name for name in providers if not self._is_fallback(name)] or list(providers)

    def _is_fallback(self, provider: str) -> bool:
        return bool(_bundled(provider)[0].data.get("fallback"))

    def _resolve(self, provider: str, typed: str) -> Catalog:
        files = self._files(provider)
        first, newest = files[0].data["version"], files[-1].data["version"]
        version = newest if (bare := _bare(typed)) == LATEST else bare
        key = version_key(version)
        if key is None or key[0] != _key(files[0])[0]:
            known = [*dict.fromkeys(file.data["version"] for file in files), LATEST]
            raise AuditError(f"{unknown(f'{provider} version', typed, known)} The newest known is {newest}.")
        if key < _key(files[0]):
            raise AuditError(f"{provider} {version} is older than its catalog, which starts at {first}")
        return build(
            [file for file in files if _key(file) <= key],
            [file for file in files if _key(file) > key],
            version,
            unverified=key > _key(files[-1]),
            peers=lambda: self._peers(provider),
        )

    def _peers(self, provider: str) -> list[Catalog]:
        names = self.providers if self._is_fallback(provider) else self.preferred(self.providers)
        others = (self.catalog(other) for other in names if other != provider)
        return sorted(others, key=lambda peer: (not peer.widely_copied, self._is_fallback(peer.provider)))

    def _files(self, provider: str) -> list[CatalogFile]:
        return sorted([*_bundled(provider), *(f for f in self._own if f.data["provider"] == provider)], key=_key)

    def _read_folder(self, folder: Path) -> list[CatalogFile]:
        tree = Checkout(folder)
        paths = [path for path in tree.walk() if path.lower().endswith((".yaml", ".yml"))]
        if not paths:
            problem = "holds no .yaml file" if folder.is_dir() else "is not a folder"
            raise AuditError(f"--catalog {folder} {problem}")
        files = []
        for path in paths:
            try:
                data = tree.read_bytes(path) or b""
            except Unreadable as error:
                raise AuditError(f"{folder / path} {error}") from None
            self.own_digests.append((path, hashlib.sha256(data).hexdigest()))
            root = parse_own(Source.decode(str(folder / path), data))
            validate(root, "catalog")
            files.append(CatalogFile(root.source.path, {**root.value, **self._checked_identity(root)}))
        return files

    def _checked_identity(self, root: Node) -> dict[str, str]:
        """Check what the schema cannot: that provider, version and behaviour are ones that the program knows."""
        provider, version = root.members["provider"], root.members["version"]
        if (name := provider.value.lower()) not in self.providers:
            raise AuditError(f"{provider.at}: {unknown('provider', provider.value, self.providers)}")
        base, key = _bundled(name)[0], version_key(_bare(version.value))
        if key is None or key[0] != _key(base)[0] or key < _key(base):
            raise AuditError(f"{version.at}: not a {name} version, which start at {base.data['version']}")
        if "after" in root.members:
            _check_range(root.members["after"], key)
        declaration = self._declarations(name)
        for fact, node in (root.members["behaviour"].members if "behaviour" in root.members else {}).items():
            if problem := declaration.problem(fact, node.plain("value", default=node.value)):
                raise AuditError(f"{node.at if fact in declaration.types() else node.key_at}: {problem}")
        return {"provider": name, "version": _bare(version.value)}


def _check_range(after: Node, own: VersionKey) -> None:
    versions = list(after.members.values()) if isinstance(after.value, dict) else [after]
    for node in versions:
        key = version_key(node.value)
        if key is None or key[0] != own[0] or key >= own:
            raise AuditError(f"{node.at}: `after` must be a version before this file's own")


@cache
def _in_worker(folders: tuple[str | Path, ...], declarations: Declarations) -> Library:
    return Library(folders, declarations)


@cache
def _bundled(provider: str) -> tuple[CatalogFile, ...]:
    # The tests validate these, so that start-up need not.
    files = (CatalogFile(str(path), bundled_yaml(path)) for path in (CATALOGS / provider).glob("*.yaml"))
    return tuple(sorted(files, key=_key))


def _bare(version: str) -> str:
    """A version without the decoration that it is often copied with: `v2.1.0`, `<agent>-preview-09-2026`."""
    return version.strip().lower().rpartition("preview-")[2].removeprefix("v")


def _key(file: CatalogFile) -> VersionKey:
    return known_key(file.data["version"])
