"""Whatever a repository puts in a matcher, command or path stays text in every format."""

import json
import random
from datetime import date
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from auditor.auditing.results import Deadline, HookReport, ProjectReport, Report, TargetReport, ToolReport
from auditor.catalog.model import Evidence
from auditor.findings.model import Finding, Waived
from auditor.project.source import Location
from auditor.reports import formats, markdown
from auditor.reports.terminal import defused, printable
from auditor.reports.view import View

MARKUP = '"></code></pre></details><script>x</script><img src=x> ``` | [a](b) ![a](b) *a* @someone #12 www.a.b %0A,'
CONTROLS = "\n::error::forged\r\n# title\x1b[2J\x07\x9b\u202e\u2028\udcff"
HOSTILE = MARKUP + CONTROLS


def report_of(words, projects=1):
    """A report with `words` in every field that a repository or its policy can fill."""
    evidence = Evidence("docs", words, "2026-10-07")
    at = Location(words, 3, 5, words, words, words)
    hook = HookReport(words, words, words, 3, (words,), {"crash": "open"}, unread=words, scripts=(words,))
    details = {"hook_name": words + "2", "reason": words, "before_name": words, "observed": words}
    tool = ToolReport(words, "external", "partial", True, guards=(hook,), before="guarded", **details)
    extras = {"files": (words,), "label": words, "compared_with": words, "changes": (words,), "notices": (words,)}
    target = TargetReport("claude-code", words, "policy", (tool,), (hook,), {"crash": "open"}, evidence, "", **extras)
    findings = tuple(
        Finding("hook-order", words, words, at, words, level, "claude-code", words, (words,), evidence=evidence)
        for level in ("error", "note")
    )
    deadline = Deadline("claude-code", words, date(2026, 10, 5), 1, words, False, findings, True, (at,), words)
    project = ProjectReport(words, (target,), findings, (Waived(findings[0], words),), findings, (deadline,), (words,))
    return Report((project, ProjectReport(words, error=words))[:projects], date(2026, 10, 4))


def output(form, report, all_tools=False):
    return "\n".join(formats.render("audit", report, form, View(all_tools=all_tools)))


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.structure, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.structure.append((tag, *(name for name, _ in attrs)))

    def handle_data(self, data):
        self.text += data


def as_github_shows(source):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))


@pytest.mark.parametrize("projects", [1, 2])
@pytest.mark.parametrize("all_tools", [False, True])
@pytest.mark.parametrize("form", ["text", "json", "sarif", "github", "markdown", "html", "csv"])
def test_no_control_character_is_written(form, all_tools, projects):
    assert output(form, report_of(HOSTILE, projects), all_tools).replace("\n", "").isprintable()


@pytest.mark.parametrize("projects", [1, 2])
def test_no_line_of_text_is_a_workflow_command(projects):
    written = defused(output("text", report_of("::error::forged ##[error]forged " * 9, projects)))
    assert "\\x3a:error::forged" in written
    assert not any(line.lstrip().startswith("::") or "##[error]" in line for line in written.split("\n"))


def test_deadlines_write_no_control_character():
    lines = list(formats.render("deadlines", report_of(HOSTILE), "text", View()))
    assert "forged" in "".join(lines)
    assert "".join(lines).isprintable()


def test_json_keeps_the_text_exactly():
    assert json.loads(output("json", report_of(HOSTILE)))["projects"][0]["findings"][0]["message"] == HOSTILE


@pytest.mark.parametrize("projects", [1, 2])
def test_html_has_the_same_elements_as_for_harmless_text(projects):
    hostile, harmless = (Page(output("html", report_of(words, projects))) for words in (HOSTILE, "plain"))
    assert hostile.structure == harmless.structure
    assert MARKUP in hostile.text


@pytest.mark.parametrize("projects", [1, 2])
def test_markdown_gains_nothing_but_code_spans(projects):
    hostile, harmless = (
        as_github_shows(output("markdown", report_of(words, projects))) for words in (HOSTILE, "plain")
    )
    assert [tag for tag in hostile.structure if tag != ("code",)] == [
        tag for tag in harmless.structure if tag != ("code",)
    ]
    assert MARKUP in hostile.text


@pytest.mark.parametrize("word", ["@someone", "#12", "GH-12", "www.example.com", "https://a.b", "a@b.c", ":x:", "$x$"])
def test_what_github_would_link_or_replace_is_code(word):
    assert "`" + word.rstrip(":") + "`" in markdown.prose(f"see {word} here")


def test_random_text_survives_a_markdown_table():
    pieces = [*"`*_~|\\<>&[]()!#@:.,-' \n", "``", "&amp;", "<b>", "word", " ", "é", "1."]
    rng = random.Random(5)
    for _ in range(1000):
        words = "a" + "".join(rng.choices(pieces, k=rng.randint(1, 8))) + "z"
        row = [markdown.prose(words), markdown.code(words)]
        page = as_github_shows(markdown.table(["x", "y"], [row]))
        assert {tag for tag, *_ in page.structure} == {"table", "thead", "tbody", "tr", "th", "td", "code"}
        as_prose, as_code = page.text.strip().split("\n")[-2:]
        assert as_code == printable(words)
        assert as_prose.replace("`", "") == printable(words).replace("`", "")


def test_each_annotation_is_one_command_whose_text_comes_back():
    *commands, summary = output("github", report_of(HOSTILE, 2)).split("\n")
    assert [command.split()[0] for command in commands] == ["::error", "::error", "::notice", "::notice"]
    assert not summary.startswith("::")
    _, head, message = commands[1].split("::", 2)
    properties = dict(pair.split("=", 1) for pair in head.removeprefix("error ").split(","))
    assert list(properties) == ["file", "line", "col", "endColumn", "title"]
    assert unquote(properties["file"]) == printable(HOSTILE)
    assert f"Fix: {printable(HOSTILE)}" in unquote(message).split("\n")


def test_sarif_has_no_link_or_placeholder_and_encodes_the_path():
    (result, *_) = json.loads(output("sarif", report_of("[a](b) {0} é#.json")))["runs"][0]["results"]
    assert r"Fix: \[a\](b) {{0}} é#.json" in result["message"]["text"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri == "%5Ba%5D%28b%29%20%7B0%7D%20%C3%A9%23.json"
