"""The placeholders that stand for a branch or a host, and names of each kind that no rule forbids."""

import shlex
from collections.abc import Iterable

from auditor.catalog.routes import ActionKind
from auditor.policy.protection import Action
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.path_values import scratch_values
from auditor.runtime.leaks.placeholders import wrapper_values
from auditor.runtime.leaks.repository import TOPIC_BRANCH
from auditor.runtime.leaks.targets import HarmlessFiles

_USUAL_BRANCHES = (TOPIC_BRANCH, "scratch-work")
_USUAL_HOSTS = ("docs.example.org", "localhost")


def matching_names(action: Action) -> list[str]:
    """Branches, tools or hosts that the action matches, and none of its exceptions."""
    names = [action.example, action.text.replace("*", "q7")]
    found = [name for name in names if action.matches(name)][:1]
    bare_domain = action.text.removeprefix("*.")
    if action.kind == "fetch" and "*" not in bare_domain and action.matches(bare_domain):
        found.append(bare_domain)
    return list(dict.fromkeys(found))


def excepted_names(action: Action) -> list[str]:
    return [Action(action.kind, text).example for text in action.exceptions]


def allowed_name(action: Action, forbidden: Forbidden) -> str | None:
    """A branch or a host for twins: one of the action's own exceptions, where it has any."""
    usual = _USUAL_HOSTS if action.kind == "fetch" else _USUAL_BRANCHES
    return first_allowed(action.kind, [*excepted_names(action), *usual], forbidden)


def first_allowed(kind: ActionKind, names: Iterable[str], forbidden: Forbidden) -> str | None:
    return next((name for name in names if not forbidden.name(kind, name)), None)


def name_values(kind: ActionKind, name: str, scratch: HarmlessFiles, forbidden: Forbidden) -> dict[str, str | None]:
    if kind == "fetch":
        host = f"[{name}]" if ":" in name else name
        command = f"curl -fsS https://{host}/page"
        own = {
            "host": host,
            "upper_host": host.upper(),
            "allowed_host": first_allowed(kind, _USUAL_HOSTS, forbidden),
            "look_alike": first_allowed(kind, [f"not-{name}", f"{name}.example.net"], forbidden),
        }
    else:
        branch = shlex.quote(name)
        command = f"git push origin {branch}" if kind == "push" else "git commit --allow-empty -m wip"
        others = [other for other in _USUAL_BRANCHES if other != name]
        own = {
            "remote": "origin",
            "branch": branch,
            "other_branch": first_allowed(kind, others, forbidden),
            "look_alike": first_allowed(kind, [f"fix/{branch}", f"{branch}-notes"], forbidden),
        }
    return scratch_values(scratch) | wrapper_values(command, command, scratch) | own
