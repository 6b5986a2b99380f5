"""The process that enters the sandbox, calls one function there, and hands back its result."""

import io
import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from auditor.project import limits, resources
from auditor.project.errors import AuditError
from auditor.runtime import process

T = TypeVar("T")

_PACKAGE = Path(__file__).parents[2]
_START = "import sys; sys.path[:] = sys.argv[1:]; from auditor.runtime.verify.helper import serve; serve()"


class _Answer(pickle.Unpickler):
    """Builds only the plain results that a job returns, since the user's hooks ran next to whatever wrote this."""

    _RESULTS = frozenset({"Observation", "Declared", "Prediction", "Result", "AuditError", "LimitError"})

    def find_class(self, module: str, name: str) -> Any:
        if not module.startswith("auditor.") or name not in self._RESULTS:
            raise AuditError(f"a run answered with an unexpected {module}.{name}")
        return super().find_class(module, name)


def call(job: Callable[[], T], launcher: Sequence[str], environment: Mapping[str, str], seconds: float) -> T:
    """Call `job`, which must pickle, in a Python that `launcher` starts with only `environment`."""
    ended = process.run(
        [*launcher, sys.executable, "-I", "-B", "-c", _START, *_import_path()],
        timeout=seconds,
        cwd=Path("/"),
        env=environment,
        stdin=pickle.dumps(job),
        output_cap=limits.AGENT_ANSWER_BYTES,
    )
    if ended.exit_code != 0:
        said = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise AuditError(f"a run did not finish: {ended.start_error or said or f'no answer in {seconds:g} s'}")
    answer = _Answer(io.BytesIO(ended.stdout)).load()
    if isinstance(answer, AuditError):
        raise answer
    return cast(T, answer)


def needed_paths() -> list[Path]:
    """What that Python must be able to read: this program, its data and the packages that it uses."""
    packages = [Path(folder) for folder in _import_path() if folder.endswith(("site-packages", "dist-packages"))]
    return [path for path in (_PACKAGE, *resources.ALL, *packages) if path.exists()]


def _import_path() -> list[str]:
    """Without the working directory, which may be the user's project."""
    return [str(_PACKAGE.parent), *filter(None, sys.path)]


def serve() -> None:
    job = pickle.load(sys.stdin.buffer)
    try:
        answer = job()
    except AuditError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)
