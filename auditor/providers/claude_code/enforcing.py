"""How Claude Code starts the guard of `audit enforce`."""

from auditor.providers.claude_code.loading import PROJECT_FILES
from auditor.providers.enforcement import NEEDS_PYTHON3, Entry, Registration, Site


def register(site: Site) -> Registration:
    # Other agents read this file too. Not all set the variable, and none knows `onFailure`.
    portable = site.closed("exit", "${CLAUDE_PROJECT_DIR:-.}")
    handler = {"type": "command", "command": portable}
    if site.windows:  # only the plain form in braces is rewritten for PowerShell; the others have keys of their own
        # Cursor runs `command` in PowerShell as it is, where the variable is empty and every call would be blocked.
        from_git = f"$(git rev-parse --show-toplevel)/{site.below_git_root}".rstrip("/")
        handler["command"] = site.command("exit", from_git if "cursor" in site.agents else "${CLAUDE_PROJECT_DIR}")
        handler |= {"bash": portable, "powershell": site.powershell("exit")}
    group = {"matcher": "*", "hooks": [handler | site.settings()]}
    subfolder = "A session that starts in a subfolder loads neither the rules nor the guard."
    return Registration(
        [Entry(PROJECT_FILES[0], "append", ("hooks", "PreToolUse"), group)],
        switches=PROJECT_FILES,
        remains=[subfolder, NEEDS_PYTHON3] if site.windows else [subfolder],
        sandbox_gaps="Its sandbox ignores a write pattern with a wildcard, and holds a bare name only at the root.",
    )
