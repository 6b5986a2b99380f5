"""What the first format of the written files does not record: the rules in force, and which of them are central."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from auditor.enforcer.rules import OWN_RULE
from auditor.findings.phrases import listing
from auditor.project.git import GitError, git
from auditor.project.view import Project, Unreadable
from auditor.providers.guard_command import RULES_FILE
from auditor.repair.enforce.central import WAY_OUT
from auditor.repair.enforce.drafts import refusal


def rules_in_force(project: Project) -> Mapping[str, Sequence[str]]:
    """As a manifest lists them today."""
    rules = _rules(project)
    rules.pop(OWN_RULE, None)
    return {name: [f"{kind} {text}" for kind, text in actions] for name, actions in rules.items()}


def refuse_loss_of_central_rules(project: Project, leaving: Collection[str]) -> None:
    """A rule was central if the project had no policy, or if it was committed beside a policy that lacks it."""
    if not leaving:
        return
    own_actions = _rules(project).get(OWN_RULE, [])
    policy_files = [text.lstrip("/") for _, text in own_actions if text.lower().endswith((".yaml", ".yml"))]
    central = list(leaving)
    if policy_files:
        rules, policy = _committed(project, RULES_FILE), "".join(_committed(project, file) for file in policy_files)
        central = [name for name in leaving if json.dumps(name, ensure_ascii=False) in rules and name not in policy]
    if central:
        raise refusal(f"the guard has {listing(central)} from a central policy that this run lacks. {WAY_OUT}")


def _rules(project: Project) -> dict[str, list[tuple[str, str]]]:
    """Each rule's actions. None where the file is missing or damaged, as it then holds no rule in force."""
    try:
        rules: list[dict[str, Any]] = json.loads(project.read_bytes(RULES_FILE) or b"")["rules"]
        return {
            rule["name"]: [(kind, action["text"]) for kind in ("write", "read", "run") for action in rule.get(kind, ())]
            for rule in rules
        }
    except (Unreadable, ValueError, LookupError, TypeError):
        return {}


def _committed(project: Project, file: str) -> str:
    try:
        return git(project.root, "cat-file", "blob", f"HEAD:./{file}").decode(errors="replace")
    except GitError:
        return ""
