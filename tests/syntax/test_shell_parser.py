"""The shell parser against Bash's own."""

import random
import subprocess

from auditor.syntax.shell.nodes import Unparsed
from auditor.syntax.shell.parser import parse_shell

WORDS = ["a", '"b $c"', "'d'", "${e:-f}", '"${g[@]}"', "$(h | i)", "`j`", "$((1 + 2))", "k\\ l", '*"$m"/..', "$'n\\n'"]
COMMANDS = [
    "x W W",
    "v=W x 2>/dev/null <<<W",
    "C && C",
    "x W | { C; }",
    "if C; then C; else C; fi",
    "case W in W | W) C ;; esac",
    "for i in W W; do C; done",
    "while C; do C; done < <(C)",
    "[[ W == W && -n W ]]",
    "f() { C; }",
    "( C )",
    'x "$(C)"',
]


def generate(rng, depth=0):
    template = rng.choice(COMMANDS if depth < 3 else COMMANDS[:2])
    return "".join(
        {"W": rng.choice(WORDS), "C": generate(rng, depth + 1) if c == "C" else ""}.get(c, c) for c in template
    )


def is_whole(text, bash=True):
    return not any(isinstance(command, Unparsed) for command in parse_shell(text, bash=bash).commands)


def test_what_bash_accepts_is_parsed_whole():
    script = "\n".join(generate(random.Random(seed)) for seed in range(200))
    subprocess.run(["bash", "-n"], input=script.encode(), check=True)
    assert is_whole(script)


def test_any_cut_ends_the_tree_without_an_error():
    texts = [generate(random.Random(seed)) for seed in range(30)]
    verdicts = {is_whole(text[:end], bash) for text in texts for end in range(len(text[:60])) for bash in (True, False)}
    assert verdicts == {True, False}


def test_nested_subshells_that_look_like_arithmetic_are_parsed_in_time():
    assert is_whole("x " + "$((y " * 40 + ") )" * 40)
