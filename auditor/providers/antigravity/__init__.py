"""Google's hosted Antigravity agent, on the Gemini API."""

import re
import shlex
from collections.abc import Sequence

from auditor.project.view import Project
from auditor.providers.antigravity import answers, loading
from auditor.providers.antigravity.facts import Facts
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Launch, Pin, Setup, Verdict
from auditor.providers.shared.antigravity.named_groups import HOSTED_EVENTS
from auditor.providers.shared.antigravity.sources import CONFIG
from auditor.providers.shared.loader import mentions

_SANDBOX_FOLDER = re.compile(r"(?<![\w./}~-])/\.agents(?![\w.-])")


class Antigravity(Provider):
    name = "antigravity"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        return mentions(project, CONFIG, HOSTED_EVENTS) or bool(loading.in_code(project))

    @classmethod
    def pins(cls, project: Project) -> Sequence[Pin]:
        found = loading.in_code(project)
        return found.pins if found else ()

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def launch(self, hook: Hook, root: str) -> Launch:
        # The sandbox has the repository's .agents at /.agents. A root that would need quoting is left to the cwd.
        folder = f"{root}/.agents" if shlex.quote(root) == root else "./.agents"
        command = _SANDBOX_FOLDER.sub(lambda _: folder, hook.command)
        return Launch(self.argv(hook, command), root, self.folder_variables(root), cwd_is_fixed=False)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)
