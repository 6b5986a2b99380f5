"""The quick reader of the files that ship with the program knows less of YAML than the full one."""

from auditor.project.resources import CATALOGS, ROUTES, RULES
from auditor.project.source import Source
from auditor.syntax.yaml_text import bundled_yaml, parse_yaml


def test_both_readers_agree_on_every_bundled_file():
    paths = [path for folder in (CATALOGS, ROUTES, RULES) for path in folder.rglob("*.yaml")]
    differing = [path for path in paths if bundled_yaml(path) != parse_yaml(Source.decode("", path.read_bytes())).value]
    assert paths
    assert differing == []
