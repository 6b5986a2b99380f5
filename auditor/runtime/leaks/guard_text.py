"""The text of a table's guards, and of the lists that they read."""

import posixpath
import re

from auditor.auditing.coverage.model import Table
from auditor.auditing.hook_files import files_read, text_of
from auditor.project.secret_names import named_like_a_secret
from auditor.project.view import Project

_CODE = (".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".ps1", ".rb", ".md")
_NAMED_LIKE_A_LIST = re.compile(r"rule|protect|deny|block|guard|hook|polic|forbid|pattern|ignore", re.IGNORECASE)


def guard_code(project: Project, table: Table) -> dict[str, str]:
    """Each script's text by its path, and the hooks' command lines under the empty path."""
    handlers = [handler for handler in table.handlers if handler.hook.event.vetoes]
    code = {"": "\n".join(handler.hook.shown for handler in handlers)}
    for script in (script for handler in handlers for script in handler.reading.scripts):
        inline = table.setup.inline_files.get(script)
        code[script] = inline.text if inline else text_of(project, script)
    return code


def data_files(project: Project, table: Table) -> dict[str, str]:
    """The text of the guards' lists: of the files that they name, those beside them or named like a list of rules."""
    code = guard_code(project, table)
    scripts = [path for path in code if path and not path.startswith("~")]
    folders = tuple(f"{folder}/" for folder in map(posixpath.dirname, scripts) if folder)
    all_code = "\n".join(code.values())
    found = {}
    for path in files_read(project, [code[""]], scripts):
        is_list = path.startswith(folders) or _NAMED_LIKE_A_LIST.search(path)
        is_named = posixpath.basename(path) in all_code and path not in table.setup.files
        if is_list and is_named and not path.endswith(_CODE) and not named_like_a_secret(path):
            found[path] = text_of(project, path)
    return found
