"""The effects of a call of one of the agent's tools."""

from __future__ import annotations

import posixpath
import re

from auditor.effects.model import BranchUpdate, Text, ToolUse, UnreadableCallError
from auditor.effects.operands import is_there, is_url
from auditor.effects.process import Context, Files, State
from auditor.effects.walk import Walk
from auditor.enforcer.calls import HookCall, strings_in
from auditor.matching.gitignore import has_wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from auditor.effects.model import FileKind

_INTERPRETERS = {"python": "python3 -c", "python3": "python3 -c", "javascript": "node -e", "node": "node -e"}


def add_effects(call: HookCall, keys: Mapping[str, Sequence[str]], walk: Walk) -> None:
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
    def __init__(self, call: HookCall, keys: Mapping[str, Sequence[str]], walk: Walk) -> None:
        self._call = call
        self._keys = keys
        self._walk = walk
        self._files = Files(walk, walk.disk.absolute(call.folder, walk.disk.root), Context())

    def _local(self, text: Text) -> Text:
        if text.startswith("file://"):
            from urllib.parse import unquote

            return Text(unquote(text.removeprefix("file://")))
        return self._files.with_home(text)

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
        has_here_document = "<<" in command  # which PowerShell lacks
        if not is_powershell and (has_here_document or not self._walk.disk.windows):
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
        from auditor.effects.listing import FileSelection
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
        selection = FileSelection(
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
        self._fetch(in_prose=self._call.kind == "fetch")
        if not self._call.kind and self._is_named_for("run"):
            for command in self._commands():
                self._walk.line(command, self._files.folder, strict=False)
            for code in self._call.texts(["code"]):  # one reader serves every language
                self._walk.launch([Text("python"), Text("-c"), code], State(self._files.folder), Context())
        if self._is_named_for("push") or (self._is_named_for("write") and self._is_named_for("path")):
            self._walk.effects += [BranchUpdate("push", branch) for branch in self._call.texts(["branch"])]
        self._apply_patches(self._commands())
        for key, text in strings_in(self._call.arguments):
            self._guess_argument(key, text)

    def _is_named_for(self, purpose: str) -> bool:
        readings = self._call.readings
        # The server's name says nothing of the tool, but can be left out only where the name splits in one way.
        name = readings[0][1] if len(readings) == 1 else self._call.tool
        return any(word in self._walk.programs.tables["tool_words"][purpose] for word in _words(name))

    def _kinds_by_name(self) -> list[FileKind]:
        if self._is_named_for("write"):
            return ["read", "write"] if self._is_named_for("move") else ["write"]
        if self._call.kind or self._is_named_for("read"):
            return ["read"]
        return ["read", "write"]

    def _guess_argument(self, key: str, text: Text) -> None:
        words = self._walk.programs.tables["tool_words"]
        key_words = _words(key) or [""]
        path = self._local(text)
        if key in self._keys["path"] or key_words[-1] in words["path"] or text.startswith("file://"):
            is_output = any(word in words["output"] for word in key_words)
            self._use(path, ["write"] if is_output else self._kinds_by_name())
        elif key_words[-1] not in words["prose"] and "\n" not in text and is_there(self._files, path):
            for kind in self._kinds_by_name():
                self._files.access(kind, path, certain=False)

    def _use(self, word: Text, kinds: list[FileKind]) -> None:
        path = self._files.path(word)
        disk = self._walk.disk
        if path is None or is_url(word):
            return
        is_elsewhere = not disk.root_of(path) and not disk.is_folder(posixpath.dirname(path))
        if is_elsewhere and not self._is_named_for("write"):  # such as the path of a URL
            return
        if not disk.is_folder(path):
            for kind in kinds:
                self._files.access(kind, word)
        elif "write" in kinds and path not in disk.roots:  # the project itself is only where the tool works
            self._files.tree("write", word)
        elif self._is_named_for("search"):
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
    globs = []
    for piece in text.pieces():
        globs += [piece] if "{" in piece else piece.pieces(",")
    return globs
