"""Find the project's policy and the central one, and follow what they extend."""

import hashlib
import os
import posixpath
import re
from collections.abc import Mapping
from functools import reduce
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from auditor.catalog.library import Library
from auditor.findings.rules import rule_ids
from auditor.policy.entries import listed
from auditor.policy.merging import extended, under_central, under_remembered
from auditor.policy.model import POLICY_FILE, Policy, Waiver
from auditor.policy.parsing import parse_policy
from auditor.policy.protection import NamedAction
from auditor.policy.remembered import CENTRAL, Remembered, read_remembered
from auditor.project import limits
from auditor.project.errors import AuditError, LimitError, nearest, unknown
from auditor.project.resources import RULES
from auditor.project.source import Source
from auditor.project.view import Checkout, Project, Unreadable
from auditor.providers.guard_command import GUARD_FOLDER
from auditor.providers.shared.loader import mentions
from auditor.syntax.node import Node
from auditor.syntax.validated import parse_own, schema_keys, validate

_PRESETS = RULES / "presets"
_COMMON_KEYS = ("$schema", "schema", "hooks", "rules", "tools", "tests", "actions")
_SAME_NAME = re.compile(r"(?i)\.?hook[-_]policy\.ya?ml")
_NEAR_NAME = re.compile(r"(?i)\.?hooks?[-_. ]?polic(y|ies)(\.(y[aml]{1,3}|jsonc?|toml|txt))*\s*")


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.yaml"))


def load_policy(project: Project, central: str | None, library: Library) -> Policy:
    """The project's own policy, under the one that `--policy` names, or else under those that `enforce` was given."""
    if central is not None and not _is_own_file(central, project):
        reader = _Reader(project, library, confined=False)
        above = reader.load(_central_path(central))
        own = _own_policy(project, library, above.actions)
        policy = under_central(above, own, library)._replace(digests=(*reader.digests, *own.digests))
    elif GUARD_FOLDER in project.top_names and (remembered := read_remembered(project)):
        above = reduce(extended, [kept.policy(library) for kept in remembered])
        own = _own_policy(project, library, above.actions)
        kept_in = f"{GUARD_FOLDER}/{CENTRAL}"
        digests = (_digest(kept_in, project.read_bytes(kept_in) or b""), *own.digests)
        policy = under_remembered(above, own, library)._replace(digests=digests)
    else:
        own = policy = _own_policy(project, library, {})
    if POLICY_FILE not in project.overlay:  # which stands in for a policy that could not be read
        _refuse_misnamed(project, policy, central)
    _check_order(policy)
    _check_protection(policy, [*own.waivers, *policy.waivers])
    if not policy.protect:
        return policy
    from auditor.policy.dead_rules.marking import with_dead_rules_marked

    return with_dead_rules_marked(policy, project, library)


def _own_policy(project: Project, library: Library, central_actions: Mapping[str, NamedAction]) -> Policy:
    if project.exists(POLICY_FILE):
        reader = _Reader(project, library, confined=True)
        reader.actions = central_actions
        return reader.load(POLICY_FILE)._replace(own_files=tuple(reader.project_files), digests=tuple(reader.digests))
    if project.dangles(POLICY_FILE):
        raise AuditError(f"{POLICY_FILE} is a link to a file that does not exist")
    return Policy()


def _refuse_misnamed(project: Project, policy: Policy, central: str | None) -> None:
    """A policy under a near name would be passed over, and with it all that it requires."""
    for name in sorted(project.top_names):
        if not _NEAR_NAME.fullmatch(name) or _was_read(name, project, policy, central):
            continue
        if _SAME_NAME.fullmatch(name) or _has_policy_keys(name, project):
            remedy = "merge it into" if policy.own_files else "rename it to"
            raise AuditError(f"{name} would not be read: {remedy} {POLICY_FILE}")


def _was_read(name: str, project: Project, policy: Policy, central: str | None) -> bool:
    """As a file of the project's own policy or of the central one, by this name or through a link."""
    if name in policy.own_files or project.resolve(name) in map(project.resolve, policy.own_files):
        return True
    files = {central or "", *(at.file for at in policy.places.values())}
    return os.path.realpath(project.root / name) in map(os.path.realpath, files)


def _has_policy_keys(name: str, project: Project) -> bool:
    """A guard may keep its own settings under a near name, so keys that any settings could have do not count."""
    keys = "|".join(key for key in schema_keys("policy") if key not in _COMMON_KEYS)
    in_yaml_or_json = rf'(^\ufeff?|")({keys})"?\s*[:=]'
    in_toml = rf"^\[({keys})\b"
    return mentions(project, name, f"(?m){in_yaml_or_json}|{in_toml}")


def to_remember(name: str, project: Project, library: Library) -> Remembered | None:
    """The policy that `--policy` names, as `enforce` keeps it. None for the project's own."""
    if _is_own_file(name, project):
        return None
    reader, path = _Reader(project, library, confined=False), _central_path(name)
    reader.load(path)
    return Remembered.of(os.path.basename(path), reader.documents)


def require_central(name: str | None) -> None:
    """For a fleet, in which a slip in the name would otherwise be reported for every project."""
    if name is not None:
        _central_path(name)


def _central_path(name: str) -> str:
    path = _preset(name) or os.path.abspath(os.path.expanduser(name))
    if os.path.exists(path):
        return path
    beside = [file.name for file in Path(path).parent.glob("*.y*ml")]
    if meant := nearest(os.path.basename(path), beside, likeness=0.8):
        raise AuditError(f"--policy {name}: no such file. Did you mean {os.path.join(os.path.dirname(name), meant)}?")
    raise AuditError(f"--policy {name}: no such file, and {unknown('preset', name, preset_names())}")


def _is_own_file(name: str, project: Project) -> bool:
    return not _preset(name) and os.path.realpath(name) == os.path.join(os.path.realpath(project.root), POLICY_FILE)


def _preset(name: str) -> str | None:
    name = name.strip().lower()
    return str(_PRESETS / f"{name}.yaml") if name in preset_names() else None


class _Reader:
    """Loads a file with all that it extends. Absolute paths are presets and central files; others are the project's."""

    def __init__(self, project: Project, library: Library, *, confined: bool) -> None:
        self.project, self.library, self.confined = project, library, confined
        self.project_files: list[str] = []
        self.documents: list[Any] = []  # each file's content, in the order of merging
        self.digests: list[tuple[str, str]] = []
        self.actions: Mapping[str, NamedAction] = {}  # those that the files so far define
        self.chain: list[str] = []
        self.seen: set[str] = set()

    def load(self, path: str, named_at: Node | None = None) -> Policy:
        prefix = f"{named_at.at}: " if named_at else ""
        if path in self.chain:
            raise AuditError(f"{prefix}extends goes round in a loop: {' -> '.join([*self.chain, path])}")
        if path in self.seen:
            return Policy()  # already merged, at its first mention
        if len(self.seen) >= limits.NESTING:
            raise LimitError(f"{prefix}a policy may be made of at most {limits.NESTING} files")
        self.seen.add(path)
        root = parse_own(self._read(path, prefix))
        if named_at and root.value and not any(nearest(key, schema_keys("policy")) for key in root.members):
            # Some other file, perhaps one of secrets: a validation error would quote it.
            raise AuditError(f"{prefix}{path} is not a policy")
        validate(root, "policy")
        self.chain.append(path)
        parents = [self.load(self._locate(node, path), node) for node in listed(root.get("extends"))]
        self.chain.pop()
        policy = parse_policy(root, self.library, self.actions)
        self.actions = policy.actions
        self.documents.append(root.value or {})
        return reduce(extended, [*parents, policy])

    def _locate(self, node: Node, beside: str) -> str:
        name = node.value.replace("\\", "/")
        if preset := _preset(name):
            return preset
        if not name.lower().endswith((".yaml", ".yml")):
            raise AuditError(f"{node.at}: {unknown('preset', name, preset_names())} A file's name must end in .yaml.")
        if not self.confined:
            return os.path.abspath(os.path.join(os.path.dirname(beside), os.path.expanduser(name)))
        path = self.project.resolve(posixpath.join(posixpath.dirname(beside), name))
        if path is None or name.startswith("~/") or os.path.isabs(path):
            raise AuditError(f"{node.at}: {name} is outside the project. Pass a shared policy with --policy instead.")
        return path

    def _read(self, path: str, prefix: str) -> Source:
        try:
            if os.path.isabs(path):
                data = self._read_anywhere(Path(os.path.realpath(path)))
            else:
                self.project_files.append(path)
                data = self.project.read_bytes(path)
        except Unreadable as error:
            raise AuditError(f"{prefix}{path} {error}") from None
        if data is None:
            raise AuditError(f"{prefix}{path} does not exist")
        extended_preset = self.chain and path.startswith(str(_PRESETS))  # the release says what is in that
        if not extended_preset:
            self.digests.append(_digest(os.path.basename(path) if os.path.isabs(path) else path, data))
        return Source.decode(path, data)

    def _read_anywhere(self, path: Path) -> bytes | None:
        # A central file that is kept in the project has a past too, which --base must see.
        root = self.project.root.resolve()
        if path.is_relative_to(root) and self.project.exists(inside := path.relative_to(root).as_posix()):
            return self.project.read_bytes(inside)
        return Checkout(path.parent).read_bytes(path.name)


def _digest(name: str, data: bytes) -> tuple[str, str]:
    return name, hashlib.sha256(data).hexdigest()


def _check_protection(policy: Policy, waivers: list[Waiver]) -> None:
    """A rule under `protect` may get its actions in one file, and its depth or a waiver in another."""
    for rule in policy.protect.values():
        for exception in rule.exceptions:
            if exception.kind != "run" and not rule.uses(exception):
                advice = "so it must come after the pattern that it limits"
                raise AuditError(f"{exception.at}: !{exception.text} is an exception, {advice}")
        if not rule.actions and not rule.exceptions:
            keys = "write, read, change, run, push, commit, tools, fetch and actions"
            raise AuditError(f"{policy.places['protect', rule.name]}: {rule.name} needs one of {keys}")
    known = [*rule_ids(), *policy.protect]
    for name in policy.waivable:
        if name not in known:
            at = policy.places.get(("waivable", name)) or policy.places["waivable",]
            raise AuditError(f"{at}: {unknown('rule', name, known)}")
    for waiver in waivers:
        if waiver.rule not in known:
            raise AuditError(f"{waiver.at}: {unknown('rule', waiver.rule, known)}")
        if waiver.route and waiver.rule not in policy.protect:
            raise AuditError(f"{waiver.at}: 'route' goes with a rule under protect, and {waiver.rule} is not one")


def _check_order(policy: Policy) -> None:
    """`after` may name a hook of another file, so it is checked once all are merged."""
    for named in policy.hooks.values():
        for earlier in named.after:
            if earlier not in policy.hooks:
                at = policy.places["hooks", named.name, "after"]
                raise AuditError(f"{at}: {unknown('hook', earlier, policy.hooks)}")
    try:
        TopologicalSorter({name: named.after for name, named in policy.hooks.items()}).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        raise AuditError(f"{policy.hooks[loop[0]].at}: no order can satisfy {' after '.join(loop)}") from None
