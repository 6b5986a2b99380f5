"""Our gitignore lines against git's own."""

import random
import subprocess

from conftest import write_files

from auditor.matching.globs import deciding_line

PARTS = ["a", "b", "*", "a*", "?", "**", "[ab]", "[!a]", "*.c", r"\*"]
PATHS = ["a/a/a", "a/a/b", "a/b", "a/x.c", "ab/a", "ab/b/a", "b", "x.c", "*"]


def test_the_same_files_are_ignored(repo):
    root = repo(dict.fromkeys(PATHS, ""), commit=True)
    chance = random.Random(1)
    for _ in range(150):
        lines = []
        for _ in range(chance.randint(1, 3)):
            glob = "/".join(chance.choices(PARTS, k=chance.randint(1, 3)))
            lines.append(chance.choice(["", "", "/", "!"]) + glob + chance.choice(["", "", "/"]))
        write_files(root, {".gitignore": "\n".join(lines)})
        done = subprocess.run(["git", "check-ignore", "--no-index", "--", *PATHS], capture_output=True, text=True)
        assert [path for path in PATHS if deciding_line(lines, path) is not None] == done.stdout.split(), lines
