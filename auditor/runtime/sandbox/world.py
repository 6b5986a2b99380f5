"""What a sandbox shows, as one tree of files: a project at its own path, its git data and this machine's programs."""

from pathlib import Path

from auditor.project import limits
from auditor.runtime import files
from auditor.runtime.sandbox import git_state, programs


def add_project(world: files.Folder, root: Path, tree: files.Folder) -> list[str]:
    """Put `tree` at `root`. Returns the installations to show beside it, read-only."""
    files.share_large_parts(tree)
    files.put(world, str(root), tree)
    git_state.add(world, root)
    environments = [entry.path for _, entry in files.walk(tree) if isinstance(entry, files.Shared)]
    return programs.visible(root, environments)


def add_project_and_checkouts(world: files.Folder, root: Path, tree: files.Folder) -> list[str]:
    """As `add_project`, for a real agent, which may read its hooks at the git root or in the main checkout."""
    checkouts = git_state.checkouts_around(root)
    for checkout in checkouts:
        around = files.without_git(files.scan(str(checkout)))
        files.share_large_parts(around, limits.SANDBOX_COPY_BYTES // 10)  # little is written there
        files.put(world, str(checkout), around)
    installations = add_project(world, root, tree)
    return [path for path in installations if not any(map(Path(path).is_relative_to, checkouts))]


def project_folders(root: Path) -> list[str]:
    """The project, and its git data where that lies outside it. Both are copies that may be written to."""
    return [str(root), *git_state.folders_outside(root)]


def lay_out(world: files.Folder, folder: Path) -> dict[str, str]:
    """Write the world into `folder`. Returns what is left to mount: each path in the sandbox, with its original."""
    shared = files.lay_out(world, folder)
    return {f"/{place.relative_to(folder)}": original for place, original in shared.items()}
