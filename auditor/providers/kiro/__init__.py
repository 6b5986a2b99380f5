"""Kiro's IDE, and its CLI's V3 engine, known from users' reports."""

from collections.abc import Sequence

from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.kiro import answers, loading
from auditor.providers.kiro.facts import Facts
from auditor.providers.model import Answer, Hook, Setup, Verdict


class Kiro(Provider):
    name = "kiro"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        return bool(loading.hook_files(project))

    def load(self, project: Project) -> Sequence[Setup]:
        return [loading.load(self.catalog, project)]

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)
