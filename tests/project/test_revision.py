import shlex
import subprocess

import pytest

from auditor.project.errors import AuditError, LimitError
from auditor.project.revision import Revision
from auditor.project.view import Unreadable


def git(root, *arguments):
    subprocess.run(["git", "-C", root, *arguments], check=True, capture_output=True)


def test_shows_the_committed_files_not_the_edited_ones(repo):
    repo({"a/guard.sh": "old\r\n", "a/é ü.txt": "x"}, executable=["a/guard.sh"], commit=True)
    old = Revision(repo({"a/guard.sh": "new", "a/added.txt": "x", "a/é ü.txt": None}), "HEAD")
    assert old.read("a/guard.sh").text == "old\r\n"
    assert list(old.walk()) == ["a/guard.sh", "a/é ü.txt"]
    assert (old.executable("a/guard.sh"), old.executable("a/é ü.txt")) == (True, False)


def test_a_project_in_a_subfolder_sees_only_that_folder(repo):
    root = repo({"secret": "x", "app/.claude/settings.json": "{}"}, commit=True)
    repo({"new/file": "x"})
    assert list(Revision(root / "app", "HEAD").walk()) == [".claude/settings.json"]
    assert Revision(root / "app", "HEAD").kind("../secret") == "outside"
    assert list(Revision(root / "new", "HEAD").walk()) == []


def test_links_are_followed_inside_the_project_only(repo, tmp_path):
    root = repo({"real/file": "x"})
    (root / "inside").symlink_to("real")
    (root / "outside").symlink_to(tmp_path / "elsewhere")
    old = Revision(repo(commit=True), "HEAD")
    assert old.read("inside/file").text == "x"
    with pytest.raises(Unreadable):
        old.read("outside")


def test_ignored_files_are_the_same_on_both_sides(repo):
    repo({".gitignore": "dist/\n*.local.json\n"}, commit=True)
    root = repo({"dist/guard.js": "x", ".claude/settings.local.json": "{}", ".claude/settings.json": "{}"})
    old = Revision(root, "HEAD")
    assert sorted(old.walk()) == [".claude/settings.local.json", ".gitignore", "dist/guard.js"]
    assert old.read("dist/guard.js").text == "x"


def test_an_oversized_file_is_refused(repo):
    old = Revision(repo({"big": "x" * 11}, commit=True), "HEAD")
    assert old.read_bytes("big", 11) == b"x" * 11
    with pytest.raises(LimitError):
        old.read_bytes("big", 10)


@pytest.mark.parametrize("ref", ["--output=written", "-h", "--all", "", "HEAD:a"])
def test_only_a_commit_is_a_revision(repo, ref):
    root = repo({"a": "x"}, commit=True)
    with pytest.raises(AuditError, match="does not know the revision"):
        Revision(root, ref)
    assert not (root / "written").exists()


def test_outside_a_repository(repo):
    with pytest.raises(AuditError, match="needs a git repository"):
        Revision(repo(), "HEAD")


@pytest.mark.parametrize("ref", ["origin/trunk", "trunk", "HEAD~1"])
def test_a_shallow_clone_is_told_the_command_that_mends_it(repo, tmp_path, ref):
    root = repo({"a": "first"}, commit=True)
    git(root, "branch", "trunk")
    repo({"a": "second"}, commit=True)
    clone = tmp_path / "clone"
    git(tmp_path, "clone", "--depth=1", root.as_uri(), clone)
    with pytest.raises(AuditError, match="shallow clone") as refusal:
        Revision(clone, ref)
    git(clone, *shlex.split(str(refusal.value).splitlines()[-1])[1:])
    assert Revision(clone, ref).read("a").text == "first"
