"""Write CSV in which every cell stays text in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from auditor.reports.terminal import printable

_FORMULA = r'(?:^|(?<=;))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])'  # some locales also split a line at `;`
_NUMBER_OR_DATE = r"^(?=[\d.][\d.,:/eE%\s-]*$)(?=.*\d)"
_INTERPRETED = re.compile(f"{_FORMULA}|{_NUMBER_OR_DATE}")


def row(cells: Iterable[str | int]) -> str:
    line = io.StringIO()
    texts = (_INTERPRETED.sub("'", printable(cell)) if isinstance(cell, str) else cell for cell in cells)
    csv.writer(line, lineterminator="").writerow(texts)
    return line.getvalue()
