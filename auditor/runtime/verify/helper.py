"""The process that enters the sandbox, calls one function there, and hands back its result."""

import io
import pickle
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.runtime import process

T = TypeVar("T")

# -I keeps the working directory, which may be the user's project, off the import path.
_START = "import sys; sys.path[:] = sys.argv[1:]; from auditor.runtime.verify.helper import serve; serve()"


class IsolationError(AuditError):
    """This machine does not allow the sandbox."""


@dataclass(frozen=True)
class Isolation:
    writable: Path
    read_only: tuple[Path, ...]
    hidden: tuple[Path, ...]


class _Answer(pickle.Unpickler):
    """Builds only the plain results that a job returns, since the user's hooks ran next to whatever wrote this."""

    _RESULTS = frozenset({"Observation", "Prediction", "Result", "AuditError", "IsolationError", "LimitError"})

    def find_class(self, module: str, name: str) -> Any:
        if not module.startswith("auditor.") or name not in self._RESULTS:
            raise AuditError(f"a run answered with an unexpected {module}.{name}")
        return super().find_class(module, name)


def call(
    job: Callable[[], T],
    isolation: Isolation | None,
    environment: dict[str, str],
    seconds: float,
    launcher: Sequence[str] = (),
) -> T:
    """Call `job`, which must pickle, in a new process with only `environment`; in namespaces, given `isolation`.

    `launcher` is a command that starts the process.
    """
    ended = process.run(
        [*launcher, sys.executable, "-I", "-B", "-c", _START, *import_path()],
        timeout=seconds,
        cwd=Path("/"),
        env=environment,
        stdin=pickle.dumps((job, isolation)),
        output_cap=limits.AGENT_ANSWER_BYTES,
    )
    if ended.exit_code != 0:
        said = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise AuditError(f"a run did not finish: {ended.start_error or said or f'no answer in {seconds:g} s'}")
    answer = _Answer(io.BytesIO(ended.stdout)).load()
    if isinstance(answer, AuditError):
        raise answer
    return cast(T, answer)


def import_path() -> list[str]:
    return [str(Path(__file__).parents[3]), *filter(None, sys.path)]


def serve() -> None:
    from auditor.runtime.verify import namespaces  # needs POSIX, which `call` has checked by now

    job, isolation = pickle.load(sys.stdin.buffer)
    try:
        if isolation:
            namespaces.enter(writable=isolation.writable, read_only=isolation.read_only, hidden=isolation.hidden)
    except OSError as error:
        pickle.dump(IsolationError(error.strerror or str(error)), sys.stdout.buffer)
        return
    try:
        with nullcontext() if isolation else namespaces.ending_descendants():
            answer = job()
    except AuditError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)
