import runpy
from pathlib import Path

import pytest
from samples import CLAUDE, settings

from auditor.catalog.library import Library
from auditor.catalog.locations import locations
from auditor.project.resources import CATALOGS
from auditor.project.source import Location, Source
from auditor.providers.model import Answer, Hook, HookSelection
from auditor.providers.registry import open_library, provider_class
from auditor.syntax.validated import parse_own, validate

LIBRARY = Library()
RELEASES = [(name, release.version) for name in LIBRARY.providers for release in LIBRARY.releases(name)]
OWN = """\
schema: 1
provider: claude-code
version: 2.10
evidence: {kind: ran, ref: our own run, date: 2027-01-05}
tools:
  Patch: {effect: file-write}
"""


@pytest.mark.parametrize("path", sorted(CATALOGS.glob("*/*.yaml")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_bundled_file_is_valid(path):
    root = parse_own(Source.decode(str(path), path.read_bytes()))
    validate(root, "catalog")
    assert (root.plain("provider"), root.plain("version")) == (path.parent.name, path.stem)
    assert root.plain("summary")


@pytest.mark.parametrize(("name", "version"), [release for release in RELEASES if locations(release[0]).configs])
def test_the_verdict_rule_agrees_with_the_failure_table(name, version):
    catalog = LIBRARY.catalog(name, version)
    answers = {
        "crash": Answer(1, "", "boom"),
        "missing-program": Answer(127, "", "not found"),
        "bad-output": Answer(0, "?"),
    }
    outcomes = {"open": "runs", "closed": "blocked", "unknown": "unknown"}
    hook = Hook(next(iter(catalog.events.values())), "command", "guard", Location("f"))
    judged = {mode: provider_class(name)(catalog).judge(hook, answer).outcome for mode, answer in answers.items()}
    assert judged == {mode: outcomes[catalog.failure_modes[mode]] for mode in answers}


@pytest.mark.parametrize("text", [OWN, "\ufeff" + OWN.replace("\n", "\r\n"), OWN.replace("claude-code", "Claude-Code")])
def test_a_users_catalog_adds_a_release(repo, run, text):
    repo({CLAUDE: settings("Edit|Write"), "own/new.yaml": text})
    result = run("--catalog own --format json")
    assert result.json["projects"][0]["targets"][0]["version"] == "2.10"
    assert result.found("uncovered-tool")[0]["tools"] == ["Patch"]


def test_a_users_catalog_inherits_the_payload_and_can_add_to_it(tmp_path):
    more = 'behaviour:\n  payload: {add: {folders: ["{root}"]}}\n  folder_variables: [OUR_ROOT]\n'
    (tmp_path / "new.yaml").write_text(OWN + more)
    agent = provider_class("claude-code")(open_library([tmp_path]).catalog("claude-code"))
    hook = Hook(agent.catalog.events["PreToolUse"], "command", "guard", Location("f"))
    sent = agent.payload(HookSelection(hook, True, "Patch", ""), agent.catalog.tools["Patch"], {"diff": "{root}"}, "/p")
    assert (sent["tool_name"], sent["tool_input"], sent["folders"]) == ("Patch", {"diff": "{root}"}, ["/p"])
    assert agent.launch(hook, "/p").environment == {"OUR_ROOT": "/p"}


def test_a_users_catalog_can_add_a_date_to_a_bundled_release(repo, run):
    repo({CLAUDE: settings("*"), "own/a.yaml": OWN.replace("2.10", "2.1.358") + "shutdown: 2027-01-01\n"})
    assert run("--catalog own --target claude-code@2.1.358 --today 2027-01-01 --format json").found("version-retired")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (OWN.replace("effect", "efect"), "new.yaml:6:11: unknown key 'efect'. Did you mean 'effect'?"),
        (OWN.replace("file-write", "filewrite"), "Did you mean 'file-write'?"),
        (OWN.replace("{effect: file-write}", "{note: new}"), "Patch needs 'effect'"),
        (OWN.replace("claude-code", "claud-code"), "new.yaml:2:11"),
        (OWN.replace("2.10", "soon"), "new.yaml:3:10"),
        (OWN.replace("schema: 1", "schema: 2"), "new.yaml:1:9"),
        (OWN + "tools: {}\n", "already given on line 5"),
        (OWN + "shutdown: 2027-13-45\n", "not a real date"),
        (OWN + "behaviour: {conditions: maybe}\n", "new.yaml:7"),
        (OWN + "behaviour: {condition: true}\n", "Did you mean 'conditions'?"),
        (OWN.replace("  Patch", "\tPatch"), "new.yaml:6"),
        (OWN.encode("utf-16"), "UTF-8"),
        ("", "must be a mapping"),
    ],
)
def test_a_bad_catalog_names_its_cause(repo, run, text, says):
    repo({CLAUDE: settings("*"), "own/new.yaml": text})
    result = run("--catalog own")
    assert result.code == 2
    assert says in result.err


def test_show_and_diff(run):
    assert "write_stdin" in run("catalogs show codex-cli").out
    assert all(name in run("catalogs").out for name in LIBRARY.providers)
    changes = run("catalogs diff claude-code 2.1.193 2.1.195 --format json").json["changes"]
    assert [(change["section"], change["after"]) for change in changes] == [("matchers", {"list_characters": "|, -"})]
    assert "replaces write_file" in run("catalogs diff antigravity@05-2026 antigravity@09-2026").out


def test_the_generated_docs_are_current():
    pages = runpy.run_path(str(Path(__file__).parents[2] / "docs/generate.py"))["pages"]()
    assert [path.name for path, text in pages.items() if path.read_text("utf-8") != text] == [], "run `make docs`"
