"""Find the program that is an agent."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from auditor.project.errors import AuditError
from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.drivers.base import Driver


def driver_for(provider: str) -> Driver:
    if provider not in DRIVERS:
        raise no_driver(provider)
    return DRIVERS[provider]


def no_driver(provider: str) -> AuditError:
    return AuditError(f"{provider} cannot be run against a scripted model. These can: {', '.join(DRIVERS)}.")


def locate(drivers: Sequence[Driver], given: Sequence[Path]) -> dict[str, Path | None]:
    """Each driver's program, or None. PATH is searched only when nothing is given.

    A given path is a program, or a folder that `npm install` was run in.
    """
    if not given:
        on_path = {driver: shutil.which(driver.program) for driver in drivers}
        return {driver.provider: _unwrapped(driver, Path(path)) if path else None for driver, path in on_path.items()}
    found: dict[str, Path | None] = {driver.provider: None for driver in drivers}
    for path in given:
        if path.is_dir():
            installed = {driver.provider: _installed(driver, path / "node_modules") for driver in drivers}
            found |= {provider: program for provider, program in installed.items() if program}
            continue
        if not path.exists() or not os.access(path, os.X_OK):
            problem = "is not executable" if path.exists() else "does not exist"
            hint = f" To install it: {drivers[0].install_command}" if len(drivers) == 1 else ""
            raise AuditError(f"--agent {path} {problem}.{hint}")
        driver = _owner(path, drivers)
        found[driver.provider] = _unwrapped(driver, path)
    return found


def program_of(driver: Driver, given: Path | None) -> Path:
    """One agent's program, which must be there."""
    program = locate([driver], [given] if given else [])[driver.provider]
    if program is None:
        raise AuditError(not_found(driver))
    return program


def not_found(driver: Driver) -> str:
    return f"no `{driver.program}` program was found. Give it with --agent, or install it: {driver.install_command}"


def _owner(path: Path, drivers: Sequence[Driver]) -> Driver:
    named = next((driver for driver in DRIVERS.values() if path.name.lower().startswith(driver.program)), None)
    wanted = ", ".join(driver.provider for driver in drivers)
    if named and named not in drivers:
        raise AuditError(f"--agent {path} looks like {named.provider}, but this run is for {wanted}")
    if not named and len(drivers) > 1:
        raise AuditError(f"cannot tell which of {wanted} --agent {path} is. Name it with --target.")
    return named or drivers[0]


def _unwrapped(driver: Driver, path: Path) -> Path:
    """The program behind an npm launcher, which may be a stub where install scripts were not run."""
    for folder in path.resolve().parents:
        if folder.match(f"node_modules/{driver.package}"):
            own, beside = folder / "node_modules", folder.parents[1]
            return _installed(driver, own) or _installed(driver, beside) or path.absolute()
    return path.absolute()


def _installed(driver: Driver, modules: Path) -> Path | None:
    """Older releases are laid out otherwise, and npm's link to their script works as it is."""
    link = modules.absolute() / ".bin" / driver.program
    return min(modules.absolute().glob(driver.executable), default=link if link.exists() else None)
