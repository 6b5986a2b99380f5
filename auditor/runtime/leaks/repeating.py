"""The `audit probe` line that repeats a call."""

import json
import shlex
from collections.abc import Sequence
from typing import Any, NamedTuple

from auditor.auditing.coverage.model import Table
from auditor.runtime.leaks.file_routes import LARGE_CONTENT

_EXPAND = f'import sys; print(sys.argv[1].replace("@LARGE@", "x" * {len(LARGE_CONTENT)}))'


class ProbeLines(NamedTuple):
    path: str
    options: Sequence[str]  # those of this run that `probe` needs too

    def line(self, table: Table, tool: str, arguments: Any, branch: str = "", retry: bool = False) -> str:
        catalog = table.provider.catalog
        words = ["audit", "probe"] if self.path == "." else ["audit", "probe", self.path]
        words += [*self.options, "--target", f"{catalog.provider}@{catalog.version}"]
        if branch:
            words += ["--branch", branch]
        if retry:
            words.append("--retry")
        words += ["--tool", tool, "--input"]
        text = json.dumps({} if arguments is None else arguments, ensure_ascii=False)
        if LARGE_CONTENT not in text:
            return shlex.join([*words, text])
        # No system passes an argument of that size.
        expand = shlex.join(["python3", "-c", _EXPAND, text.replace(LARGE_CONTENT, "@LARGE@")])
        return f"{expand} | {shlex.join([*words, '-'])}"
