"""How Claude Code starts the guard of `audit enforce`. Other agents read its settings too."""

from auditor.providers.enforcement import ConfigEntry, GuardSite
from auditor.providers.guard_command import HOOK

# A hook starts wherever the agent last ran `cd`, which may be another repository, so only the variable finds the guard.
_IN_POSIX = f'"${{CLAUDE_PROJECT_DIR:-.}}/{HOOK}"'
_REWRITTEN_FOR_POWERSHELL = f'"${{CLAUDE_PROJECT_DIR}}/{HOOK}"'
# Cursor gives the command to PowerShell as it is, in the project's root. Both expansions are empty there.
_ALSO_FOR_CURSOR = f'"${{CLAUDE_PROJECT_DIR}}${{CLAUDE_PROJECT_DIR:+/}}./{HOOK}"'


def register(site: GuardSite) -> list[ConfigEntry]:
    if site.layer != "project":
        return [site.entry()]
    # Not all the other agents set the variable, and none knows `onFailure`.
    posix = site.command.closed(_IN_POSIX)
    if not site.windows:
        return [site.entry({"command": posix})]
    hook = _ALSO_FOR_CURSOR if "cursor" in site.agents else _REWRITTEN_FOR_POWERSHELL
    start = site.command.plain if site.fails_closed else site.command.closed_beside_powershell
    return [site.entry({"command": start(hook), "bash": posix, "powershell": site.command.powershell(HOOK)})]
