"""What `audit enforce` writes for Gemini CLI."""

import json

from auditor.providers.base import Provider
from auditor.providers.enforcement import Controls, Entry, Wanted, handler_settings
from auditor.providers.gemini_cli.loading import SETTINGS

_POLICIES = ".gemini/policies"
_IGNORE = ".geminiignore"
_DENY = '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = {}\ndecision = "deny"\npriority = 900'
_SANDBOX_COST = "Shell commands can write only in the project. A file that may not be written cannot be read either."


def controls(provider: Provider, wanted: Wanted) -> Controls:
    # Hooks start in the project's folder, and no spelling of its variable suits both bash and PowerShell.
    command, remains = wanted.command("decision"), []
    if wanted.windows:  # one command serves every platform, and Windows PowerShell has no ||
        remains.append("On Windows, `python3` must start Python: if it cannot, every call runs unchecked.")
    else:
        command = f'{wanted.limited(command)} || {{ echo "the guard failed"; exit 2; }}'
    handler = {"type": "command", "name": "hook-audit", "command": command, **handler_settings(provider.catalog)}
    native = [
        Entry(_IGNORE, "last lines", f"{'/' if path.anchored else ''}{path.pattern}")
        for path in wanted.paths
        if path.kind == "read" or path.sandboxed
    ]
    for words in wanted.commands:
        rule = _DENY.format(json.dumps(" ".join(words), ensure_ascii=False))
        native.append(Entry(f"{_POLICIES}/hook-audit.toml", "last lines", rule))
    if wanted.commands:
        # The folder is loaded only if it is named, and naming any switches off the user's own unless that is named too.
        native += [Entry(SETTINGS, "item", folder, ("policyPaths",)) for folder in (_POLICIES, f"~/{_POLICIES}")]
    if wanted.sandbox:
        native.append(Entry(SETTINGS, "setting", True, ("security", "toolSandboxing")))
    return Controls(
        [Entry(SETTINGS, "item", {"matcher": "*", "hooks": [handler]}, ("hooks", "BeforeTool"))],
        native,
        switches=(f"{_POLICIES}/**",),
        with_comments=(SETTINGS,),
        sandbox_cost=_SANDBOX_COST if wanted.sandbox else "",
        remains=remains,
    )
