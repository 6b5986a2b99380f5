"""The effects of a call of one of the agent's tools."""

from __future__ import annotations

import re

from auditor.effects.model import Text, ToolUse, UnreadableCallError
from auditor.effects.operands import is_there, is_url
from auditor.effects.process import Context, Files
from auditor.effects.walk import Walk
from auditor.enforcer.calls import Call, strings_in
from auditor.matching.gitignore import has_wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from auditor.effects.model import FileKind

_INTERPRETERS = {"python": "python3 -c", "python3": "python3 -c", "javascript": "node -e", "node": "node -e"}


def add_effects(call: Call, keys: Mapping[str, Sequence[str]], walk: Walk) -> None:
    """`keys` has the names of the tools' arguments, by what they hold. Raises UnreadableCallError."""
    walk.effects.append(ToolUse(call.tool, call.readings))
    tool = _Tool(call, keys, walk)
    if call.kind in ("shell", "powershell", "typing"):
        understood = tool.run_commands() or call.kind == "typing"  # which may only wait for output
    elif call.kind == "search":
        understood = tool.search()
    elif call.kind in ("read", "write"):
        understood = tool.use_files()
    else:
        understood = True
        if call.kind != "listing":
            tool.guess()
    if not understood:
        raise UnreadableCallError(f"it has no path or command where {call.tool} should have one")


class _Tool:
    def __init__(self, call: Call, keys: Mapping[str, Sequence[str]], walk: Walk) -> None:
        self._call = call
        self._keys = keys
        self._walk = walk
        self._files = Files(walk, walk.disk.absolute(call.folder, walk.disk.root), Context())

    def _local(self, text: Text) -> Text:
        if text == "~" or text.startswith("~/"):
            return Text(self._walk.disk.home + text[1:])
        if text.startswith("file://"):
            from urllib.parse import unquote

            return Text(unquote(text.removeprefix("file://")))
        return text

    def _paths(self) -> list[Text]:
        return [self._local(text) for text in self._call.texts(self._keys["path"])]

    def _commands(self) -> list[Text]:
        arguments = self._call.arguments
        if isinstance(arguments, str):
            return [Text(arguments)]
        if isinstance(arguments, dict) and isinstance(arguments.get("command"), list):
            import shlex

            return [Text(shlex.join(map(str, arguments["command"])))]
        return self._call.texts(self._keys["command"])

    def run_commands(self) -> bool:
        commands = [self._as_command_line(code) for code in self._commands()]
        for place in self._call.texts(self._keys["folder"]) or [Text(".")]:
            for command in commands:
                self._run(command, self._walk.disk.absolute(self._local(place), self._files.folder))
        return bool(commands)

    def _as_command_line(self, code: Text) -> str:
        """One agent's shell tool also takes a program, and names its language."""
        for language in self._call.texts(self._keys["language"]):
            if interpreter := _INTERPRETERS.get(language.lower()):
                import shlex

                return f"{interpreter} {shlex.quote(code)}"
        return code

    def _run(self, command: str, folder: str) -> None:
        is_powershell = self._call.kind == "powershell"
        if not is_powershell and not self._walk.disk.windows:
            self._walk.line(command, folder)
            return
        from auditor.effects.powershell import as_bash

        self._walk.line(as_bash(command), folder)
        if not is_powershell:  # on Windows one tool name serves both shells
            self._walk.line(command, folder, strict=False)

    def use_files(self) -> bool:
        commands = self._commands()
        is_viewing = self._call.kind == "read" or commands == ["view"]  # an editor that has several commands
        for path in self._paths():
            if not is_viewing:
                self._files.tree("write", path)
            elif not self._files.is_folder(path):
                self._files.access("read", path)
        return self._apply_patches(commands) or bool(self._paths())

    def _apply_patches(self, texts: Sequence[Text]) -> bool:
        patches = [text for text in texts if "*** " in text]
        if not patches:
            return False
        from auditor.effects.models.archives import apply_agent_patch

        names_files = [apply_agent_patch(self._files, patch) for patch in patches]
        return any(names_files)

    def search(self) -> bool:
        """Agents search with ripgrep or `git grep`, hidden files included."""
        from auditor.effects.listing import Selection
        from auditor.effects.models import searching

        call, keys = self._call, self._keys
        targets = self._paths() or [Text(".")]
        globs = [piece for glob in call.texts(keys["filter"]) for piece in _separate_globs(glob)]
        for glob in globs:
            if not has_wildcard(glob) and not glob.startswith("!"):
                for target in (Text("."), *targets):
                    self._files.access("read", Text(f"{target}/{glob}"))
        if call.is_set(keys["names_only"]) or call.texts(["output_mode"]) not in ([], ["content"]):
            return True
        selection = Selection(
            only=searching.globs_of_types(self._walk.programs.tables["file_types"], call.texts(["type"])),
            ignore_files=() if call.is_set(keys["no_ignore"]) else (".gitignore",),
            overrides=searching.override_lines(globs),
        )
        for target in targets:
            target.glob = ",".join(globs)  # with a filter, the call points at the files
        # Tools differ in whether the pattern is a regex, and in letter case.
        for query in (searching.Query([], "extended", True), searching.Query([], "fixed", True)):
            searching.search(self._files, query._replace(patterns=call.texts(keys["query"])), targets, selection)
        return isinstance(call.arguments, dict)

    def guess(self) -> None:
        """A tool whose arguments no catalog describes, such as an MCP server's, is judged by its name."""
        words = self._walk.programs.tables["tool_words"]
        call = self._call
        name = set(_words(min((tool for _, tool in call.readings), key=len, default=call.tool) + " " + call.tool))
        self._fetch(in_prose=call.kind == "fetch")
        if not call.kind and name & set(words["run"]):
            for command in self._commands():
                self._walk.line(command, self._files.folder, strict=False)
        self._apply_patches(self._commands())

        kinds: list[FileKind] = ["read", "write"]
        if name & set(words["write"]):
            kinds = ["read", "write"] if name & set(words["move"]) else ["write"]
        elif call.kind or name & set(words["read"]):
            kinds = ["read"]
        for key, text in strings_in(call.arguments):
            key_words = _words(key) or [""]
            path = self._local(text)
            if key in self._keys["path"] or key_words[-1] in words["path"] or text.startswith("file://"):
                is_output = bool(set(key_words) & set(words["output"]))
                self._use(path, ["write"] if is_output else kinds, searches=bool(name & set(words["search"])))
            elif key_words[-1] not in words["prose"] and "\n" not in text and is_there(self._files, path):
                for kind in kinds:
                    self._files.access(kind, path, certain=False)

    def _use(self, path: Text, kinds: Sequence[FileKind], *, searches: bool) -> None:
        if is_url(path):
            return
        is_folder = self._files.is_folder(path)
        if not is_folder:
            for kind in kinds:
                self._files.access(kind, path)
        elif list(kinds) != ["read"]:
            # The folder may be only where the tool works, so the project itself does not count.
            if self._files.path(path) not in self._files.disk.roots:
                self._files.tree("write", path)
        elif searches:
            self.search()

    def _fetch(self, *, in_prose: bool) -> None:
        urls = self._call.texts(self._keys["url"])
        if not urls and in_prose:
            prose = " ".join(text for _, text in strings_in(self._call.arguments))
            urls = [Text(url) for url in re.findall(r"\b\w+://[^\s\"'<>,)]+", prose)]
        for url in urls:
            if in_prose or is_url(url):
                self._files.fetch(url)


def _words(name: str) -> list[str]:
    """`readFile` and `read_file` are the same two."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])", name)]


def _separate_globs(text: Text) -> list[Text]:
    """One argument may list several, with spaces or commas between them."""
    return [glob for piece in text.pieces() for glob in ([piece] if "{" in piece else piece.pieces(","))]
