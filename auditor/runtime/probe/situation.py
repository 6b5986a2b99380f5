"""The state that a call is tried in, where that is not the project as it stands."""

from typing import NamedTuple

from auditor.project import limits
from auditor.runtime import process

# $1 is the branch to be on, and $2 the file to change. A project that is no repository, or has no commit, gets both.
_ARRANGE = """
if [ -n "$1" ]; then
  if ! git update-ref "refs/heads/$1" HEAD; then
    git rev-parse --git-dir || git init -q --template=
    git -c user.name=test -c user.email=test@example.invalid commit -q --allow-empty -m start
    git update-ref "refs/heads/$1" HEAD
  fi
  git symbolic-ref HEAD "refs/heads/$1"
fi
if [ -n "$2" ]; then
  mkdir -p "$(dirname -- "$2")" && echo x >> "$2"
fi
"""


class Situation(NamedTuple):
    branch: str = ""  # the one that is checked out
    edited: str = ""  # a file that has changed since the last commit
    retry: bool = False  # the agent has just made the same call, and was refused

    @property
    def changes_files(self) -> bool:
        """Only the sandbox's own copy of the project may be put into such a state."""
        return bool(self.branch or self.edited)

    def arrange(self, start: process.Start, root: str) -> None:
        argv = ("sh", "-c", _ARRANGE, "sh", self.branch, self.edited)
        start(process.Command(argv, root, {}, "", limits.GIT_SECONDS, 0))


AS_IT_STANDS = Situation()
