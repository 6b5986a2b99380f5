"""Command-line options, as standard programs read them."""

from auditor.analysis.core.values import Text

Options = dict[str, list[Text]]


def parse_options(arguments: list[Text], with_value: str = "") -> tuple[Options, list[Text]]:
    """Each option with its values, and the operands. `with_value` has the letters of the options that take a value.

    A short option goes by its letter, a long one by `--name`.
    """
    options: Options = {}
    operands: list[Text] = []
    remaining = iter(arguments)
    for word in remaining:
        if word == "--":
            operands.extend(remaining)
        elif not isinstance(word, str) or not word.startswith("-") or word == "-":
            operands.append(word)
        elif word.startswith("--"):
            name, _, value = word.partition("=")
            options.setdefault(name, []).append(value)
        else:
            for end, letter in enumerate(word[1:], 2):
                if letter in with_value:
                    options.setdefault(letter, []).append(word[end:] or next(remaining, ""))
                    break
                options[letter] = [""]
    return options, operands


def first_value(options: Options, name: str, default: Text) -> Text:
    return options[name][0] if name in options else default


def has_any(options: Options, letters: str) -> bool:
    return not options.keys().isdisjoint(letters)


def has_only(options: Options, letters: str) -> bool:
    return options.keys() <= set(letters)
