"""How Gemini CLI starts the guard of `audit enforce`."""

from auditor.providers.enforcement import Entry, Registration, Site
from auditor.providers.gemini_cli.loading import SETTINGS


def register(site: Site) -> Registration:
    # Hooks start in the project's folder, and no spelling of its variable suits both bash and PowerShell.
    handler = {"type": "command", "name": "hook-audit", "command": site.everywhere("decision"), **site.settings()}
    return Registration(
        [Entry(SETTINGS, "append", ("hooks", "BeforeTool"), {"matcher": "*", "hooks": [handler]})],
        switches=(".gemini/policies/**",),
        with_comments=(SETTINGS,),
        remains=site.open_on_windows,
    )
