"""Where a project's hooks run: in the sandbox, or bare, with this process's permissions."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

from auditor.auditing.coverage.model import Table
from auditor.project.errors import AuditError, LimitError
from auditor.project.revision import Blob, Revision
from auditor.project.view import Project, Unreadable
from auditor.runtime import files, process, secrets
from auditor.runtime.sandbox import Sandbox, require_sandbox

T = TypeVar("T")
R = TypeVar("R")


class Bare:
    """Starts hooks as they are, in `root`."""

    def __init__(self, root: Path, environment: Mapping[str, str], cancel: threading.Event) -> None:
        self.root = str(root)
        self.home = environment.get("HOME", "~")
        self._environment, self._cancel = environment, cancel

    @contextmanager
    def fresh_view(self) -> Iterator[process.Start]:
        yield lambda command: process.run(
            command.argv,
            cwd=Path(command.cwd),
            env={**self._environment, **command.environment},
            stdin=command.stdin.encode(errors="replace"),
            timeout=command.timeout,
            linger=command.linger,
            cancel=self._cancel,
        )


class Workspace:
    """A context manager, which any number of threads may use at once.

    `project` may be a revision. `tables` are all that will be called. `read` and `write` are the protected patterns:
    the sandbox hides the content of those files, and `redact` takes it out of a text. `extra` are files and links
    that hooks see wherever the project has nothing at that path; those at `~/x` only in the sandbox.
    `environment` is for bare hooks.
    """

    def __init__(
        self,
        project: Project,
        tables: Sequence[Table],
        *,
        sandbox: bool,
        read: Sequence[str] = (),
        write: Sequence[str] = (),
        extra: Mapping[str, Blob] | None = None,
        environment: Mapping[str, str] = os.environ,
    ) -> None:
        self.sandboxed = sandbox
        self.environment = environment
        self.cancel = threading.Event()
        self.redact = secrets.Redactor()
        self.project, self._tables, self._read, self._write = project, tables, read, write
        self._extra = extra or {}
        self._root = project.root.resolve()
        self._places: dict[object, Bare | Sandbox] = {}
        self._hidden: set[str] = set()
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        if self.sandboxed:
            require_sandbox()
        elif self.project.staged:
            raise AuditError("a staged tree can stand in for the machine's only in the sandbox: leave out --no-sandbox")
        with ExitStack() as stack:
            stack.enter_context(process.termination_unwinds())
            alike: dict[object, list[Table]] = {}
            for table in self._tables:
                alike.setdefault(_layout_key(table), []).append(table)
            self._places = {key: self._prepare(tables, stack) for key, tables in alike.items()}
            stack.callback(self.cancel.set)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def place(self, table: Table) -> Bare | Sandbox:
        return self._places[_layout_key(table)]

    def root(self, table: Table) -> str:
        """The project's absolute path, as this table's hooks see it."""
        return self.place(table).root

    def text_of(self, table: Table, path: str) -> str | None:
        """What hooks find in the project's file at this absolute path. None where the sandbox hides it."""
        real = self.project.resolve(os.path.relpath(path, self.root(table)))
        if self.sandboxed and real in self._hidden:
            return None
        with suppress(Unreadable, LimitError):
            return ((real and self.project.read_bytes(real)) or b"").decode(errors="replace")
        return ""

    def each(self, function: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
        """`map` in `jobs` threads. An error or Ctrl-C stops every hook that is running, and so ends the workspace."""
        with ThreadPoolExecutor(jobs) as pool:
            try:
                yield from pool.map(function, items)
            except GeneratorExit:
                raise
            except BaseException:
                self.cancel.set()
                raise

    def _prepare(self, tables: Sequence[Table], stack: ExitStack) -> Bare | Sandbox:
        inline = tables[0].setup.inline_files
        in_place = not (self.sandboxed or inline or self._extra or isinstance(self.project, Revision))
        if in_place and not (self._read or self._write):
            return Bare(self._root, self.environment, self.cancel)

        scripts = {script for table in tables for handler in table.handlers for script in handler.reading.scripts}
        # A hosted request sends its scripts as text. Its hooks see the project only if they run something from it.
        tree = files.Folder() if inline and scripts <= set(inline) else self._project_tree()
        files.changed(tree, {name: Blob(source.encode(), executable=True) for name, source in inline.items()})
        named = scripts.union(*(table.setup.files for table in tables))
        hook_files = named | {real for path in named if (real := self.project.resolve(path))}
        hidden = secrets.to_hide(self.project, tree, self._read, self._write, hook_files)
        self._hidden.update(hidden)
        self.redact.add(hidden.values())
        if in_place:
            return Bare(self._root, self.environment, self.cancel)

        in_home = {path: blob for path, blob in self._extra.items() if path.startswith("~/")}
        for path, blob in self._extra.items():
            if path not in in_home and files.is_free(tree, path):
                files.changed(tree, {path: blob})
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hook-audit-"))).resolve()
        for path in hook_files:
            if entry := files.find(tree, path):
                files.put(tree, path, entry)  # a folder that was put to is never shared whole, and loggers write here
        if not self.sandboxed:
            files.lay_out_linked(tree, scratch)
            return Bare(scratch, self.environment, self.cancel)
        files.changed(tree, dict.fromkeys(hidden, Blob(secrets.PLACEHOLDER)))
        code = "\n".join(self._code(tables, scripts))
        return stack.enter_context(Sandbox(self.project, tree, scratch, code, self.cancel, in_home))

    def _project_tree(self) -> files.Folder:
        changes = self.project.differences() if isinstance(self.project, Revision) else {}
        return files.changed(files.scan(str(self._root)), changes)

    def _code(self, tables: Sequence[Table], scripts: Iterable[str]) -> Iterator[str]:
        for table in tables:
            yield from (hook.shown for hook in table.setup.hooks)
            yield from (source.text for source in table.setup.inline_files.values())
        for script in scripts:
            with suppress(Unreadable, LimitError):
                yield (self.project.read_bytes(script) or b"").decode(errors="replace")


def _layout_key(table: Table) -> object:
    return tuple((name, source.text) for name, source in table.setup.inline_files.items())
