"""Write CSV in which every cell stays text in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from auditor.reports.records import Records, SheetRow
from auditor.reports.terminal import printable

_FORMULA = r'(?:^|(?<=;))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])'  # some locales also split a line at `;`
_NUMBER_OR_DATE = r"^(?=[\d.][\d.,:/eE%\s-]*$)(?=.*\d)"
_INTERPRETED = re.compile(f"{_FORMULA}|{_NUMBER_OR_DATE}")


def render(records: Records) -> Iterator[str]:
    return lines(records.sheet)


def lines(rows: Iterable[SheetRow]) -> Iterator[str]:
    for row in rows:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(map(_cell, row))
        yield line.getvalue()


def _cell(value: str | int) -> str | int:
    return _INTERPRETED.sub("'", printable(value)) if isinstance(value, str) else value
