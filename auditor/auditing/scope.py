"""From a path and the options to what is audited: the project, its policy, and each agent at each version."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple, TypeVar

from auditor.auditing.coverage.model import Table
from auditor.auditing.coverage.table import build_table, with_denials
from auditor.auditing.discovery import open_path
from auditor.auditing.omissions import refuse_sparse_checkout
from auditor.auditing.results import ReleaseTrial, VersionSource
from auditor.catalog.library import LATEST, Library
from auditor.policy.loading import load_policy
from auditor.policy.model import Policy
from auditor.project.errors import AuditError
from auditor.project.view import Checkout, Project
from auditor.providers.base import Provider
from auditor.providers.model import Pin, Setup
from auditor.providers.registry import is_present, open_library, provider_class

PathName = str | PathLike[str]
T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    library: Library = field(default_factory=Library)
    targets: Sequence[str] = ()  # PROVIDER or PROVIDER@VERSION
    policy: str | None = None
    preview: str | None = None
    base: str | None = None
    receipt: str | None = None
    today: date = field(default_factory=date.today)
    user: bool = False
    managed: PathName | None = None  # a staged tree, in place of the machine's managed layer
    linux_only: bool = False  # whatever the policy's `platforms` say
    trial: ReleaseTrial | None = None  # of the previewed release

    @classmethod
    def of(cls, targets: Sequence[str], policy: PathName | None, catalogs: Sequence[PathName], user: bool) -> "Options":
        """From the arguments that the public functions share, which are checked here."""
        targets = [targets] if isinstance(targets, str) else targets
        library = open_library([Path(folder) for folder in catalogs])
        options = cls(library, targets, None if policy is None else fspath(policy), user=user)
        options.named_targets()
        return options

    def arguments(self, path: str) -> tuple[str, ...]:
        """The words of a command line that looks at the same project in the same way."""
        words = [] if path == "." else [path]
        for target in self.targets:
            words += ["--target", target]
        if self.policy:
            words += ["--policy", self.policy]
        for folder in self.library.folders:
            words += ["--catalog", str(folder)]
        if self.user:
            words.append("--user")
        if self.preview:
            words += ["--preview", self.preview]
        return tuple(words)

    def named_targets(self) -> dict[str, list[str]]:
        """Each `--target` provider with its versions, which are checked here."""
        named: dict[str, list[str]] = {}
        for target in self.targets:
            name, at, version = target.partition("@")
            versions = named.setdefault(self.library.provider(name), [])
            if at:
                self.library.catalog(name, version)
                versions.append(version)
        return named


class Agent(NamedTuple):
    provider: Provider
    version_source: VersionSource
    pins: tuple[Pin, ...] = ()


class Scope(NamedTuple):
    path: str
    project: Project
    policy: Policy
    agents: tuple[Agent, ...]
    options: Options

    def tables(self, agent: Agent, provider: Provider | None = None) -> list[Table]:
        """One table per setup of the agent; with `provider`, the same setups as another version reads them."""
        provider = provider or agent.provider
        setups = provider.load(self.project)
        if agent.version_source == "source":
            catalog = self.options.library.catalog
            version = agent.provider.catalog.version
            own = [
                setup
                for setup in setups
                if not setup.version or catalog(provider.name, setup.version).version == version
            ]
            setups = own or [Setup()]
        tables = [build_table(provider, setup, self.project, self.policy) for setup in self.in_time(setups)]
        if not self.options.receipt:
            return tables
        from auditor.auditing.receipts import Receipt  # few audits have one

        receipt = Receipt(self.options.receipt, self.project, self.options.base)
        return [with_denials(table, receipt.denials(table), self.policy) for table in tables]

    def in_time(self, work: Iterable[T]) -> Iterator[T]:
        for step in work:
            self.project.check_time()
            yield step


def open_scope(path: str | Path, options: Options) -> Scope:
    project, only = open_path(str(path), options.library, list(options.named_targets()), user=options.user)
    if not project.overlay:
        refuse_sparse_checkout(project, options.library, only or options.named_targets())
    return scope_of(str(path), project, options, only)


def scope_of(path: str, project: Project, options: Options, providers: Sequence[str] = ()) -> Scope:
    """The scope over any view of a project. `providers` are audited in place of those that are found."""
    library, named = options.library, options.named_targets()
    if options.managed is not None:
        project = project.with_machine("/", _staged_tree(Path(options.managed).expanduser()))
    policy = load_policy(project, options.policy, library)
    policy = policy._replace(platforms=()) if options.linux_only else policy
    names = (
        list(named)
        or providers
        or [name for name in library.providers if name in policy.targets or is_present(name, project)]
    )
    agents = [agent for name in names for agent in _agents(name, named.get(name), project, policy, library)]
    return Scope(path, project, policy, tuple(agents), options)


def _staged_tree(stage: Path) -> Project:
    """Its part for Linux, on which hooks and agents are tried."""
    for tree in (stage / "linux", stage):
        if (tree / "etc").is_dir():
            return Checkout(tree)
    raise AuditError(f"--managed {stage}: it has no linux/etc. `audit enforce --managed {stage}` writes such a tree.")


def _agents(name: str, chosen: Sequence[str] | None, project: Project, policy: Policy, library: Library) -> list[Agent]:
    kind = provider_class(name)
    pins: dict[str, list[Pin]] = {}
    for pin in kind.pins(project):
        try:
            pins.setdefault(library.catalog(name, pin.version).version, []).append(pin)
        except AuditError as error:
            raise AuditError(f"{pin.at}: {error}") from None
    candidates: dict[VersionSource, Sequence[str] | None] = {
        "option": chosen,
        "policy": policy.targets.get(name),
        "source": list(pins),
        "newest": [LATEST],
    }
    source, versions = next((source, versions) for source, versions in candidates.items() if versions)
    catalogs = {catalog.version: catalog for catalog in (library.catalog(name, version) for version in versions)}
    return [Agent(kind(catalog), source, tuple(pins.get(version, ()))) for version, catalog in catalogs.items()]
