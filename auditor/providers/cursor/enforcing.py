"""What `audit enforce` writes for Cursor."""

from auditor.providers.base import Provider
from auditor.providers.cursor.loading import CONFIG
from auditor.providers.enforcement import Controls, Entry, Wanted, handler_settings

_PERMISSIONS = ".cursor/cli.json"


def controls(provider: Provider, wanted: Wanted) -> Controls:
    handler = {"command": wanted.command("permission"), **handler_settings(provider.catalog)}
    events = ["preToolUse"] if "preToolUse" in provider.catalog.events else []
    if "preToolUse" not in wanted.oldest.events:
        events += ["beforeShellExecution", "beforeReadFile"]
    native = []
    for path in wanted.paths:
        glob = path.pattern if path.anchored else f"**/{path.pattern.removeprefix('**/')}"
        rule = f"{path.kind.title()}({glob}{'**' if glob.endswith('/') else ''})"
        native.append(Entry(_PERMISSIONS, "item", rule, ("permissions", "deny")))
        if path.kind == "read":
            native.append(Entry(".cursorignore", "last lines", f"{'/' if path.anchored else ''}{path.pattern}"))
    return Controls(
        [Entry(CONFIG, "item", handler, ("hooks", event)) for event in events],
        native,
        new_files={CONFIG: {"version": 1}, _PERMISSIONS: {"permissions": {"allow": []}}},
        with_comments=(CONFIG,),
        remains=["On Windows, `python3` must start Python, not the Microsoft Store."] if wanted.windows else [],
    )
