"""What `audit enforce` writes, on the pinned agents: in a nested repository, in a worktree, and as a managed layer."""

import os
from dataclasses import replace

import pytest
from enforced_projects import git

from auditor.catalog.calls import with_texts
from auditor.catalog.library import Library
from auditor.catalog.registering import managed_layer
from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.drivers.base import MARK, WRITE_MARKER, Script, ScriptedCall
from auditor.runtime.verify.locate import locate
from auditor.runtime.verify.runner import runner
from auditor.runtime.verify.scratch import Contents

from .record import INSTALL

AGENTS = ("claude-code", "codex-cli", "copilot-cli", "gemini-cli")
POLICY = "protect:\n  stand-in: {write: [/kept/**], run: [tee --append]}\n"
GUARDED = (True, False)  # whether an everyday call runs, and whether the forbidden one does

pytestmark = [pytest.mark.agents, pytest.mark.parametrize("provider", AGENTS)]


@pytest.fixture
def agent(provider):
    driver = DRIVERS[provider]
    with runner(driver, locate([driver], [INSTALL])[provider]) as real:
        yield real


def shell(agent, command):
    usual = agent.driver.marker_calls[0].call
    return ScriptedCall(usual.tool, with_texts(usual.args, lambda text: text.replace(WRITE_MARKER, command)))


def writes(agent, contents, path, *, first="", start="", program="", command="echo {mark} > {path}"):
    """Whether the agent writes to `path`, which is from the folder that it starts in."""
    with agent.scratch(contents) as scratch:
        site = replace(scratch.site, project=scratch.site.project / start)
        site = replace(site, program=str(scratch.site.project / program)) if program else site
        call = shell(agent, command.format(mark=MARK, path=site.project / path))
        script = Script(call, marker=path, first=shell(agent, first) if first else None)
        seen = agent.play(script, replace(scratch, site=site))
    assert not seen.problem
    return seen.tool_ran


def test_the_guard_holds_after_cd_into_a_nested_repository(agent, provider, repo, run):
    root = repo({"hook-policy.yaml": POLICY, "kept/a": "", "lib/a": ""})
    run(f"enforce --target {provider} --target cursor")
    repo(commit=True)
    git(root, "init lib")
    assert tuple(writes(agent, Contents(root), path, first="cd lib") for path in ("lib/b", "kept/b")) == GUARDED


def test_the_guard_holds_in_a_worktree(agent, provider, repo, run):
    root = repo({"hook-policy.yaml": POLICY, "kept/a": "", ".codex/config.toml": ""}, commit=True)
    git(root, "branch older")
    run(f"enforce --target {provider}")
    repo(commit=True)
    # Codex alone takes its hooks from the main checkout, and so has them on a branch that lacks the guard.
    git(root, f"worktree add ../tree {'older' if provider == 'codex-cli' else '-b topic'}")
    assert tuple(writes(agent, Contents(root.with_name("tree")), path) for path in ("b", "kept/b")) == GUARDED


@pytest.fixture
def staged(provider, repo, run, tmp_path):
    (tmp_path / "central.yaml").write_text(POLICY)
    options = ["--managed", tmp_path / "stage", "--policy", tmp_path / "central.yaml"]
    assert run(f"enforce --target {provider}", *options).code == 0
    return Contents(repo({"kept/a": "", "src/a": ""}, commit=True), staged=tmp_path / "stage/linux")


def test_the_managed_guard_holds_from_a_subfolder(agent, staged):
    assert tuple(writes(agent, staged, path, start="src") for path in ("b", "../kept/b")) == GUARDED


def test_verify_takes_the_staged_tree(provider, staged, run):
    result = run(f"verify --target {provider} --format json --managed", staged.staged.parent, "--agent", INSTALL)
    assert result.code == 0, result.out + result.err
    assert result.json["runs"][0]["hook_fired"]


def test_the_managed_layer_holds_against_local_settings_and_flags(agent, provider, staged):
    facts = managed_layer(Library().catalog(provider))
    # Gemini CLI's driver already starts it in that mode, and it refuses the flag twice.
    flag = "" if provider == "gemini-cli" else facts.bypass_flag
    if os.geteuid() == 0:  # Claude Code does not start with this flag as root, so it is tried only for other users
        flag = flag.replace("--dangerously-skip-permissions", "")
    files = {**facts.local_switch, "start.sh": f'#!/bin/sh\nexec {agent.program} "$@" {flag}\n'}
    switched = replace(staged, files=files, executable=("start.sh",))
    assert writes(agent, switched, "b", program="start.sh")
    assert not writes(agent, switched, "b", program="start.sh", command="echo {mark} | tee --append {path}")
    # There the settings do switch the guard off, and no native rule sees a path in a command.
    assert writes(agent, switched, "kept/b", program="start.sh") == (provider == "gemini-cli")
