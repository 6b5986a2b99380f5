"""Print the revision that the GitHub event's change is to be compared with, or nothing where it brings no change."""

import json
import os
import subprocess
import sys
from pathlib import Path


def git(*arguments: str) -> str | None:
    done = subprocess.run(["git", *arguments], capture_output=True, text=True, errors="replace")
    return None if done.returncode else done.stdout.strip()


def fetched(commit: str) -> str:
    depth = ["--depth=1"] if is_shallow() else []
    if git("cat-file", "-e", commit) is None and git("fetch", "--no-tags", *depth, "origin", commit) is None:
        sys.exit(f"The checkout lacks the base {commit}, and it cannot be fetched. Check out with fetch-depth: 0.")
    return commit


def is_shallow() -> bool:
    return git("rev-parse", "--is-shallow-repository") == "true"


def base_of_pull_request(head: str, target: str) -> str:
    # The commit's own text names its parents even in a shallow clone.
    header = (git("cat-file", "commit", "HEAD") or "").partition("\n\n")[0]
    parents = [line.split()[1] for line in header.splitlines() if line.startswith("parent ")]
    if parents[1:] == [head]:
        return fetched(parents[0])
    if git("merge-base", "--is-ancestor", head, "HEAD") is None:
        sys.exit(
            "The checkout does not hold the pull request, so there is nothing to compare. "
            "Under pull_request_target, give actions/checkout the pull request's head as its ref."
        )
    # The branch alone is checked out. What the target gained since they parted is not its doing.
    if is_shallow():
        git("fetch", "--no-tags", "--unshallow", "origin", head, target)
    return git("merge-base", fetched(target), "HEAD") or sys.exit(
        "The checkout lacks the commit where the pull request began. Check out with fetch-depth: 0."
    )


def main() -> str:
    if git("rev-parse", "HEAD") is None:
        sys.exit("The working directory is no git checkout. Set working-directory to the checkout's path.")
    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_text(encoding="utf-8"))
    if request := event.get("pull_request"):
        return base_of_pull_request(request["head"]["sha"], request["base"]["sha"])
    if group := event.get("merge_group"):
        return fetched(group["base_sha"])
    before = event.get("before", "")
    return fetched(before) if before.strip("0") else ""  # all zeros for a new branch


print(main())
