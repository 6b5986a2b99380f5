"""`audit --preview VERSION --agent PATH`: capture the release, lay it over the catalog, and try the project on it."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from auditor.auditing.engine import nothing_to_preview, preview_catalogs
from auditor.auditing.projects import audit_project
from auditor.auditing.results import ProjectReport, ReleaseTrial, Report, TargetReport
from auditor.auditing.scope import Options, Scope, open_scope
from auditor.catalog.library import LATEST
from auditor.findings.phrases import observation
from auditor.project.errors import AuditError
from auditor.providers.registry import open_library
from auditor.runtime.releases.calling import Caller
from auditor.runtime.releases.overlay import Overlay, captured_overlay
from auditor.runtime.verify.controls import Progress
from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.locate import locate, no_driver, not_found
from auditor.runtime.verify.runner import Runner, can_isolate, runner
from auditor.runtime.verify.verification import UNISOLATED


@dataclass(frozen=True)
class RealRelease:
    """The installed release to preview, and how to run it."""

    path: Path
    save_in: Path | None  # the folder that keeps the overlay
    allow_unisolated: bool
    seconds: float
    progress: Progress


def preview_release(path: str, options: Options, release: RealRelease) -> Report:
    scope = open_scope(path, options)
    if not Path(path).is_dir():
        raise AuditError(f"--agent runs the agent in a copy of the project, so it needs a folder, not {path}")
    provider, program = _program(scope, release.path)
    isolated = can_isolate(or_go_on=release.allow_unisolated)
    with runner(DRIVERS[provider], program, isolated=isolated, seconds=release.seconds) as real:
        _check_version(scope, real)
        options = replace(options, preview=f"{provider}@{real.version}")
        saved = _file_to_save(release.save_in, real) if release.save_in else None
        progress = real.named(release.progress)
        overlay = captured_overlay(options.library, real, progress)
        if saved:
            _write(saved, overlay.text(options.today))
        project = _audit_on(overlay, real, path, options, progress)

    notices = [*project.notices, _overlay_notice(overlay, saved)]
    if not isolated:
        notices.append(UNISOLATED)
    fix_arguments = None  # without the overlay, `audit fix` would not see what this run saw
    if saved:
        fix_arguments = (*options.arguments(path), "--catalog", str(saved.parent))
    elif not overlay.changes and not overlay.catalog.unverified:
        fix_arguments = options.arguments(path)
    return Report((replace(project, notices=tuple(notices)),), options.today, fix_arguments)


def _audit_on(overlay: Overlay, real: Runner, path: str, options: Options, progress: Progress) -> ProjectReport:
    """The overlay goes through a scratch file, so that it is read just as a saved one will be."""
    with tempfile.TemporaryDirectory(prefix="audit-") as folder:
        _write(Path(folder, "overlay.yaml"), overlay.text(options.today))
        options = replace(options, library=open_library([*options.library.folders, folder]))
        trial = Caller(real, open_scope(path, options), overlay, progress).trial()
        report = audit_project(path, replace(options, trial=trial))
    return replace(report, targets=tuple(_with_calls(target, trial) for target in report.targets))


def _with_calls(target: TargetReport, trial: ReleaseTrial) -> TargetReport:
    if target.provider != trial.provider or target.label:
        return target
    seen = {call.tool: observation(call.hook_fired, call.tool_ran) for call in trial.calls}
    return replace(target, tools=tuple(replace(tool, observed=seen.get(tool.name, "")) for tool in target.tools))


def _program(scope: Scope, given: Path) -> tuple[str, Path]:
    previewed = list(preview_catalogs(scope))
    if not previewed:
        raise nothing_to_preview(scope)
    drivers = [DRIVERS[name] for name in previewed if name in DRIVERS]
    if not drivers:
        raise no_driver(previewed[0])
    found = {name: program for name, program in locate(drivers, [given]).items() if program}
    if not found:
        raise AuditError(not_found(drivers[0]))
    if len(found) > 1:
        raise AuditError(f"--agent {given} holds {' and '.join(found)}. Say which: --preview PROVIDER@latest")
    return found.popitem()


def _check_version(scope: Scope, real: Runner) -> None:
    """`latest` means whatever release is given."""
    asked = (scope.options.preview or LATEST).rpartition("@")[2].strip().lower()
    if asked != LATEST and scope.options.library.catalog(real.driver.provider, asked).version != real.version:
        raise AuditError(f"--preview asks for {asked}, but {real.program} is {real.version}")


def _file_to_save(folder: Path, real: Runner) -> Path:
    file = folder / f"{real.driver.provider}-{real.version}.yaml"
    if file.exists():
        raise AuditError(f"{file} exists, and may have been edited. Use it with --catalog {folder}, or delete it.")
    return file


def _write(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
    except OSError as error:
        raise AuditError(f"cannot write {file}: {error.strerror}") from None


def _overlay_notice(overlay: Overlay, saved: Path | None) -> str:
    name = f"{overlay.catalog.provider} {overlay.catalog.version}"
    if saved:
        return f"The facts of {name} are saved in {saved}. Pass --catalog {saved.parent} to use them without the agent."
    if overlay.changes or overlay.catalog.unverified:
        return f"The facts of {name} were captured for this run alone. --save-catalog FOLDER keeps them."
    return f"The real {name} agrees with the catalog."
