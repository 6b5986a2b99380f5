"""Refuses the tool calls of a coding agent that break a rule in rules.json, beside this file.

Written by `audit enforce` (hook-audit) from `protect` in the policy. Change the policy and run that again: do not edit
this file. It needs Python 3.9 and nothing else. The call comes on standard input, and the one argument is the form of
deny that the agent obeys. It never answers "allow", which would skip the agent's own prompts.
"""

from __future__ import annotations

import json
import os
import re
import sys
import time

TYPE_CHECKING = False  # importing `typing` would slow every call
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

SECONDS = 8  # well below the hook's timeout, at which most agents let the call run
MOST_SPELLINGS = 2000  # of one word, through braces and loop variables
UNKNOWN = "\ue000"  # in a word, text that is only known when the command runs
PATCH_HEADERS = ("*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:")
OTHER_PEOPLES_CODE = {".git", "node_modules", ".venv", "venv", "site-packages", "__pycache__", ".tox"}


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Programs, by what they do with the files that they are given.
OPENS_NOTHING = names("""echo printf ls dir stat test [ [[ basename dirname realpath readlink which type du df tree file
    pwd true false : mkdir unset set case test-path get-childitem write-output write-host""")
READS = names("""cat tac head tail less more nl od xxd hexdump strings base64 wc diff cmp comm cut paste sort uniq rev
    fold column bat source . md5sum sha1sum sha256sum shasum get-content gc select-string sls findstr""")
SEARCHES = names("grep egrep fgrep rg ag")
FILTERS = names("sed awk gawk jq yq")  # the first operand is a program
WRITES = names("tee touch truncate chmod chown set-content add-content clear-content out-file new-item tee-object")
REMOVES = names("rm rmdir unlink shred remove-item ri del erase rd")
COPIES = names("cp install ln rsync scp copy-item copy")
MOVES = names("mv move-item rename-item move ren")
ARCHIVES = names("tar zip 7z compress-archive")
SHELLS = names("sh bash zsh dash ksh pwsh powershell cmd")
INTERPRETERS = names("python py node deno bun ruby perl php")
WRAPPERS = names("env sudo doas command builtin exec nohup time timeout nice stdbuf xargs watch npx")
KEYWORDS = names("if then elif else while until do ! { }")
GIT_READS = names("show diff blame grep cat-file")
GIT_WRITES = names("checkout restore rm mv")
# The options that take a value, which is then no operand.
VALUED = {
    "search": names("-e -f -m -A -B -C -g -t -T --regexp --file --glob --type --include --exclude --exclude-dir"),
    "filter": names("-e -f -F -v --expression --file"),
    "copy": names("-t --target-directory -destination --exclude"),
    "git": names("-C -c -m -F -S -G -b -B --git-dir --work-tree --message --grep"),
    "other": names("-o -O --output --output-document --title --body --message --exclude"),
}

OPERATOR = r"[ \t\r]*(?:\\\n[ \t]*)*(?:#[^\n]*)?(&>>?|\d*(?:<<<|<<-?|>>|>\||[<>]&|<>|[<>](?!\())|&&|\|[|&]?|[;&()\n])?"
WORD_END = " \t\r\n;&|<>()"


class Refusal(Exception):
    """The call breaks a rule. The message is for the model."""


class Rules:
    """The rules, applied to paths and commands. A `guess` counts only against a rule that is deeper than `direct`."""

    def __init__(self, data: dict[str, Any], root: str) -> None:
        self.rules, self.root = data["rules"], root
        self.windows = "windows" in data["platforms"] or os.name == "nt"
        self.any_case = self.windows or "macos" in data["platforms"] or sys.platform == "darwin"
        self.deadline = time.monotonic() + SECONDS
        self.commands: list[list[str]] = []

    def in_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise TimeoutError(f"checking it takes over {SECONDS} s")

    def applying(self, guess: bool) -> list[dict[str, Any]]:
        return [rule for rule in self.rules if not guess or rule["depth"] != "direct"]

    def refuse(self, rule: dict[str, Any], what: str, advice: str = "") -> None:
        reason = f" Reason: {rule['reason'].rstrip('.')}." if rule["reason"] else ""
        advice = advice or "Do not look for another way; if it is needed, ask the user to do it."
        raise Refusal(f'The project\'s rule "{rule["name"]}" forbids {what}.{reason} {advice}')

    def absolute(self, path: str, folder: str) -> str:
        if self.windows:
            # Git Bash writes C:/ as /c/, and Windows ignores a stream's name and a name's final dots.
            path = re.sub(r"::\$DATA$|(?<=[^./])[. ]+$", "", path.replace("\\", "/"))
            path = re.sub(r"^/([A-Za-z]):?/", r"\1:/", path) if os.name == "nt" else path
        if UNKNOWN in path:
            return os.path.join(self.root, path.rpartition(UNKNOWN)[2].lstrip("/") or UNKNOWN)
        return os.path.join(folder, os.path.expanduser(path))

    def in_project(self, path: str) -> set[str]:
        """From the project's root, as written and with links followed. A folder that holds the project is ""."""
        found = set()
        for resolve in (os.path.normpath, os.path.realpath):
            full, root = (resolve(name).replace(os.sep, "/").rstrip("/") + "/" for name in (path, self.root))
            folded, folded_root = (full.lower(), root.lower()) if self.any_case else (full, root)
            if folded.startswith(folded_root) or folded_root.startswith(folded):
                found.add(full[len(root) : -1])
        return found

    def protecting(self, kind: str, name: str, guess: bool) -> dict[str, Any] | None:
        flags, folded = re.S | (re.I if self.any_case else 0), name.lower()
        for rule in self.applying(guess):
            for pattern in rule.get(kind, ()):
                matches = pattern["contains"] in folded and re.search(pattern["regex"], name, flags)
                if matches and not any(re.search(other, name, flags) for other in pattern.get("except", ())):
                    return rule
        return None

    def check_file(self, kind: str, path: str, guess: bool = False) -> None:
        self.in_time()
        for name in self.in_project(path):
            inside = f"{name}/{UNKNOWN}" if not guess and os.path.isdir(path) else name  # a wholly protected folder
            if name and (rule := self.protecting(kind, name, guess) or self.protecting(kind, inside, guess)):
                self.refuse(rule, f"{'writing' if kind == 'write' else 'reading'} {name}")

    def files_below(self, folder: str, filters: Sequence[str] = ()) -> Iterator[str]:
        """The project's files in a folder, from its root. A filter is a glob; `!` in front leaves files out."""
        for top in self.in_project(folder):
            for parent, folders, files in os.walk(os.path.join(self.root, top)):
                self.in_time()
                folders[:] = [name for name in folders if name not in OTHER_PEOPLES_CODE]
                start = parent[len(self.root) :].replace(os.sep, "/").strip("/")
                paths = (f"{start}/{name}".lstrip("/") for name in files)
                yield from (path for path in paths if not filters or passes(path, filters))

    def check_folder(self, kind: str, folder: str, guess: bool, filters: Sequence[str] = ()) -> None:
        if any(kind in rule for rule in self.applying(guess)):
            for name in self.files_below(folder, filters):
                if rule := self.protecting(kind, name, guess):
                    verb = "writing" if kind == "write" else "reading"
                    self.refuse(rule, f"{verb} {name}, which this call reaches", "Narrow it to other folders or files.")

    def check_patch(self, patch: str, folder: str) -> bool:
        """Whether the patch names any file."""
        lines = [line.strip() for line in patch.split("\n")]
        for index, line in enumerate(lines):
            if line.startswith(PATCH_HEADERS):
                self.check_file("write", self.absolute(line.partition(":")[2].strip(), folder))
            if line.startswith("*** Move to:"):  # under its new name, the file could be read
                self.check_file("read", self.absolute(lines[index - 1].partition(":")[2].strip(), folder))
        return any(line.startswith(PATCH_HEADERS) for line in lines)

    def check_command(self, words: list[str], guess: bool) -> None:
        self.in_time()
        self.commands.append(words)
        for rule in self.applying(guess):
            for command in rule.get("run", ()):
                for parts in command["spellings"]:  # several parts where the rule is a pipeline
                    completes = any(is_command(words, part) for part in parts)
                    if completes and all(any(is_command(seen, part) for seen in self.commands) for part in parts):
                        self.refuse(rule, f"running `{command['text']}`")


def passes(path: str, filters: Sequence[str]) -> bool:
    from fnmatch import fnmatchcase

    def fits(glob: str) -> bool:
        globs = (text.replace("**/", "*").strip("/") for text in without_braces(glob))
        return any(fnmatchcase(f"/{path}/", f"*/{text}/*") for text in globs)

    wanted = [glob for glob in filters if not glob.startswith("!")]
    return (not wanted or any(map(fits, wanted))) and not any(fits(glob[1:]) for glob in filters if glob not in wanted)


def without_braces(word: str) -> list[str]:
    done, pending = [], [word]
    while pending:
        word = pending.pop()
        if found := "{" in word and re.search(r"\{([^{},]*,[^{}]*)\}", word):
            pending += [
                word[: found.start()] + choice + word[found.end() :] for choice in reversed(found[1].split(","))
            ]
        else:
            done.append(word)
        if len(done) > MOST_SPELLINGS:
            raise ValueError("a word has too many spellings")
    return done


def program_name(word: str) -> str:
    return word.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe").removesuffix(".cmd")


def split_options(words: Sequence[str], valued: frozenset[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """The options with their values, and the operands. `-rf` is listed whole and as `-r` and `-f`."""
    options: list[tuple[str, str]] = []
    operands: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            operands += rest
        elif not word.startswith("-") or word == "-":
            operands.append(word)
        elif word.startswith("--") or (len(word) > 2 and word.lower() in valued):
            name, equals, value = word.partition("=")
            options.append((name.lower(), next(rest, "") if name.lower() in valued and not equals else value))
        else:
            options += [(word.partition("=")[0], "")] if len(word) > 2 else []
            for index, letter in enumerate(word[1:], 2):
                if f"-{letter}" in valued:
                    options.append((f"-{letter}", word[index:] or next(rest, "")))
                    break
                options.append((f"-{letter}", ""))
    return options, operands


def values_of(options: list[tuple[str, str]], *wanted: str) -> list[str]:
    return [value for name, value in options if name in wanted]


def is_command(words: list[str], form: dict[str, Any]) -> bool:
    """Whether the words have the form's program and subcommand, and its flags and arguments in any order."""
    if program_name(words[0]) != form["program"]:
        return False
    pending = list(form["subcommand"])
    for before, word in zip(words, words[1:]):
        if pending and word == pending[0]:
            pending.pop(0)
        elif pending and not word.startswith("-") and (not before.startswith("-") or "=" in before):
            return False  # another subcommand: it cannot be an option's value
    options, operands = split_options(words[1:], VALUED["git"] if form["program"] == "git" else frozenset())
    given = {*operands, *(word.rstrip("/") for word in operands), *(text for option in options for text in option)}

    def has(wanted: str) -> bool:
        shortened = (word for word in given if word.startswith("--") and len(word) > 3 and wanted.startswith(word))
        return wanted in given or any(not wanted[len(word) :].startswith("-") for word in shortened)

    started = all(any(word.lower().startswith(start) for word in given) for start in form.get("starts", ()))
    return not pending and started and all(any(map(has, choices)) for choices in form["words"])


class Shell:
    """Reads a command line as a shell would, following `cd` and variables, and checks each command. Runs nothing."""

    def __init__(self, rules: Rules, folders: list[str], powershell: bool = False, guess: bool = False) -> None:
        self.rules, self.folders, self.powershell, self.guess = rules, folders, powershell, guess
        self.escape = "`" if powershell else "\\"
        self.variables: dict[str, list[str]] = {}
        self.text, self.at = "", 0

    def child(self, guess: bool = False, powershell: bool | None = None) -> Shell:
        shell = Shell(self.rules, self.folders, self.powershell if powershell is None else powershell)
        shell.variables, shell.guess = dict(self.variables), self.guess or guess
        return shell

    # From text to words

    def read(self, text: str, start: int = 0, nested: bool = False) -> str:
        """Check the commands up to the end, or to the closing bracket. Gives what they print, as far as is known."""
        self.text, self.at = text, start
        words: list[str] = []
        piped = printed = ""
        before = ";"
        skipped: list[str] = []  # the folders that we are still in if a `cd` after && or || did not run
        while True:
            found = re.compile(OPERATOR).match(self.text, self.at)
            assert found
            operator, self.at = found[1] or "", found.end()
            if not operator and self.at < len(self.text):
                words += self.word()
            elif operator == "(":
                self.command(words, piped)
                words, printed = [], self.bracketed()
            elif operator == ")" and not nested:
                words = []  # a pattern of `case`
            elif "<" in operator or ">" in operator:
                piped = self.redirect(operator.lstrip("0123456789")) or piped
            else:
                folders = self.folders
                printed = self.command(words, piped, operator == "|") if words else printed
                if operator in ("|", "&") or before == "|":
                    self.folders = folders
                elif "||" in (before, operator) or before == "&&":
                    skipped += folders if folders != self.folders else []
                if operator != "&&":
                    self.folders, skipped = list(dict.fromkeys(self.folders + skipped)), []
                if not operator or (nested and operator == ")"):
                    return printed
                words, piped, before = [], printed if operator == "|" else "", operator

    def bracketed(self) -> str:
        inner = self.child()
        printed = inner.read(self.text, self.at, nested=True)
        self.text, self.at = inner.text, inner.at
        return printed

    def take(self, pattern: str) -> str:
        found = re.compile(pattern, re.S).match(self.text, self.at)
        if not found:
            raise ValueError("a quote or bracket is not closed")
        self.at = found.end()
        return found[1]

    def word(self, quoted: bool = False) -> list[str]:
        """What the next word expands to. With `quoted`, all the rest of the text, as in a here-document."""
        spellings, bare, whole, start = [""], False, quoted, self.at
        while self.at < len(self.text):
            char = self.text[self.at]
            if not quoted and char in WORD_END and not self.text.startswith(("<(", ">("), self.at):
                break
            self.at += 1
            if char == '"' and not whole:
                quoted = not quoted
                continue
            if char == "'" and not quoted:
                parts = [self.take("([^']*)'")]
            elif char == self.escape:
                char = self.take("(.?)")
                parts = [(self.escape if quoted and char not in '$`"\\\n' else "") + char.strip("\n")]
            elif char in "$`" or (char in "<>" and not quoted):
                parts = self.expansion(char, quoted)
                if not quoted and "=" not in spellings[0]:
                    parts, bare = [field for part in parts for field in part.split()] or [""], True
            else:
                parts = [char + self.take(r'([^"$`\\]*)' if quoted else r"""([^\s"'$`\\;&|<>()]*)""")]
                bare = bare or (not quoted and any(sign in parts[0] for sign in "*?[{"))
            spellings = [spelling + part for spelling in spellings for part in parts]
            self.rules.in_time()
            if len(spellings) > MOST_SPELLINGS:
                raise ValueError("a word has too many spellings")
        if quoted and not whole:
            raise ValueError(f"the quote in {self.text[start : start + 40]} is not closed")
        if not bare:
            return spellings
        return [path for spelling in spellings for word in without_braces(spelling) for path in self.globbed(word)]

    def expansion(self, char: str, quoted: bool) -> list[str]:
        if char == "`":
            return [self.child().read(self.take(r"((?:[^`\\]|\\.)*)`"))]
        if self.text.startswith("((", self.at) and "))" in self.text[self.at :]:
            self.take(r"(.*?)\)\)")
            return [UNKNOWN]
        if self.text.startswith("(", self.at):
            self.at += 1
            return [self.bracketed()]
        if self.text.startswith("'", self.at) and not quoted:
            return [self.take(r"'((?:[^'\\]|\\.)*)'").encode("latin-1", "backslashreplace").decode("unicode_escape")]
        name, _, default = self.take(r"(\{[^}]*\}|(?:env:)?\w*)").strip("{}").removeprefix("env:").partition(":-")
        if name.upper() == "PWD":
            return self.folders
        return self.variables.get(name) or [os.environ.get(name) or default or (UNKNOWN if name else "$")]

    def globbed(self, word: str) -> list[str]:
        if not any(sign in word for sign in "*?[") or word in ("[", "[["):
            return [word]
        import glob

        patterns = [self.rules.absolute(word, glob.escape(folder)) for folder in self.folders]
        return [word, *(path for pattern in patterns for path in glob.glob(pattern))]

    def redirect(self, operator: str) -> str:
        """Check a redirection. Gives the text that it feeds to the command."""
        self.take(r"([ \t]*)")
        start, targets = self.at, self.word()
        if operator == "<<<":
            return " ".join(targets)
        if operator.startswith("<<"):
            literal = self.text[start : self.at] != targets[0]
            head, _, rest = self.text[self.at :].partition("\n")
            lines = rest.split("\n")
            end = next((n for n, line in enumerate(lines) if line.strip("\t\r") == targets[0]), len(lines))
            self.text = "\n".join([self.text[: self.at] + head, *lines[end + 1 :]])
            body = self.child()
            body.text = "\n".join(lines[:end])
            return body.text if literal else "\n".join(body.word(quoted=True))
        if "<" in operator:
            self.files("read", targets)
        if ">" in operator and not (operator == ">&" and (targets[0].isdigit() or targets[0] == "-")):
            self.files("write", targets)
        return ""

    # From words to what they do

    def paths(self, words: Sequence[str]) -> list[str]:
        # PowerShell takes several paths as a,b.
        words = [part for word in words for part in word.split(",")] if self.powershell else words
        return [self.rules.absolute(word, folder) for word in words if word for folder in self.folders]

    def files(self, kind: str, words: Sequence[str], guess: bool = False) -> None:
        for path in self.paths(words):
            self.rules.check_file(kind, path, self.guess or guess)

    def trees(self, kind: str, words: Sequence[str], filters: Sequence[str] = ()) -> None:
        """Files and all that is in folders. Searching a whole folder is everyday work, which `direct` lets through."""
        self.files(kind, words)
        for path in self.paths(words):
            self.rules.check_folder(kind, path, self.guess or kind == "read", filters)

    def command(self, words: list[str], piped: str = "", feeds: bool = False) -> str:
        """Check one command, which is fed `piped`. Gives what it prints, as far as is known."""
        while words and (words[0] in KEYWORDS or words[0] in ("export", "local", "declare") or "=" in words[0]):
            name, equals, value = words[0].partition("=")
            if equals:
                self.variables[name] = [value]
            words = words[1:]
        if not words:
            return ""
        self.rules.check_command(words, self.guess)
        program, arguments = program_name(words[0]), words[1:]
        if program == "for" and arguments:
            self.variables[arguments[0]] = arguments[2:][:MOST_SPELLINGS]
        elif program in ("cd", "pushd", "set-location", "chdir"):
            self.change_folder([word for word in arguments if word == "-" or not word.startswith("-")])
        elif program in WRAPPERS or (program in ("uv", "poetry", "pipenv", "bundle", "pnpm") and is_run(arguments)):
            self.wrapped(program, arguments if program in WRAPPERS else arguments[1:], piped)
        elif program in ("eval", "invoke-expression", "iex"):
            self.child().read(" ".join(arguments) or piped)
        elif program in SHELLS:
            self.nested_shell(program, arguments, piped)
        elif program in ("apply_patch", "applypatch"):
            for folder in self.folders:
                self.rules.check_patch("\n".join([*arguments, piped]), folder)
        elif program == "find":
            return self.find(arguments, feeds)
        elif program in ("echo", "printf", "ls"):
            return " ".join(word for word in arguments if not word.startswith(("-", "%")))
        elif program == "pwd" or arguments == ["rev-parse", "--show-toplevel"]:
            return self.folders[0] if program == "pwd" else self.rules.root
        elif program == "git":
            self.git(arguments)
        elif program.rstrip("0123456789.") in INTERPRETERS:
            self.interpreter(program, arguments, piped)
        elif program not in OPENS_NOTHING or (program == "type" and self.powershell):
            self.utility(program, arguments)
        return piped if program == "cat" and not arguments else UNKNOWN

    def change_folder(self, operands: list[str]) -> None:
        targets = self.variables.get("OLDPWD", []) if operands == ["-"] else self.paths(operands[:1] or ["~"])
        self.variables["OLDPWD"] = self.folders
        # A folder that is missing may be made by an earlier command, or else `cd` fails.
        stay = [] if targets and all(map(os.path.isdir, targets)) else self.folders
        self.folders = list(dict.fromkeys([*map(os.path.normpath, targets), *stay]))

    def wrapped(self, program: str, arguments: list[str], piped: str) -> None:
        """The command starts after the wrapper's options, and a word after an option may be that option's value."""
        fed = piped.split() if program == "xargs" else []
        for index, word in enumerate(arguments):
            if not word.startswith("-") and not word[:1].isdigit():
                self.child(guess=bool(fed)).command([*arguments[index:], *fed], piped)
                if not index or not arguments[index - 1].startswith("-"):
                    return

    def nested_shell(self, program: str, arguments: list[str], piped: str) -> None:
        posix = program not in ("pwsh", "powershell", "cmd")
        for index, word in enumerate(arguments):
            if word.lower() in ("-command", "/c") or (word[:1] == "-" and word[1:].isalpha() and "c" in word[-2:]):
                code = arguments[index + 1 :]
                self.child(powershell=not posix).read(" ".join(code[:1] if posix else code))
                return
        self.files("read", [word for word in arguments if not word.startswith("-")][:1])
        self.child(powershell=not posix).read(piped)

    def interpreter(self, program: str, arguments: list[str], piped: str) -> None:
        """A program in another language is not followed. The strings in it are taken for paths and commands."""
        options, operands = split_options(arguments, names("-c -e -E -m --eval"))
        codes = values_of(options, "-c", "-e", "-E", "--eval") + (operands if values_of(options, "-p") else [])
        if program in ("perl", "ruby") and values_of(options, "-p", "-n"):
            self.files("write" if values_of(options, "-i") else "read", operands)
        self.files("read", operands + [value for _, value in options], guess=True)
        self.files("write", operands if codes or values_of(options, "-m") else operands[1:], guess=True)
        code = "\n".join([*codes, piped])
        if not code.strip() or not self.rules.applying(guess=True):
            return
        strings = [double or single for double, single in re.findall(r""""((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'""", code)]
        self.files("read", strings, guess=True)
        if re.search(
            r"""(?i)write|append|remove|unlink|rename|replace|copy|move|trunc|\brm|["'][wax>]b?\+?["']""", code
        ):
            self.files("write", strings, guess=True)
        if re.search(r"system|subprocess|popen|exec|spawn", code):
            for text in [*strings, " ".join(strings)]:
                self.child(guess=True).read(re.sub(r"""["'`\\]|\$\{""", "", text))

    def find(self, arguments: list[str], feeds: bool) -> str:
        first = next((n for n, word in enumerate(arguments) if word.startswith(("-", "(", "!"))), len(arguments))
        action = next((n for n, word in enumerate(arguments) if word in ("-exec", "-execdir", "-ok")), len(arguments))
        if not (feeds or arguments[action:] or "-delete" in arguments):
            return UNKNOWN
        tests = zip(["", *arguments], arguments[:action], arguments[1:])
        filters = [("!" if before in ("!", "-not") else "") + glob for before, test, glob in tests if test == "-name"]
        found = [
            os.path.join(self.rules.root, name)
            for folder in self.paths(arguments[:first] or ["."])
            for name in self.rules.files_below(folder, [] if "-prune" in arguments else filters)
            if self.rules.protecting("read", name, False) or self.rules.protecting("write", name, False)
        ]
        self.files("write", found if "-delete" in arguments else [])
        words = [part for word in arguments[action + 1 :] for part in (found or [UNKNOWN] if word == "{}" else [word])]
        self.child(guess=True).command(words)
        return " ".join(found)

    def git(self, arguments: list[str]) -> None:
        options, operands = split_options(arguments, VALUED["git"])
        subcommand, *operands = operands or [""]
        shell = self.child()
        for folder in values_of(options, "-C"):
            shell.change_folder([folder])
        if subcommand in GIT_READS or (subcommand == "log" and values_of(options, "-p", "--patch")):
            shell.files("read", [word.rpartition(":")[2] for word in operands[subcommand == "grep" :]])
        elif subcommand in GIT_WRITES and not values_of(options, "--cached", "--staged"):
            (shell.trees if subcommand in ("rm", "mv") else shell.files)("write", operands)
            shell.files("read", operands[:-1] if subcommand == "mv" else [])

    def utility(self, program: str, arguments: list[str]) -> None:
        if program in SEARCHES:
            self.search(program, arguments)
        elif program in COPIES or program in MOVES:
            self.copy(program, arguments)
        elif program in FILTERS:
            options, operands = split_options(arguments, VALUED["filter"] if program[1:] != "q" else frozenset())
            has_program = program[1:] != "q" and values_of(options, "-e", "-f", "--expression", "--file")
            operands = operands if has_program else operands[1:]
            self.files("read", operands + values_of(options, "-f", "--file"))
            self.files("write", operands if values_of(options, "-i", "--in-place", "--inplace") else [])
        elif program in REMOVES:
            self.trees("write", split_options(arguments, frozenset())[1])
        elif program in WRITES:
            self.files("write", split_options(arguments, names("-value"))[1])
        elif program in READS or program == "type":
            options, operands = split_options(arguments, names("-o --output") if program == "sort" else frozenset())
            (self.trees if program == "diff" else self.files)("read", operands)
            outputs = values_of(options, "-o", "--output") if program == "sort" else []
            self.files("write", operands[1:] if program == "uniq" else outputs)
        elif program == "dd":
            self.files("read", [word[3:] for word in arguments if word.startswith("if=")])
            self.files("write", [word[3:] for word in arguments if word.startswith("of=")])
        else:
            options, operands = split_options(arguments, VALUED["other"])
            self.files("write", values_of(options, "-o", "-O", "--output", "--output-document"))
            operands += [value for name, value in options if name not in VALUED["other"]]
            operands = [word.rpartition("=")[2].lstrip("@") for word in operands]
            self.files("read", operands, guess=True)
            self.files("write", operands, guess=True)
            if program in ARCHIVES:
                self.child(guess=True).trees("read", operands, [f"!{glob}" for glob in values_of(options, "--exclude")])

    def search(self, program: str, arguments: list[str]) -> None:
        is_grep = program.endswith("grep")
        options, operands = split_options(arguments, VALUED["search"] - (names("-T") if is_grep else frozenset()))
        if values_of(options, "--files"):
            return
        operands = operands if values_of(options, "-e", "-f", "--regexp", "--file") else operands[1:]
        filters = values_of(options, "--include", "-g", "--glob")
        self.files("read", operands + filters + values_of(options, "-f", "--file"))
        if not is_grep and not filters and not values_of(options, "--hidden", "-u", "-."):
            filters.append("!.*")
        filters += [f"!{glob}" for glob in values_of(options, "--exclude", "--exclude-dir")]
        if not is_grep or values_of(options, "-r", "-R", "--recursive"):
            self.trees("read", operands or ["."], filters)

    def copy(self, program: str, arguments: list[str]) -> None:
        options, sources = split_options(arguments, VALUED["copy"] - names("-t" if program == "rsync" else ""))
        targets = values_of(options, "-t", "--target-directory", "-destination") or sources[-1:]
        sources = sources[:-1] if targets == sources[-1:] else sources
        self.trees("read", sources, [f"!{glob}" for glob in values_of(options, "--exclude")])
        if program in MOVES:
            self.trees("write", sources)
        self.files("write", sources if program == "ln" else [], guess=True)
        for target in self.paths(targets):
            self.rules.check_file("write", target, self.guess)
            for source in self.paths(sources):
                place = os.path.join(target, os.path.basename(source)) if os.path.isdir(target) else target
                self.rules.check_file("write", place, self.guess)
                for name in self.rules.files_below(source) if os.path.isdir(source) else ():
                    below = os.path.relpath(os.path.join(self.rules.root, name), source)
                    self.rules.check_file("write", os.path.join(place, below), self.guess)


def is_run(arguments: list[str]) -> bool:
    return arguments[:1] in (["run"], ["exec"])


def texts_under(value: Any, keys: Sequence[str], wanted: bool = False) -> list[str]:
    """The strings under any of the keys, at any depth."""
    if isinstance(value, dict):
        return [text for key, item in value.items() for text in texts_under(item, keys, key in keys)]
    if isinstance(value, list):
        return [text for item in value for text in texts_under(item, keys, wanted)]
    return [value] if wanted and isinstance(value, str) and value else []


def tool_call(payload: Any, envelopes: list[dict[str, list[str]]]) -> tuple[str, Any]:
    """The tool's name and arguments, wherever this agent puts them."""
    for envelope in envelopes:
        name = arguments = payload
        for key in envelope["tool"]:
            name = name.get(key) if isinstance(name, dict) else None
        for key in envelope["arguments"]:
            arguments = arguments.get(key) if isinstance(arguments, dict) else None
        if isinstance(name, str) and name:
            is_encoded = isinstance(arguments, str) and arguments.lstrip().startswith("{")
            return name, json.loads(str(arguments)) if is_encoded else arguments
    raise ValueError("it names no tool")


def check_shell(rules: Rules, text: str, folder: str, powershell: bool) -> None:
    # On Windows one tool name serves both shells, so the text is read both ways. One of them must make sense of it.
    dialects = [powershell, not powershell] if rules.windows else [powershell]
    errors = []
    for dialect in dialects:
        try:
            Shell(rules, [folder], dialect).read(text)
        except ValueError as error:
            errors.append(error)
    if len(errors) == len(dialects):
        raise errors[0]


def check(payload: Any, data: dict[str, Any], root: str) -> None:
    """Raises Refusal where the call breaks a rule, and any other error where it cannot be read."""
    rules, keys = Rules(data, root), data["arguments"]
    name, arguments = tool_call(payload, data["envelopes"])
    known = next((kind for kind, tools in data["tools"].items() if name in tools), None)
    if known == "other":
        return
    folder = rules.absolute(payload.get("cwd") or ".", root)
    paths = [rules.absolute(path.removeprefix("file://"), folder) for path in texts_under(arguments, keys["path"])]
    texts = [arguments] if isinstance(arguments, str) else texts_under(arguments, keys["command"])
    # A tool that no catalog has, such as an MCP server's, is judged by its name.
    does = known or ("read" if re.search("(?i)read|get|list|search|find|view|grep|glob", name) else "write")
    if does == "write" and texts == ["view"]:  # an editor that has several commands
        does = "read"
    if does in ("shell", "powershell", "typing"):
        understood = bool(texts) or does == "typing"
        for place in texts_under(arguments, keys["folder"]) or ["."]:
            for text in texts:
                check_shell(rules, text, rules.absolute(place, folder), does == "powershell")
    elif does == "search":
        understood, filters = isinstance(arguments, dict), texts_under(arguments, keys["filter"])
        for path in paths or [folder]:
            named = [glob for text in filters for glob in without_braces(text) if not glob.startswith("!")]
            for file in [path, *(rules.absolute(glob, start) for glob in named for start in (path, folder))]:
                rules.check_file("read", file)
            rules.check_folder("read", path, True, filters)
    else:
        for path in paths:
            rules.check_file(does, path)
            if does == "write":
                rules.check_folder("write", path, False)
        patches = [rules.check_patch(text, folder) for text in texts]
        understood = bool(paths) or any(patches)
        if not known and re.search("(?i)shell|bash|terminal|command|exec", name):
            for text in texts:
                check_shell(rules, text, folder, False)
    if known and not understood:
        raise ValueError(f"it has no path or command where {name} should have one")


def deny(form: str, reason: str) -> int:
    if form == "decision":
        print(json.dumps({"decision": "deny", "reason": reason}))
    elif form == "permissionDecision":  # one agent reads it at the top, and others nested
        answer = {"permissionDecision": "deny", "permissionDecisionReason": reason}
        print(json.dumps({**answer, "hookSpecificOutput": {"hookEventName": "PreToolUse", **answer}}))
    elif form == "permission":
        print(json.dumps({"permission": "deny", "user_message": reason, "agent_message": reason}))
    else:
        print(reason, file=sys.stderr)
        return 2
    return 0


def main() -> int:
    form = sys.argv[1] if len(sys.argv) > 1 else "exit"
    try:
        payload = json.loads(sys.stdin.buffer.read())
        here = os.path.dirname(os.path.abspath(__file__))
        with open(os.path.join(here, "rules.json"), "rb") as file:
            data = json.load(file)
        check(payload, data, os.path.dirname(here))
    except Refusal as refusal:
        return deny(form, str(refusal))
    except Exception as error:
        return deny(form, f"The project's guard could not check this call, so it is refused: {error}.")
    if form == "permission":
        print("{}")  # here silence counts as a failure
    return 0


if __name__ == "__main__":
    sys.exit(main())
