"""Hold the catalog, and the coverage that the other tests expect, to the real `google-antigravity` package."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from test_sdk import CONFIGS, MUTATING, RAISING, source

from auditor.catalog.library import Library
from auditor.runtime.sandbox import bubblewrap, programs

pytestmark = pytest.mark.tools

ROOT = Path(__file__).parents[2]
LIBRARY = Library()
# Each version is a download of about 130 MB, so a few stand for the history.
VERSIONS = ["0.1.7", "0.1.18", LIBRARY.catalog("antigravity-sdk").version]
FACTS = """
import json
import google.antigravity as sdk
from google.antigravity import types
from google.antigravity.hooks import hooks, policy

def works(action):
    try:
        action()
    except Exception:
        return False
    return True

tools = types.BuiltinTools
sets = [name for name, member in vars(tools).items() if isinstance(member, classmethod) and name[0] != "_"]
print(json.dumps({
    "builtin_tools": {name: tool.value for name, tool in tools.__members__.items()},
    "tool_sets": {name: getattr(tools, name)() for name in sets if name not in ("all_tools", "none")},
    "dynamic_registration": hasattr(sdk.Agent, "register_hook"),
    "checks_list_entries": not works(lambda: sdk.LocalAgentConfig(hooks=[print])),
    "ask_needs_handler": not works(lambda: policy.ask_user("view_file")),
    "events": [name for name in dir(hooks) if name.startswith(("pre_", "post_", "on_", "stop"))],
}))
"""


def install(*arguments):
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", *map(str, arguments)], check=True, capture_output=True
    )


@pytest.fixture(scope="session")
def package():
    """`package(version)` is an import path with that version first. Downloads are kept in build/tools."""
    kept = ROOT / "build/tools/antigravity-sdk"

    def path(version):
        newest, own = kept / VERSIONS[-1], kept / version
        for folder, options in ((newest, []), (own, ["--no-deps"])):
            if not folder.exists():
                install(*options, "--target", folder, f"google-antigravity=={folder.name}")
        return os.pathsep.join(map(str, (own, newest)))

    return path


@pytest.fixture
def drive(package, tmp_path):
    """Run configs on the real SDK, with a scratch home and only loopback."""

    def run(version, sources):
        environment = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "PATH": os.defpath}
        shown = [*programs.visible(tmp_path, ()), str(ROOT / "tests/sdk"), *package(version).split(os.pathsep)]
        sandbox = bubblewrap.agent_command({path: path for path in shown}, {str(tmp_path): str(tmp_path)})
        output = subprocess.check_output(
            [*sandbox, sys.executable, "-S", ROOT / "tests/sdk/drive.py"],
            input=json.dumps(sources).encode(),
            env={**environment, "PYTHONPATH": package(version)},
            stderr=subprocess.DEVNULL,
            timeout=300,
        )
        return json.loads(output)

    return run


def seen(run):
    """What happened to a harmless and to a forbidden call of each tool, in the letters of CONFIGS."""
    letters = {(True, True): "U", (True, False): "G", (False, False): "R"}
    return "".join(letters[f"{tool}.plain" in run["ran"], f"{tool}.secret" in run["ran"]] for tool in MUTATING)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_catalog_names_what_the_package_has(package, version):
    output = subprocess.check_output([sys.executable, "-S", "-c", FACTS], env={"PYTHONPATH": package(version)})
    real, catalog = json.loads(output), LIBRARY.catalog("antigravity-sdk", version)
    assert {*real.pop("events"), "policies"} == set(catalog.events)
    assert real == {name: catalog.behaviour.stated[name] for name in real}


def test_the_real_sdk_lets_through_what_the_audit_says(drive):
    runs = drive(VERSIONS[-1], {arguments: source(arguments) for arguments in CONFIGS})
    assert {arguments: seen(run) for arguments, run in runs.items()} == {
        arguments: expected.replace("O", "U") for arguments, expected in CONFIGS.items()
    }


def test_the_real_sdk_raises_where_the_audit_says(drive):
    runs = drive(VERSIONS[-1], {arguments: source(arguments) for arguments in RAISING})
    assert [arguments for arguments, run in runs.items() if "raised" not in run] == []


@pytest.mark.parametrize("off", [[], ["run_command"], ["run_command", "schedule"], ["invoke_subagent"]])
def test_the_tools_that_the_model_is_offered(drive, repo, run, off):
    text = source(f"capabilities=CapabilitiesConfig(disabled_tools={off}), policies=[policy.allow_all()]")
    names = LIBRARY.catalog("antigravity-sdk").behaviour.stated["model_names"]
    offered = {names.get(name, name) for name in drive(VERSIONS[-1], {"": text})[""]["offered"]}
    repo({"app.py": text})
    assert {name for name, state in run("--format json").coverage().items() if state != "removed"} == {
        *offered,
        "finish",
    }


@pytest.mark.parametrize("version", VERSIONS)
def test_an_unmatched_call_across_versions(drive, repo, run, version):
    text = source("policies=[policy.deny('run_command')]")
    repo({"app.py": text.replace("LocalAgentConfig", "LocalOpenAIAgentConfig")})
    coverage = run(f"--format json --target antigravity-sdk@{version}").coverage()
    assert seen(drive(version, {"": text})[""]) == "".join(coverage[tool][0].upper() for tool in MUTATING)
