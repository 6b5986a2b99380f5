"""Command-line options, as standard programs read them."""

from auditor.analysis.core.values import Text

Options = dict[str, list[Text]]


def parse_options(arguments: list[Text], with_value: str = "") -> tuple[Options, list[Text]]:
    """Each option with its values, and the operands. A short option goes by its letter, a long one by `--name`."""
    options: Options = {}
    operands: list[Text] = []
    left = arguments[::-1]
    while left:
        word = left.pop()
        if word == "--":
            return options, operands + left[::-1]
        if not isinstance(word, str) or not word.startswith("-") or word == "-":
            operands.append(word)
        elif word.startswith("--"):
            name, _, value = word.partition("=")
            options.setdefault(name, []).append(value)
        else:
            for index, letter in enumerate(word[1:], 2):
                if letter in with_value:
                    options.setdefault(letter, []).append(word[index:] or (left.pop() if left else ""))
                    break
                options[letter] = [""]
    return options, operands
