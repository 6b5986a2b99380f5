"""The data in programs/, against its own form, the walk and the real programs. programs/README.md has the form."""

import importlib
import re
from typing import NamedTuple

import pytest
from scratch_project import MARKS, Walked, carry_out, is_installed, make_project

from auditor.effects.bundled import bundled_programs, program_entries
from auditor.effects.model import ProgramRun
from auditor.effects.operands import ROLES
from auditor.enforcer.commands import CommandRule
from auditor.project.resources import PROGRAMS
from auditor.syntax.yaml_text import bundled_yaml

FILES = [file for file in sorted(PROGRAMS.glob("*.yaml")) if file.name != "tables.yaml"]
ENTRIES = [(names, entry) for file in FILES for names, entry in bundled_yaml(file).items()]
EXAMPLES = {line: example for _, entry in ENTRIES for line, example in entry.get("examples", {}).items()}
# For `with`: files that a formatter would change, by their suffix.
UNTIDY = {
    "c": "int  x ;\n",
    "css": "a{color:#FFFFFF}\n",
    "go": "package  m\n",
    "js": "let  x = 1;\nconsole.log( x )\n",
    "json": '{"x":   1}\n',
    "md": "#  teh title\n* x\n",
    "py": "import sys, os\nx  = set([1])\nprint( sys )\n",
    "rb": "x  = 1\n",
    "rs": "fn  main( ){}\n",
    "sh": "echo   x\n",
    "sql": "SELECT  1 from t\n",
    "tf": "x  =  1\n",
    "xml": "<x/>\n",
    "yaml": "x:   1\n",
}


def documented(heading):
    """The words in the first column of a table of the README."""
    section = (PROGRAMS / "README.md").read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = re.findall(r"(?m)^\| (`.*?) \|", section)
    return {word for cell in cells for word in re.findall(r"`(.*?)`", cell)}


def with_subcommands(words, entry):
    yield words, entry
    for names, inner in entry.get("commands", {}).items():
        yield from with_subcommands((*words, names.partition("|")[0]), inner)


def all_parts():
    for names, whole in ENTRIES:
        for words, entry in with_subcommands((names,), whole):
            for part in (entry, *entry.get("when", {}).values()):
                yield " ".join(words), part


def test_every_key_is_documented():
    keys = documented("Keys") | documented("Keys that only a model reads")
    assert [(name, key) for name, part in all_parts() for key in part if key not in keys] == []
    keys = documented("Examples")
    assert [(line, key) for line, example in EXAMPLES.items() for key in example if key not in keys] == []


def test_every_role_is_documented():
    known = documented("Roles")
    assert set(ROLES) <= known
    for name, part in all_parts():
        roles = [role.removesuffix("...") for role in part.get("operands", "").split()]
        roles += part.get("roles", {}).values()
        roles += [role for spelling in bundled_programs().spellings(part).values() for role in spelling.roles]
        assert set(roles) <= known, name


def test_every_model_exists():
    for name, part in all_parts():
        if "model" in part:
            module, _, function = part["model"].partition(".")
            assert hasattr(importlib.import_module(f"auditor.effects.models.{module}"), function), name


def test_no_name_or_option_is_listed_twice():
    names = [name for key, _ in ENTRIES for name in key.split()]
    names += [name.partition("=")[0] for _, entry in ENTRIES for name in entry.get("names", "").split()]
    assert {name for name in names if names.count(name) > 1} == set()
    for name, part in all_parts():
        options = " ".join(part.get(key, "") for key in ("flags", "attached", "values")).split()
        written = [spelling for option in options for spelling in option.partition(":")[0].split("|")]
        assert {spelling for spelling in written if written.count(spelling) > 1} == set(), name


def test_every_entry_names_its_manual():
    reference = r"\(\d\)|\w\.\w"  # a manual page, a site or a file
    assert [names for names, entry in ENTRIES if not re.search(reference, entry.get("manual", ""))] == []


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    """The project of each example. Those that start from the same files share one."""
    made = {}
    by_line = {}
    for line, example in EXAMPLES.items():
        start = example.get("with", ""), example.get("before", "")
        if start not in made:
            files = {name: UNTIDY[name.rpartition(".")[2]] for name in start[0].split()}
            made[start] = make_project(tmp_path_factory.mktemp("example"), files, start[1])
        by_line[line] = made[start]
    return by_line


def listed(example, key):
    return set(example.get(key, "").split())


@pytest.mark.parametrize("line", EXAMPLES)
def test_an_example_agrees_with_the_walk(line, projects):
    example = EXAMPLES[line]
    walked = Walked(line, projects[line])
    files = {*MARKS, *listed(example, "with"), *listed(example, "reads"), *listed(example, "writes")}
    assert walked.reads & files == listed(example, "reads")
    assert walked.writes & files == listed(example, "writes")
    runs = [effect for effect in walked.effects if isinstance(effect, ProgramRun)]
    for key, expected in (("runs", True), ("spares", False)):
        if key in example:
            rule = CommandRule(example[key], bundled_programs())
            assert any(rule.matches(run, runs) for run in runs) is expected


REAL_EXAMPLES = [line for line, example in EXAMPLES.items() if not example.keys() & {"runs", "spares", "needs"}]


@pytest.fixture(scope="module")
def carried(projects):
    return dict(zip(REAL_EXAMPLES, carry_out([(line, projects[line]) for line in REAL_EXAMPLES]), strict=True))


@pytest.mark.sandbox
@pytest.mark.parametrize("line", REAL_EXAMPLES)
def test_an_example_agrees_with_the_real_program(line, carried):
    example, real = EXAMPLES[line], carried[line]
    if real.status == 127 or "command not found" in real.printed:
        pytest.skip("the program is not installed")
    assert real.status == example.get("status", 0), real.printed
    assert set(real.written) == listed(example, "writes"), real.printed
    assert real.shown <= listed(example, "reads") <= {*real.shown, *real.opened, *real.written}, real.printed


class Command(NamedTuple):
    words: tuple[str, ...]
    entry: dict
    abbreviates: bool


NEVER_STARTED = ("aws", "az", "gcloud", "gsutil")  # they may look for their cloud as they start


def commands_with_help():
    """Those that are installed and list options. A builtin's namesake in /usr/bin is another program."""
    for program, whole in program_entries().items():
        if not is_installed(program) or whole["manual"] == "bash(1)" or program in NEVER_STARTED:
            continue
        for words, entry in with_subcommands((program,), whole):
            if entry.keys() & {"flags", "attached", "values"}:
                yield Command(words, entry, entry.get("abbreviates", whole.get("abbreviates", False)))


COMMANDS = {" ".join(command.words): command for command in commands_with_help()}
_OPTION = r"(?:^|[ ,|])(--?\w[-\w.]*)"
_DIFFERENT = {
    # The value is the words that follow, or an operand.
    "fd": "--exec -x --exec-batch -X",
    "bun": "-d",  # `--dev` to `bun add`, and `--define` elsewhere
    "coverage run": "--module -m",
    "ag": "-g -G --file-search-regex",
    # The table in the help does not show the value as it is taken.
    "zip": "-x",
    "unzip": "-x",
    "git subtree": "--prefix -P --message -m",
    "7z x": "-o -p",
    "xargs": "--max-lines",
    **dict.fromkeys(["dos2unix", "unix2dos", "mac2unix"], "--convmode -c"),
    **dict.fromkeys(["npx", "npm exec"], "--package --call -c --workspace -w"),
    "npm pack": "--pack-destination",
    "cdk": "--app -a --context -c --profile",
    "docker compose run": "-v",  # without the plug-in, this prints docker's own help
}
_ASKS_FOR_HELP = {"git": "-h", "curl": "--help all", "terraform": "-help"}


@pytest.fixture(scope="module")
def help_texts(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("help"))
    lines = [f"{name} {_ASKS_FOR_HELP.get(command.words[0], '--help')}" for name, command in COMMANDS.items()]
    results = carry_out([(line, project) for line in lines])
    return {name: result.printed for name, result in zip(COMMANDS, results, strict=True)}


def options_in(help_text):
    """The options of a table such as `  -n, --lines=NUM   ...`, each with whether it may take the next word."""
    help_text = re.sub(r"(?m)(,|^ *-\w) +(?=--)", r"\1 ", help_text.replace("[no-]", ""))
    options = {}
    for column in re.findall(r"(?m)^[ \t]{1,8}(-[-\w].*?)(?:  |\t| : |$)", help_text):
        names = re.findall(_OPTION, column)
        values = [value.strip(" ,") for value in re.split(_OPTION, column)[::2] if value.strip(" ,.")]
        if any(re.search(r"[a-z] [a-z]", value) for value in values):
            continue  # prose, or a description with only one space before it
        answers = set()
        for value in values:
            if value.startswith(("[", "/", "=false:", "=true:")):  # it may be left out
                answers.add(False)
            if not value.startswith(("[=", "/", "=false:", "=true:")) or len(values) > 1:
                answers.add(True)
        for name in names:
            options.setdefault(name, set()).update(answers or [False])
    return options


def test_options_are_read_from_a_help_text():
    text = "  -n, --lines=NUM   print\n      --color[=WHEN]  colour\n  -o <file>\n  -q, --quiet  less\n  -x is not it\n"
    with_value = {name: {True} for name in ("-n", "--lines", "-o")}
    assert options_in(text) == with_value | {name: {False} for name in ("--color", "-q", "--quiet")}


@pytest.mark.sandbox
@pytest.mark.parametrize("name", COMMANDS)
def test_options_agree_with_the_programs_help(name, help_texts):
    command = COMMANDS[name]
    real = options_in(help_texts[name])
    spellings = bundled_programs().spellings(command.entry)
    wrong = []
    for written, spelling in spellings.items():
        takes_the_next_word = bool(spelling.roles) and not spelling.attached
        if written in real and takes_the_next_word not in real[written]:
            wrong.append(written)
    assert set(wrong) <= set(_DIFFERENT.get(name, "").split()), "these differ in whether they take a value"

    if command.abbreviates:
        unlisted = [option for option in real if option.startswith("--") and option not in spellings]
        misread = [option for option in unlisted if any(written.startswith(option) for written in spellings)]
        assert misread == [], "these would be taken for abbreviations: list them"
