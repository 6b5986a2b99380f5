"""What `audit enforce` writes for Codex."""

import json
import re

from auditor.providers.base import Provider
from auditor.providers.enforcement import GUARD_FOLDER, Controls, Entry, Wanted, handler_settings

_CONFIG = ".codex/config.toml"
_RULES = ".codex/rules/hook-audit.rules"
_PROFILE = "hook-audit"
_SANDBOX_COST = (
    "Shell commands can write only in the project and have no network. A file that may not be read cannot be "
    "written either."
)


def controls(provider: Provider, wanted: Wanted) -> Controls:
    handler = {"type": "command", "command": wanted.command("exit", wanted.git_root)}
    if wanted.windows:
        root = f"$(git rev-parse --show-toplevel)/{wanted.below_git_root}".rstrip("/")
        handler["commandWindows"] = wanted.powershell("exit", root)
    group = {"matcher": "*", "hooks": [handler | handler_settings(provider.catalog)]}
    native = [
        Entry(
            _RULES, "last lines", f'prefix_rule(pattern={json.dumps(words, ensure_ascii=False)}, decision="forbidden")'
        )
        for words in wanted.commands
    ]
    remains = []
    if wanted.sandbox:
        native.append(Entry(_CONFIG, "first lines", f'default_permissions = "{_PROFILE}"'))
        native.append(Entry(_CONFIG, "last lines", _profile(wanted)))
        remains.append(
            "Its sandbox is dropped by `-s`, by the bypass flag and by a start in a subfolder. It ignores a write "
            "pattern with a wildcard, and holds a bare name against writes only at the root."
        )
    return Controls(
        [Entry(".codex/hooks.json", "item", group, ("hooks", "PreToolUse"))],
        native,
        switches=(_CONFIG, ".codex/rules/**"),
        sandbox_cost=_SANDBOX_COST if wanted.sandbox else "",
        remains=remains,
    )


def _profile(wanted: Wanted) -> str:
    access = {GUARD_FOLDER: "read"}
    for path in wanted.paths:
        name = path.pattern.removesuffix("/**").rstrip("/")
        if path.sandboxed and path.kind == "read":
            access |= dict.fromkeys([name] if path.anchored else [name, f"**/{name.removeprefix('**/')}"], "deny")
        elif path.sandboxed and not re.search(r"[*?\[]", name):  # Codex refuses to start on a glob with `read`
            access.setdefault(name, "read")
    return "\n".join(
        [
            f"[permissions.{_PROFILE}]",
            'extends = ":workspace"',
            f'[permissions.{_PROFILE}.filesystem.":workspace_roots"]',
            *(f'{json.dumps(name, ensure_ascii=False)} = "{level}"' for name, level in access.items()),
        ]
    )
