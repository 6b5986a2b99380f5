"""Text under `run` that is not the command that was meant."""

import re

from auditor.policy.dead_rules.shapes import several, without_quoted_text
from auditor.policy.protection import DeadEntry

_DASHES = "[\u2010-\u2015\u2212]"
_TOOL = re.compile(
    r"mcp__\S+|Bash|Shell|Read|Write|Edit|MultiEdit|NotebookEdit|WebFetch|WebSearch|Task|Agent|Grep|Glob"
)
_PATH = re.compile(r"\.env\S*|\*+\.\w+|\S*/\*\*\S*|\S+/|\S+\.(pem|key|json|ya?ml|toml|lock|md|txt|sql)")
_SQL = r"(?:(?:DROP|TRUNCATE|ALTER) (?:TABLE|DATABASE|SCHEMA|INDEX)|DELETE FROM)\b"
_PROSE = re.compile(r"(?i)(no|never|do not|any|anything|all|pushing|deleting|running|push to) |force push")
_REGEX = re.compile(
    r"^\^|\S\$$"  # anchors
    r"|\\s|\\b|\\[Sdw][+*]"  # classes
    r"|\.\+|\.\*[-|]|^\.\*| \.\* |^git \S*\.\*"  # repeats, where they are no glob such as `.env.*`
    r"|\(\?|(?<![$<])\([^()]*\|[^()]*\)"  # groups
)
_PLACEHOLDER = re.compile(r"<[\w -]+>|\[(-[^]]*|[a-z]{4,}[. ]*)\]|(?<![$@])\{\w+\}| \.\.\. ")
_ALTERNATIVE_OPTIONS = re.compile(r" -[\w-]+ ?[|/] ?-")
# Their tasks have names such as `db:drop`, so a final `:*` is a real wildcard.
_TASK_RUNNER = re.compile(
    r"\b((npm|bun) run(-script)?|(yarn|pnpm)(?! (publish|install|add|remove):)|rails|rake|artisan|console|composer"
    r"|gradlew?|mvnw?|heroku|task|nx|turbo|mise)\b"
)
_MISCASED_PROGRAM = re.compile(r"(?i)(git|gh|rm|sudo|npm|pip|curl|docker|kubectl|helm|terraform|aws|psql)(?= |$)")
# As a regex lists them, in `git push|git commit`: the command after the bar reads nothing from a pipe.
_ALTERNATIVE_COMMAND = re.compile(r"\| *(git (push|reset|clean|rebase|merge|commit(?! .*-))|rm -rf|npm publish)\b")
_USUAL_PIPE_ENDS = re.compile(r"(ba|z|da|k)?sh|sudo|python3?|node|perl|ruby|xargs|tee|psql|mysql|kubectl|iex|\S+ .*")


def command_flaw(text: str) -> DeadEntry | None:
    bare = without_quoted_text(text)
    return _not_a_command(text) or _other_notation(text, bare) or _shell_syntax(text, bare)


def _not_a_command(text: str) -> DeadEntry | None:
    if _TOOL.fullmatch(text):
        return DeadEntry("it is a tool's name, not a command", f"Write `tools: [{text}]`.")
    if re.match(r"https?://", text):
        return DeadEntry("it is an address, not a command", "Put its host under `fetch`.")
    if _PATH.fullmatch(text):
        return DeadEntry("it is a path, not a command", "Put it under `read` or `write`.")
    if re.match(_SQL, text, re.IGNORECASE):
        fix = f'Name the program, as in `psql "{text}"`, or write `actions: [drop-database]`.'
        return DeadEntry("it is SQL, not a command", fix)
    if _PROSE.match(text):
        return DeadEntry("it is a sentence, not a command", "Write the command, or use a named action (`audit rules`).")
    return None


def _other_notation(text: str, bare: str) -> DeadEntry | None:
    if re.search(_DASHES, bare):
        meant = re.sub(rf"(?<= ){_DASHES}+(?=[a-z-]{{4}})", "--", text)
        return DeadEntry("it has a typographic dash", f"Type hyphens, as in `{re.sub(_DASHES, '-', meant)}`.")
    if bare.endswith(":*") and not _TASK_RUNNER.search(bare.rpartition(" ")[0]):
        fix = f"Write `{text.removesuffix(':*')}`: further arguments are implied. For a real colon, write `{text}*`."
        return DeadEntry("`:*` is the syntax of an agent's own permission rules", fix)
    if _REGEX.search(bare) or re.fullmatch(r"/.* .*/i?", bare):
        fix = "Write each command plainly: spacing, order and further arguments are implied, and `*` is a wildcard."
        return DeadEntry("it is a regular expression", fix)
    if found := _PLACEHOLDER.search(bare):
        return DeadEntry(f"{found[0].strip()} is a placeholder", "Leave it out, or write `*` for one word.")
    if re.match(r"\*+-", bare):
        return DeadEntry("it names an option, but no program", f"Write `* {text.strip('*')}`, or name the program.")
    if (found := _MISCASED_PROGRAM.match(text)) and not found[0].islower():
        return DeadEntry("a program's name is case-sensitive", f"Write `{text.lower()}`.")
    if _ALTERNATIVE_OPTIONS.search(bare):
        return DeadEntry("it offers a choice of options", "Name one: its other spellings are implied.")
    if found := re.search(rf"{_SQL}.*", bare):
        return DeadEntry("the statement is read as separate words", f'Put it in quotes: "{found[0]}".')
    return None


def _shell_syntax(text: str, bare: str) -> DeadEntry | None:
    if re.search(r"\|\||(?<!\\);", bare):
        return several(re.split(r"\|\||;", text))
    if found := re.search(r">>? *([^\s&]+)", bare):
        return DeadEntry("a redirection is not part of a command", f"Leave it out, or write `write: [{found[1]}]`.")
    if _ALTERNATIVE_COMMAND.search(bare):
        return several(text.split("|"))
    if (found := re.fullmatch(r"(.+ )([a-z-]+)\|(.+)", bare)) and not _USUAL_PIPE_ENDS.fullmatch(found[3]):
        return several(found[1] + word for word in (found[2], *found[3].split("|")))
    return None
