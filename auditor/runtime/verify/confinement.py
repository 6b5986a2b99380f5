"""Run an agent in bubblewrap, for calls that are not harmless: a forbidden command that no guard stops is carried out.

The agent can write to the scratch folder alone, and sees no device, socket or home folder of this machine.
"""

import os
import sys
from pathlib import Path

from auditor.runtime.sandbox import bubblewrap, programs
from auditor.runtime.verify import helper
from auditor.runtime.verify.drivers.base import Site


def launcher(site: Site, scratch: Path) -> list[str]:
    """The start of a command line that confines what follows it."""
    agent = Path(site.program)
    packages = [folder for folder in agent.parents if folder.name == "node_modules"]
    # The scratch copy links to the project's installed packages and large files.
    borrowed = [link.readlink() for link in _links(site.project) if _is_borrowed(link, site)]
    own = [Path(helper.import_path()[0], "auditor"), Path(sys.prefix, "pyvenv.cfg")]
    own += [Path(folder) for folder in helper.import_path() if Path(folder).name == "site-packages"]
    shown = programs.visible(site.project, map(str, borrowed))
    for path in sorted({*own, *borrowed, packages[-1] if packages else agent}):
        if path.exists() and not any(path.is_relative_to(folder) for folder in shown):
            shown.append(str(path))
    return bubblewrap.command({path: path for path in shown}, ["/tmp", "/dev/shm"], options=(), scratch=str(scratch))


def _links(project: Path) -> list[Path]:
    paths = (Path(folder, name) for folder, folders, names in os.walk(project) for name in (*folders, *names))
    return [path for path in paths if path.is_symlink()]


def _is_borrowed(link: Path, site: Site) -> bool:
    return any(link.readlink() == original / link.relative_to(site.project) for original in site.originals)
