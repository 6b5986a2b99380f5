"""The guard's folder: what it holds, and whether someone has changed it."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from auditor.catalog.library import Library
from auditor.catalog.routes import DEFAULT_DEPTH
from auditor.enforcer.rules import OWN_RULE
from auditor.guards.own_code import PYTHON_HEADER, digests_in
from auditor.matching.gitignore import escaped
from auditor.policy.model import POLICY_FILE, Policy
from auditor.policy.protection import Action, ProtectRule, deepest
from auditor.project.view import Unreadable
from auditor.providers.guard_command import GUARD_FOLDER
from auditor.repair.enforce.drafts import Drafts, refusal
from auditor.repair.enforce.exceptions import for_the_guard
from auditor.repair.enforce.guard_data import guard_files
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.manifest import Manifest
from auditor.syntax.conflicts import has_conflict

_OWN_REASON = "These files enforce the rules, so only a person may change them"

# A project's formatters and linters would rewrite the guard, or fail on it.
_TOOL_SETTINGS = {
    # A clone that lacks one file, because the project ignores its kind, would have every call blocked.
    ".gitignore": "!*/\n!*.py\n!*.json\n__pycache__/\n",
    # Prettier leaves alone what lacks a pragma, except for JSON. So it is told that these are not JSON.
    ".prettierrc": "parser: markdown\nrequirePragma: true\n",
    "ruff.toml": 'exclude = ["*"]\nlint.select = []\n',
}


def guard_folder(
    layer: Layer, policy: Policy, configs: Iterable[str], library: Library, asking: Collection[str]
) -> dict[str, str]:
    """The guard's files, by their path in its folder. `configs` are patterns of the files that could turn it off."""
    rules = [*policy.protect.values(), _own_rule(layer, policy, configs)]
    files = guard_files(rules, _settings(layer, policy, library), library, asking)
    files = {name: PYTHON_HEADER + text if name.endswith(".py") else text for name, text in files.items()}
    return files | _TOOL_SETTINGS if layer.name == "project" else files


def _settings(layer: Layer, policy: Policy, library: Library) -> dict[str, Any]:
    settings: dict[str, Any] = {"platforms": list(policy.platforms), "waivers": for_the_guard(policy, library)}
    if layer.name == "project":
        return settings
    catalogs = map(library.catalog, library.providers)
    variables = {name for catalog in catalogs for name in catalog.behaviour.folder_variables}
    waivable = [name for name in policy.protect if name in policy.waivable]
    return settings | {"layer": layer.name, "waivable": waivable, "folder_variables": sorted(variables)}


def _own_rule(layer: Layer, policy: Policy, configs: Iterable[str]) -> ProtectRule:
    """Even where the project has no policy of its own, since an agent could start one that waives a rule."""
    policy_files = [escaped(file) for file in (POLICY_FILE, *policy.own_files)]
    if layer.name == "project":
        patterns = _with_link_targets("/", layer, [*configs, *policy_files])
    else:
        patterns = [f"/{GUARD_FOLDER}/**", f"/{POLICY_FILE}"]
    if layer.name == "user":
        patterns += _with_link_targets("~/", layer, list(configs))
    depth = deepest([rule.depth for rule in policy.protect.values()] or [DEFAULT_DEPTH])
    writes = [Action("write", pattern) for pattern in patterns]
    return ProtectRule(OWN_RULE, (*writes, Action("run", "audit enforce")), depth, _OWN_REASON)


def _with_link_targets(start: str, layer: Layer, files: Sequence[str]) -> list[str]:
    linked = filter(None, map(layer.project.resolve, files))
    return [start + pattern for pattern in dict.fromkeys([layer.own("**"), *files, *linked])]


def put_own_files(drafts: Drafts, manifest: Manifest, files: Mapping[str, str]) -> None:
    """Make the guard's folder hold these files, by their whole path, in place of those that the manifest lists."""
    for file in {**manifest.digests, **files}:
        found = drafts.text(file)
        if found is not None and not _is_ours(file, found, manifest) and not _says(file, found, files.get(file)):
            raise refusal(f"{file} was edited by hand. Restore it, or delete it to have it written anew")
        put_unless_same(drafts, file, files.get(file))


def refuse_strays(layer: Layer, folders: Iterable[str], known: Collection[str]) -> None:
    """Python looks in the guard's folder first, so a `json.py` there would run in place of the guard."""
    for folder in folders:
        try:
            importable = [f"{folder}/{name}" for name in digests_in(layer.project, folder)]
        except Unreadable as error:
            raise refusal(f"a file in {folder} {error}. Delete it") from None
        if strays := [file for file in importable if file not in known]:
            raise refusal(f"{strays[0]} is no file of the guard, and could run in its place. Delete it")


def put_unless_same(drafts: Drafts, file: str, text: str | None) -> None:
    if not _says(file, drafts.text(file), text):
        drafts.put(file, text)


def _says(file: str, found: str | None, wanted: str | None) -> bool:
    return found is not None and wanted is not None and digest(file, found) == digest(file, wanted)


def _is_ours(file: str, text: str, manifest: Manifest) -> bool:
    if manifest.unfinished or has_conflict(text):
        return True
    recorded = manifest.digests.get(file)
    return recorded == (_text_digest(text) if manifest.schema == 1 else digest(file, text))


def digest(file: str, text: str) -> str:
    """The same after git has changed the line ends, or a formatter the layout of JSON."""
    if not file.endswith(".json"):
        return _text_digest(text)
    try:
        return _text_digest(json.dumps(json.loads(text), sort_keys=True))
    except ValueError:
        return _text_digest(text)


def _text_digest(text: str) -> str:
    return hashlib.sha256(text.replace("\r\n", "\n").encode(errors="surrogateescape")).hexdigest()
