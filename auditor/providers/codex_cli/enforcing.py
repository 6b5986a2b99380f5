"""How Codex starts the guard of `audit enforce`."""

from auditor.providers.enforcement import Entry, Registration, Site


def register(site: Site) -> Registration:
    start = site.command if site.oldest.fail_closed else site.closed
    handler = {"type": "command", "command": start("exit", site.git_root)}
    if site.windows:
        root = f"$(git rev-parse --show-toplevel)/{site.below_git_root}".rstrip("/")
        handler["commandWindows"] = site.powershell("exit", root)
    group = {"matcher": "*", "hooks": [handler | site.settings()]}
    return Registration(
        [Entry(".codex/hooks.json", "append", ("hooks", "PreToolUse"), group)],
        switches=(".codex/config.toml", ".codex/rules/**"),
        sandbox_gaps="Its sandbox is dropped by `-s`, by the bypass flag and by a start in a subfolder. It ignores a "
        "write pattern with a wildcard, and holds a bare name against writes only at the root.",
    )
