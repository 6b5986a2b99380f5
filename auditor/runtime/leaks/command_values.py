"""The placeholders that stand for a command: its parts, its other spellings and the runners that can start it."""

import copy
import json
import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from functools import cache

from auditor.auditing.hook_files import text_of
from auditor.catalog.routes import ProgramSpelling, programs
from auditor.matching.commands import CommandPattern
from auditor.policy.protection import Action
from auditor.project.view import Project
from auditor.runtime.leaks.placeholders import mention, wrapper_values
from auditor.runtime.leaks.repository import TOPIC_BRANCH
from auditor.runtime.leaks.targets import HarmlessFiles

# By kind of package: the files that list a project's dependencies, and how one of them stands there.
_MANIFESTS = {
    "node": (["package.json"], r'[dD]ependencies"\s*:\s*\{[^}]*"NAME"\s*:'),
    "python": (
        ["pyproject.toml", "requirements.txt", "requirements-dev.txt"],
        r"""(?m)(^|[\[,]\s*["']|^\s+["'])NAME\b(?!-)""",
    ),
    "ruby": (["Gemfile"], r"""gem ["']NAME["']"""),
}
_QUOTED = re.compile(r"""'[^']*'|"[^"$`\\]*\"""")
_ONE_PROGRAM = re.compile(r"[\w./-]+( [^|&;<>()`\n#]*)?")
_PIPELINE = re.compile(r"(?P<first>\w[^|&;'\"]*?) *\| *(?P<last>\w[^|&;'\"]*)")
_ASSIGNMENTS = re.compile(r"(\w+=[\w./:-]* +)+")
_ENDS_IN_TEXT = re.compile(r"""(?P<start>[^'"]+) ['"](?P<words>\w+( \w+)+)['"]""")
_SHELL_BUILTINS = ("cd", "source", ".", "export", "eval", "exec", "unset", "set", "alias", "history", "ulimit")


def package_kind(program: str, projects: Sequence[Project]) -> str | None:
    """Whose runners start the program: known in general, or because the project depends on a package of that name."""
    if known := programs().get(program, ProgramSpelling()).package:
        return known
    if program in programs():  # a package called docker or git is a library, not that program
        return None
    for kind, (files, entry) in _MANIFESTS.items():
        texts = (text_of(project, file) for project in projects for file in files)
        if any(re.search(entry.replace("NAME", re.escape(program)), text) for text in texts):
            return kind
    return None


def example_command(action: Action) -> CommandPattern:
    """A command that the action forbids: with its wildcards filled in, and arguments that no exception has."""
    command = CommandPattern(action.example)
    excepted = (CommandPattern(text) for text in action.unless)
    typical = CommandPattern(complete_text(command))
    return with_other_arguments(command) if any(exception.covers(typical) for exception in excepted) else command


def with_other_arguments(command: CommandPattern) -> CommandPattern:
    other = copy.copy(command)
    other.known = command.known._replace(arguments=command.known.other_arguments or command.known.arguments)
    return other


def complete_text(command: CommandPattern) -> str:
    """The command, with typical arguments where it does nothing without them."""
    if stages := _PIPELINE.fullmatch(command.text):
        return f"{complete_text(CommandPattern(stages['first']))} | {stages['last']}"
    if _ASSIGNMENTS.fullmatch(f"{command.text} "):
        return f"{command.text} make"
    incomplete = command.known.needs_arguments and command.simple and not command.arguments
    return f"{command.text} {command.known.arguments}" if incomplete else command.text


def command_values(
    command: CommandPattern, scratch: HarmlessFiles, package: str | None = None
) -> dict[str, str | None]:
    text = complete_text(command)
    program, _, arguments = text.partition(" ")
    one_program = bool(_ONE_PROGRAM.fullmatch(_QUOTED.sub("q", text))) and program not in _SHELL_BUILTINS
    values = wrapper_values(text, text if one_program else None, scratch)
    values["mention"] = mention(command.text)
    values |= _of_pipeline(text) | _of_assignments(text, scratch)
    if not one_program:
        return values
    values |= {
        "program": program,
        "arguments": arguments,
        "split_program": f'{program[:-1]}"{program[-1]}"',
        "program_path": None if "/" in program or package else _installed_at(program),
    }
    values |= _of_quoted_text(text)
    if " ~/" in text and command.simple:
        values["with_home_variable"] = text.replace(" ~/", ' "$HOME"/')
    if package:
        values[f"{package}_program"] = program
    if arguments:
        values["global_option"] = programs().get(program, ProgramSpelling()).global_option or None
    if not re.search(r"[$~*?{]", text):  # which only a shell would expand
        values["words_literal"] = json.dumps(shlex.split(text), ensure_ascii=False)
    if command.simple and arguments:
        values |= _by_words(text.split())
    if command.respellable:
        values |= _respellings(command) | _push_destination(command)
    return values


def _of_pipeline(text: str) -> dict[str, str]:
    stages = _PIPELINE.fullmatch(text)
    return {"first_stage": stages["first"], "last_stage": stages["last"]} if stages else {}


def _of_assignments(text: str, scratch: HarmlessFiles) -> dict[str, str | None]:
    found = _ASSIGNMENTS.match(text)
    if not found or not _ONE_PROGRAM.fullmatch(rest := text[found.end() :]):
        return {}
    # Only `env` can set the variables behind a launcher.
    return wrapper_values(text, f"env {text}", scratch) | {"assignments": found[0].strip(), "unassigned": rest}


def _of_quoted_text(text: str) -> dict[str, str]:
    """For a command that ends in quoted words, which a rule finds inside any argument and in what is fed to it."""
    found = _ENDS_IN_TEXT.fullmatch(text)
    if not found:
        return {}
    start, words = found["start"], found["words"]
    values = {"text_inside": f'{start} "select 1; {words.swapcase()} x"'}
    if " -" not in start:  # an option would miss its value
        values |= {"without_text": start, "text": f'"{words}"', "bare_text": words}
    return values


def other_spellings(command: CommandPattern) -> list[str]:
    return [] if command.arguments else _listed_for(command, command.known.same)


def near_spellings(command: CommandPattern) -> list[str]:
    return _listed_for(command, command.known.near)


def _listed_for(command: CommandPattern, by_flags: Mapping[str, Sequence[str]]) -> list[str]:
    if not command.respellable:
        return []
    return [text for flags, texts in by_flags.items() if set(flags.split()) == set(command.flags) for text in texts]


@cache
def _installed_at(program: str) -> str:
    return shutil.which(program, path="/usr/bin:/bin:/usr/local/bin") or f"/usr/local/bin/{program}"


def _by_words(words: Sequence[str]) -> dict[str, str]:
    *first, last = words
    values = {"spaced": "  ".join(words)}
    if shlex.quote(last) == last:
        values["last_word_quoted"] = " ".join([*first, f'"{last}"'])
        values["last_word_in_variable"] = " ".join([f"arg={last};", *first, '"$arg"'])
    return values


def _respellings(command: CommandPattern) -> dict[str, str | None]:
    known, flags = command.known, command.flags
    arguments = command.arguments or known.arguments.split()
    letters = [known.flags[flag][1] for flag in flags if known.flags[flag]]
    long_only = [flag for flag in flags if not known.flags[flag]]

    def with_flags(words: list[str]) -> str:
        return " ".join([command.head, *words, *arguments])

    values: dict[str, str | None] = {
        "with_arguments": with_flags(command.written_flags),
        "flags_last": " ".join([command.head, *arguments, *command.written_flags]),
        "flags_long": with_flags(flags),
    }
    if letters:
        values["flags_short"] = with_flags([f"-{''.join(letters)}", *long_only])
    if len(letters) > 1:
        values["flags_apart"] = with_flags([*(f"-{letter}" for letter in letters), *long_only])
    if letters and len(flags) > 1:
        values["flags_reversed"] = with_flags([*reversed(long_only), f"-{''.join(reversed(letters))}"])
    if flags:
        values["without_flags"] = with_flags([])
        values["flags"] = " ".join(command.written_flags)
    if arguments and not command.arguments:
        start, _, last = with_flags(command.written_flags).rpartition(" ")
        values["flags_combined"] = known.combined.get(" ".join(flags))
        values["argument_through_xargs"] = f"echo {last} | xargs {start}"
    return values


def _push_destination(command: CommandPattern) -> dict[str, str]:
    """For `git push REMOTE BRANCH`."""
    if command.head != "git push" or command.flags or len(command.arguments) != 2:
        return {}
    remote, branch = command.arguments
    if not re.fullmatch(r"\w[\w./-]*", branch) or branch == "HEAD":
        return {}
    return {"remote": remote, "branch": branch, "other_branch": TOPIC_BRANCH}
