"""git's commands, as they switch, commit to and push branches."""

from __future__ import annotations

import posixpath

from auditor.effects.disk import is_within
from auditor.effects.model import NOTHING, Option, Output, Text, output_of
from auditor.effects.models import git_files
from auditor.effects.operands import own_output
from auditor.effects.process import Process
from auditor.effects.repository import checked_out_branch, may_have_push_settings, push_settings, repository_of
from auditor.matching.gitignore import stars_match


def _work_tree(process: Process) -> str:
    repository = repository_of(process.disk, process.folder)
    tops = [top for top in process.state.git.branches if is_within(process.folder, top)]  # the line may have added one
    if repository:
        tops.append(repository.top)
    return max(tops, key=len, default=process.folder)


def _branch(process: Process) -> str:
    """The one that is checked out at this point of the line. Empty where that is none, or not known."""
    if _work_tree(process) in process.state.git.branches:
        return process.state.git.branches[_work_tree(process)]
    repository = repository_of(process.disk, process.folder)
    return checked_out_branch(process.disk, repository) if repository else ""


def _switch_to(process: Process, branch: str) -> None:
    git = process.state.git
    if branch == "-":
        stored = process.disk.git(process.folder, "rev-parse", "--abbrev-ref", "@{-1}") or ""
        branch = git.previous_branch or stored.strip()
    git = git._replace(branches={**git.branches, _work_tree(process): branch}, previous_branch=_branch(process))
    process.state = process.state._replace(git=git)


def checkout(process: Process) -> Output:
    """Also `git switch`."""
    arguments = process.arguments
    revisions, paths = list(process.operands), list[Text]()
    if process.run.subcommands == ("checkout",) and not arguments.has("--create"):
        revisions, paths = git_files.revisions_and_paths(process)
        if len(revisions) > 1:
            revisions, paths = revisions[:1], revisions[1:] + paths
        elif not revisions and len(paths) == 1 and arguments.before_separator is None and _is_branch(process, paths[0]):
            revisions, paths = paths, []
    if paths:
        git_files.overwrite(process, paths, revisions)
        return NOTHING
    if arguments.has("--force"):
        git_files.discard(process, [])
    if created := arguments.value("--create"):
        _switch_to(process, created)
    elif arguments.has("--detach"):
        _switch_to(process, "")
    elif revisions:
        _switch_to(process, revisions[0].partition("/")[2] if arguments.has("--track") else revisions[0])
    return NOTHING


def add_worktree(process: Process) -> Output:
    output = git_files.add_worktree(process)
    for top in process.paths(process.operands[:1]):
        names = [*process.arguments.values("-b", "-B"), *process.operands[1:], posixpath.basename(top)]
        branch = "" if process.arguments.has("--detach") else names[0]
        git = process.state.git
        process.state = process.state._replace(git=git._replace(branches={**git.branches, top: branch}))
    return output


def _is_branch(process: Process, name: str) -> bool:
    return process.disk.git(process.folder, "show-ref", "--verify", "--quiet", f"refs/heads/{name}") is not None


def branch(process: Process) -> Output:
    if process.arguments.has("--show-current"):
        return _printed_branch(process)
    if upstream := process.arguments.value("--set-upstream-to"):
        name = process.operands[0] if process.operands else _branch(process)
        _set(process, f"branch.{name}.merge", upstream.partition("/")[2])
    if process.arguments.has("--move") and process.operands and process.operands[:-1] in ((), (_branch(process),)):
        _switch_to(process, process.operands[-1])
    return own_output(process)


def rev_parse(process: Process) -> Output:
    """Also `git symbolic-ref`."""
    if process.arguments.has("--show-toplevel"):
        return output_of(Text(_work_tree(process)))
    if process.arguments.has("--abbrev-ref", "--short") and process.operands == ("HEAD",):
        is_hash = process.run.subcommands == ("rev-parse",) and process.arguments.has("--short")
        return own_output(process) if is_hash else _printed_branch(process)
    return own_output(process)


def _printed_branch(process: Process) -> Output:
    return output_of(Text(_branch(process))) if _branch(process) else own_output(process)


def leaves_branch(process: Process) -> Output:
    """A command such as `gh pr checkout`, after which the branch is not known."""
    _switch_to(process, "")
    return NOTHING


def config(process: Process) -> Output:
    operands = [word for word in process.operands if word != "set"]
    sets_folder = len(operands) == 2 and operands[0].lower() == "core.hookspath"
    if sets_folder and not _holds_hooks(process, operands[1]):
        process.state = process.state._replace(git=process.state.git._replace(hooks_off=True))
    if len(operands) == 2 and operands[0] != "get":
        _set(process, operands[0], operands[1])
    is_change = process.arguments.has("--unset") or (len(operands) == 2 and operands[0] != "get")
    if is_change and process.arguments.has("--global") and not process.arguments.has("--get"):
        process.access("write", Text(f"{process.disk.home}/.gitconfig"))
    return own_output(process)


def _set(process: Process, key: str, value: str) -> None:
    git = process.state.git
    process.state = process.state._replace(git=git._replace(settings={**git.settings, key: value}))


def _holds_hooks(process: Process, folder: Text) -> bool:
    path = process.path(folder)
    if path is None or (is_within(path, "/tmp") and not process.disk.root_of(path)):
        return False
    return bool(process.disk.entries(path))


def _skips_hooks(process: Process) -> bool:
    if process.state.git.hooks_off or process.arguments.fits("--config=core.hookspath=*"):
        return True
    switches = process.shell.programs.tables["hook_switches"]
    environment = process.run.environment
    return any(
        stars_match(switch.lower(), f"{name}={value}".lower()) and value
        for switch in switches
        for name, value in environment.items()
    )


def _with_options(process: Process, names: list[str]) -> None:
    if _skips_hooks(process):
        names.append("--no-verify")
    process.run = process.run._replace(options=(*process.run.options, *map(Option, names)))
    process.also_runs(process.run)


def commit(process: Process) -> Output:
    """commit, merge, cherry-pick, revert, rebase and am."""
    _with_options(process, [])
    if process.run.subcommands == ("rebase",) and len(process.operands) > 1:
        _switch_to(process, process.operands[-1])
    current = _branch(process)
    catches_up = process.entry.get("joins") and all(_is_upstream(word, current) for word in process.operands[:1])
    is_ours = process.disk.root_of(process.folder) or is_within(process.disk.root, _work_tree(process))
    if current and is_ours and not (catches_up or process.arguments.has("--no-commit")):
        process.updates_branch("commit", current)
    return own_output(process)


def _is_upstream(word: str, branch: str) -> bool:
    return word in ("@{u}", "@{upstream}", "FETCH_HEAD") or word.partition("/")[2] == branch


def push(process: Process) -> Output:
    arguments = process.arguments
    remote, *refspecs = process.operands or [Text("origin")]
    if ":" in remote:
        process.fetch(remote)
    if "tag" in refspecs:
        refspecs = refspecs[: refspecs.index(Text("tag"))] or [Text("refs/tags/")]
    if not refspecs and not arguments.has("--tags", "--all", "--mirror"):
        refspecs = _configured_refspecs(process, remote)
    implied = []
    if any(refspec.startswith("+") for refspec in refspecs):
        implied.append("--force")
    if any(refspec.startswith(":") and refspec != ":" for refspec in refspecs):
        implied.append("--delete")
    _with_options(process, implied)

    destinations = [_destination(process, refspec) for refspec in refspecs]
    if arguments.has("--all", "--mirror"):
        destinations = [None]
    branches = [Text(name) for name in destinations if name]
    if None in destinations:
        branches += _local_branches(process)
    process.also_runs(process.run._replace(operands=(remote, *branches), doubtful=frozenset()))
    for destination in destinations:
        if destination != "":
            process.updates_branch("push", destination)
    return own_output(process)


def push_by_api(process: Process) -> Output:
    """`gh api`, where it moves or deletes a branch, or commits a file."""
    named = [word.partition("/git/refs/heads/")[2] for word in process.operands]
    fields = process.arguments.values("--field", "--raw-field")
    named += [field.removeprefix("branch=") for field in fields if field.startswith("branch=")]
    for name in filter(None, named):
        process.updates_branch("push", name)
    return own_output(process)


def _configured_refspecs(process: Process, remote: str) -> list[Text]:
    """What a push without a refspec sends."""
    current = _branch(process)
    settings = list(git_files.settings_of_the_line(process).items())
    if settings or may_have_push_settings(process.disk, process.folder):
        settings = push_settings(process.disk, process.folder) + settings
    if refspecs := [Text(value) for key, value in settings if key == f"remote.{remote}.push"]:
        return refspecs
    mode = dict(settings).get("push.default")
    upstream = dict(settings).get(f"branch.{current}.merge")
    if mode == "matching":
        return [Text(":")]
    return [Text(upstream if upstream and mode in ("upstream", "tracking") else "HEAD")]


def _destination(process: Process, refspec: Text) -> str | None:
    """The branch that it updates: empty for none, and None for any."""
    name = refspec.lstrip("+").rpartition(":")[2]
    if name in ("HEAD", "@") or (refspec.gap and refspec.gap == (0, len(refspec))):
        return _branch(process)
    if name.startswith("refs/") and not name.startswith(("refs/heads/", "refs/*")):
        return ""
    if "*" in name or not name:
        return None
    return name.removeprefix("refs/").removeprefix("heads/")


def _local_branches(process: Process) -> list[Text]:
    printed = process.disk.git(process.folder, "for-each-ref", "--format=%(refname:short)", "refs/heads")
    return Text(printed or "").pieces()
