"""Notice a hook that looks for a program or a file in the home folder, finds none, and says nothing.

Each name in the hooks' text gets a link that leads nowhere: at the end of PATH, or in the home folder. To the hook
it is a missing file. Following it sets its access time, which the supervisor checks.
"""

import posixpath
import re

from auditor.project import limits
from auditor.runtime import files, lacks
from auditor.runtime.sandbox import programs

FOLDER = "/run/hook-audit/missing"
PATH_END = f"{FOLDER}/bin"
_PROGRAMS = f"{FOLDER}/programs"
_WORD = re.compile(r"(?<![\w$./-])[a-z][\w+-]{1,40}(?:\.\w+)?(?![\w/=(])")
_QUOTED_PARTS = r"""((?:\s*[/,+]\s*["'][\w./-]+["'])+)"""
_HOME_PATH = re.compile(
    r"""(?:~|\$HOME|\$\{HOME[^}]*\}|(?:home|homedir)\(\)\}|\.HOME\})["']?/([\w./-]+)"""
    rf"""|(?:home\(\)|homedir\(\)|["'](?:~|HOME)["'][^)\]\n]*[)\]]|\.HOME){_QUOTED_PARTS}"""
    r"""|home\(\)\.joinpath\(([^)]+)\)|\$\{XDG_CONFIG_HOME:-[^}]*\}["']?(/[\w./-]+)"""
)
_READ_BY_TOOLS = (".gitconfig", ".config/git", ".local/lib", ".jq", ".node_", ".npm", ".cache")


def lay(world: files.Folder, code: str, home: str, root: str) -> dict[str, dict[str, str]]:
    """Returns, for each link to check after a hook, the links to check if it was followed and what each stands for."""
    installed = programs.installed()
    names = [name for name in dict.fromkeys(_WORD.findall(code)) if name not in installed][: limits.SANDBOX_TRIPWIRES]
    files.put(world, _PROGRAMS, files.Folder())
    files.put(world, PATH_END, files.Link(_PROGRAMS))
    for name in names:
        files.put(world, f"{_PROGRAMS}/{name}", files.Link("/nowhere"))
    wires = {PATH_END: {f"{_PROGRAMS}/{name}": lacks.program(name) for name in names}}

    makes_folders = bool(re.search("mkdir|makedirs", code))
    paths = _home_paths(code)
    for number, path in enumerate(paths):
        link, target = f"{home}/{path}", f"{FOLDER}/{number}"
        if (
            any(other.startswith(f"{path}/") for other in paths)
            or link.startswith(f"{root}/")
            or not files.is_free(world, link)
        ):
            continue
        if makes_folders and not posixpath.splitext(path)[1]:  # no folder can be made where a link leads nowhere
            files.put(world, target, files.Folder())
        files.put(world, link, files.Link(target))
        wires[link] = {link: lacks.in_home(path)}
    return wires


def _home_paths(code: str) -> list[str]:
    paths: dict[str, None] = {}
    for found in _HOME_PATH.finditer(code):
        parts = re.findall(r"[\w.-]+", found[found.lastindex or 0])
        path = "/".join([".config", *parts] if found[4] else parts)
        if parts and {".", ".."}.isdisjoint(parts) and not path.startswith(_READ_BY_TOOLS):
            paths[path] = None
    return [path for path in paths if path not in (".config", ".local")][: limits.SANDBOX_TRIPWIRES]
