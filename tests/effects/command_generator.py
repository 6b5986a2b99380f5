"""Random command lines on the files of `scratch_project`, from the shell's grammar and from the programs' data."""

import shlex

from scratch_project import is_installed

from auditor.effects.bundled import bundled_programs, program_entries

# Quick programs that end by themselves.
_PROGRAMS = """
    cat tac rev strings expand fold fmt pr column nl head tail od xxd base64 cmp comm join wc cut paste sort shuf uniq
    iconv diff sdiff sed awk grep rg ls stat tee touch truncate mkdir unlink chmod rm shred cp mv install ln rsync gzip
    bzip2 tar zip git
"""
_LAUNCHERS = "env nohup timeout nice ionice stdbuf flock command time exec"
_GIT_COMMANDS = "restore checkout rm mv clean stash reset diff show log grep blame archive"
_ENDLESS_OPTIONS = ("--follow", "-F")  # of tail
# The operands that make sense, where a model stands in the data in place of their roles.
_OPERANDS = {
    "copying.copy": "tree... write",
    "copying.link": "read write",
    "copying.sync": "tree... write",
    "copying.tee": "write...",
    "copying.compress": "tree...",
    "archives.tar": "tree...",
    "archives.zip_files": "archive tree...",
    "editing.sed": "sed read...",
    "editing.awk": "awk read...",
    "searching.grep": "pattern tree...",
    "searching.ripgrep": "pattern tree...",
    "git_files.grep": "pattern tree...",
    "git_files.archive": "revision tree...",
}
_FIRST_WORDS = {"tar": ["-cf", "e.tar"], "chmod": ["u+x"], "timeout": ["50"], "flock": ["/tmp/lock"]}
_WORDS = {
    "read": ["a", "b", "d/c"],
    "tree": ["a", "b", "d/c", "d", "d/", "."],
    "write": ["a", "b", "d/c", "d", "e", "d/e"],
    "folder": ["d", "."],
    "archive": ["e.zip"],
    "revision": ["HEAD"],
    "text": ["1", "9", "a", "b", "c", "d"],
    "pattern": ["0", ".", "x", "^[0-9]*$", "7\\|9", "A"],
    "sed": ["p", "s/0/1/", "1d", "w e", "r b", "s/0/0/w e"],
    "awk": ["1", "{print $1}", '{print > "e"}', '{getline x < "b"; print x}'],
}
_FILE_ROLES = {"input": "read", "peek": "read", "any": "tree", "remove": "tree", "format": "tree", "make": "write"}


class Generator:
    def __init__(self, random):
        self._random = random
        self._programs = [name for name in _PROGRAMS.split() if is_installed(name)]
        self._launchers = [name for name in _LAUNCHERS.split() if is_installed(name) or name in ("command", "exec")]

    def line(self):
        return self._statement(self._random.randrange(3))

    def _statement(self, depth):
        if depth == 0:
            return self._random.choice([self._simple] * 4 + [self._launched, self._given_a_file, self._redirected])()
        inner = self._statement(depth - 1)
        other = self._simple()
        forms = [
            f"{other}; {inner}",
            f"{other} && {inner}",
            f"{other} || {inner}",
            f"{other} | {{ {inner}; }}",
            f"({inner})",
            f"! {{ {inner}; }}",
            f"{{ {inner}; }} & wait",
            f"{{ {inner}; }} > e",
            f"if {other}; then {inner}; fi",
            f"if false; then :; elif [[ -f a ]]; then {inner}; else :; fi",
            f"until false; do {inner}; break; done",
            f"for ((i = 0; i < 1; i++)); do {inner}; done",
            f"case x in y) ;; *) {inner};; esac",
            f"step{depth}() {{ {inner}; }}; step{depth}",
            f'echo "$( {inner} )"',
            f'echo "${{nothing:-$( {inner} )}}"',
            f'items=($( {inner} )); echo "${{items[@]}}"',
            f"cat <( {inner} )",
            f"cat <<END{depth} | cat\n$( {inner} )\nEND{depth}\n:",
            f"bash <<'END{depth}'\n{inner}\nEND{depth}\n:",
            f"bash -c {shlex.quote(inner)}",
            f"eval {shlex.quote(inner)}",
            f"(trap {shlex.quote(inner)} EXIT)",
            f"echo {shlex.quote(inner)} | bash",
            f"cd d; cd ..; {inner}",
        ]
        return self._random.choice(forms)

    def _given_a_file(self):
        """A command that gets one of its files from elsewhere in the line."""
        name = self._random.choice(_WORDS["read"])
        program = self._random.choice(["cat", "rm", "touch", "head -n 9", "sed -i p", "truncate -s 0", "cp -t d"])
        forms = [
            f'f={name}; {program} "$f"',
            f'f={name}.x; {program} "${{f%.x}}"',
            f'fs=(x {name}); {program} "${{fs[1]}}"',
            f'set -- {name}; {program} "$@"',
            f"for f in {name} b; do {program} $f; done",
            f'echo {name} | while read -r f; do {program} "$f"; done',
            f'use() {{ {program} "$1"; }}; use {name}',
            f"sh -c '{program} \"$1\"' _ {name}",
            f"f={name} sh -c '{program} $f'",
            f"echo {name} | xargs {program}",
            f"printf '%s\\0' {name} | xargs -0 -I % {program} %",
            f"find . -name {name[-1]} -exec {program} {{}} +",
            f"find d -type f -execdir {program} {{}} \\;",
            f"find . -name {name[-1]} -print0 | xargs -0 {program}",
            f"grep -rl --exclude-dir=.git 0 . | xargs {program}",
            f"{program} $(git ls-files {name})",
            f"(cd d && {program} ../{name})",
        ]
        return self._random.choice(forms)

    def _redirected(self):
        operator = self._random.choice([">", ">>", ">|", "&>", "2>", "<", "<>", "3>"])
        return f"{self._simple()} {operator} {self._word('read')}"

    def _launched(self):
        name = self._random.choice(self._launchers)
        options = self._options(program_entries()[name]) if self._random.random() < 0.5 else []
        return " ".join([name, *options, *_FIRST_WORDS.get(name, []), self._simple()])

    def _simple(self):
        name = self._random.choice(self._programs)
        entry = program_entries()[name]
        words = [name, *_FIRST_WORDS.get(name, [])]
        if name == "git" or self._random.random() < 0.1:
            subcommand = self._random.choice(_GIT_COMMANDS.split())
            commands = program_entries()["git"]["commands"]
            entry = next(entry for names, entry in commands.items() if subcommand in names.split("|"))
            words = ["git", subcommand]
        options = self._options(entry)
        operands = self._operands(entry)
        orders = [[*options, *operands], [*options, *operands], [*operands, *options], [*options, "--", *operands]]
        return " ".join([*words, *self._random.choice(orders)])

    def _operands(self, entry):
        words = []
        for role in (_OPERANDS.get(entry.get("model")) or entry.get("operands", "tree...")).split():
            count = self._random.choice([1, 1, 2]) if role.endswith("...") else 1
            words += [self._word(role.removesuffix("...")) for _ in range(count)]
        return words

    def _options(self, entry):
        spellings = bundled_programs().spellings(entry)
        choices = [written for written, spelling in spellings.items() if spelling.name not in _ENDLESS_OPTIONS]
        chosen = self._random.sample(choices, min(len(choices), self._random.randrange(3)))
        return [self._option(written, spellings[written], entry) for written in chosen]

    def _option(self, written, spelling, entry):
        is_long = written.startswith("--")
        if is_long and entry.get("abbreviates") and self._random.random() < 0.3:
            written = written[: max(4, len(written) - 2)]
        if not spelling.roles or (spelling.attached and self._random.random() < 0.5):
            return written
        separators = ["="] if is_long else [""]
        if not spelling.attached:
            separators.append(" ")
        return written + self._random.choice(separators) + " ".join(map(self._word, spelling.roles))

    def _word(self, role):
        role = _FILE_ROLES.get(role, role)
        word = self._random.choice(_WORDS.get(role, _WORDS["text"]))
        if role not in ("read", "tree", "write") or self._random.random() < 0.6:
            return shlex.quote(word)
        start, last = word[:-1], word[-1]
        spellings = [
            f'"{word}"',
            f"{start}''{last}",
            f"{start}\\{last}",
            f"$'{start}\\x{ord(last):x}'",
            f"./{word}",
            f"d/../{word}",
            f'"$PWD"/{word}',
            f"$(echo {word})",
            f"`printf %s {word}`",
            f"${{nothing:-{word}}}",
            f"{{{word},}}",
            f"{start}[{last}]",
            f"{start}?",
        ]
        return self._random.choice(spellings)
