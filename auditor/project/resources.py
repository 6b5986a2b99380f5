"""Where the data that ships with the program is: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_DATA = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

RELEASE = "0.2.0"  # of hook-audit. The build reads it from here, since asking the installed package is slow.

ACTIONS = _DATA / "actions"
CATALOGS = _DATA / "tool_catalogs"
PROGRAMS = _DATA / "programs"
ROUTES = _DATA / "routes"
RULES = _DATA / "rules"
SCHEMAS = _DATA / "schemas"
ALL = (ACTIONS, CATALOGS, PROGRAMS, ROUTES, RULES, SCHEMAS)
