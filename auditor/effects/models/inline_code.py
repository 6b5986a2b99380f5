"""Code in Python, JavaScript, Ruby, Perl or PHP that is part of the call, skimmed for the files and commands in it.

One reader serves all these languages. It knows strings, variables, lists, `+` and `/`, and calls: the table
`functions` says what a function does with its arguments. The value of an expression is the strings that it may be.
"""

from __future__ import annotations

import posixpath
import re

from auditor.effects.model import NOTHING, Opaque, Output, Text, concatenated, joined, listed, unknown
from auditor.effects.models.builtins import all_variables, showing
from auditor.effects.models.copying import transfer
from auditor.effects.operands import is_there, is_url
from auditor.effects.process import Process
from auditor.syntax.record import Record
from auditor.syntax.shell.words import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_TOKEN = r"""(?sx)
    (?P<comment>(?<!\S)(?:\#|//)[^\n]*)
  | (?P<prefix>[rbfRBF]{0,2})(?P<quote>'''|\"\"\"|['"`])(?P<string>(?:\\.|[^\\])*?)(?P=quote)
  | (?P<name>[$@]?\w+)
  | (?P<sign>=>|[=!<>]=+|::|->|\?[?.]|[^\s]|\n)
"""
_INTERPOLATION = r"[$#]?\{([^{}]*)\}"
_MODE = r"[rwaxbt+]{1,3}(?::[\w-]+)?|\+?[<>]{1,2}(?::\S+)?"
_USES_WHAT_DOTENV_PARSED = r"""\bparsed\b|[(=] *[\w.()'"]*\.config\("""  # `config()` also gives the file's values
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# What is only tested is not shown, as in `print("KEY" in os.environ)`.
_BEFORE_A_TEST = ("!", "not", "if", "typeof")
_AFTER_A_TEST = ("?", "is", "==", "===", "!=", "!==")
_MOST_VALUES = 500  # of one expression


class _Token(Record):
    kind: str
    text: str
    quote: str = ""
    interpolates: bool = False


class _Value(Record):
    strings: Sequence[Text] = ()
    name: str = ""  # the last name in it, as `environ` in `os.environ`
    variables: Output = NOTHING  # the environment variables whose values it holds


def follow(process: Process, code: Text, parameters: Sequence[Text]) -> Output:
    """Record the code's effects. Gives what it prints of the environment."""
    process.shell.effects.append(Opaque(f"code for {process.run.program}", process.context.cause))
    process.context = process.context._replace(cause=process.context.cause.possible())
    variables = {name: _Value(parameters) for name in ("argv", "ARGV", "@ARGV", "$ARGV", "$argv")}
    reader = _Reader(process, code, variables)
    reader.read(code)  # in `[open(name) for name in names]` a variable is used before it is set
    reader.acts = True
    last = reader.read(code)
    if process.arguments.has("--print"):
        reader.printed.append(last.variables)
    return concatenated(reader.printed)


def _tokens(code: str) -> list[_Token]:
    tokens = []
    for found in re.finditer(_TOKEN, code):
        if found["quote"]:
            interpolates = "f" in found["prefix"].lower() or found["quote"] == "`" or "#{" in found["string"]
            text = found["string"] if "r" in found["prefix"].lower() else unescape(found["string"])
            tokens.append(_Token("string", text, found["quote"], interpolates))
        elif not found["comment"]:
            tokens.append(_Token("name" if found["name"] else "sign", found[0]))
    return tokens


class _Reader:
    def __init__(self, process: Process, code: str, variables: dict[str, _Value]) -> None:
        self.acts = False  # the first reading only learns the variables
        self.printed: list[Output] = []
        self._process = process
        self._functions = process.shell.programs.tables["functions"]
        self._variables = variables
        self._uses_what_dotenv_parsed = bool(re.search(_USES_WHAT_DOTENV_PARSED, code))
        self._pending: list[_Token] = []
        self._parameters: dict[str, list[str]] = {}  # of the functions that the code defines
        self._receiver = _Value()  # of the call whose arguments are being read

    def read(self, code: str) -> _Value:
        outer = self._pending
        self._pending = _tokens(code)[::-1]
        values = self._sequence("")
        self._pending = outer
        return values[-1] if values else _Value()

    def _next_is(self, *signs: str) -> bool:
        return bool(self._pending) and self._pending[-1].kind != "string" and self._pending[-1].text in signs

    def _skip(self, *signs: str) -> bool:
        found = self._next_is(*signs)
        if found:
            self._pending.pop()
        return found

    def _sequence(self, closer: str) -> list[_Value]:
        """Statements, arguments or items, up to a closing bracket."""
        values: list[_Value] = []
        while self._pending and not self._skip(closer):
            follows_string = bool(values and values[-1].strings and not values[-1].name)
            if self._skip(*_BEFORE_A_TEST) or (follows_string and self._skip("in")):
                self._skip("in")  # of `not in`
                values.append(self._expression()._replace(variables=NOTHING))
            elif self._pending[-1].kind == "sign" and not self._next_is(*_CLOSERS):
                self._pending.pop()
            else:
                value = self._expression()
                values.append(value._replace(variables=NOTHING) if self._next_is(*_AFTER_A_TEST) else value)
        return values

    def _expression(self) -> _Value:
        value = self._operand()
        while self._next_is("+", "/"):
            separator = self._pending.pop().text.strip("+")
            right = self._operand()
            strings = _combined([value.strings, right.strings], separator)
            value = _Value(strings, variables=concatenated([value.variables, right.variables]))
        return value

    def _operand(self) -> _Value:
        if not self._pending or (self._pending[-1].kind == "sign" and not self._next_is(*_CLOSERS)):
            return _Value()
        token = self._pending.pop()
        if token.kind == "string":
            value = self._string(token)
        elif token.kind == "name":
            value = self._name(token.text)
        else:
            value = _together(self._sequence(_CLOSERS[token.text]))
            self._bind_callback(value.name)
        return self._members(value)

    def _string(self, token: _Token) -> _Value:
        if not token.interpolates:
            return _Value([Text(token.text)])
        parts = []
        for index, piece in enumerate(re.split(_INTERPOLATION, token.text)):
            parts.append(self.read(piece) if index % 2 else _Value([Text(piece)]))
        strings = _combined([part.strings for part in parts], "")
        if token.quote == "`" and self._process.run.program in ("ruby", "perl", "php") and self.acts:
            self._launch([_Value(strings)])
        return _Value(strings, variables=concatenated(part.variables for part in parts))

    def _name(self, name: str) -> _Value:
        is_loop = self._next_is("in")
        if self._skip("=", "in", "of"):
            value = self._expression()
            is_names_only = is_loop and value.name in self._functions["environment"]
            self._variables[name] = _Value() if is_names_only else value
            return self._variables[name]._replace(name=name)
        if name in ("def", "function") and self._pending and self._pending[-1].kind == "name":
            return self._definition(self._pending.pop().text)
        self._bind_callback(name)
        return self._member(_Value(), name)

    def _definition(self, name: str) -> _Value:
        if self._skip("("):
            self._parameters[name] = [value.name for value in self._sequence(")")]
        return _Value()

    def _bind_parameters(self, function: str, arguments: Sequence[_Value]) -> None:
        for parameter, argument in zip(self._parameters[function], arguments):
            self._variables[parameter] = _together([self._variables.get(parameter, _Value()), argument])

    def _bind_callback(self, name: str) -> None:
        """In `files.forEach(name => ...)`, the parameter is each of the files."""
        if self._skip("=>") and name:
            self._variables[name] = self._receiver

    def _members(self, value: _Value) -> _Value:
        while True:
            if self._skip("["):
                value = self._item(value, _together(self._sequence("]")))
            elif self._skip(".", "?.", "::", "->") and self._pending and self._pending[-1].kind == "name":
                value = self._member(value, self._pending.pop().text)
            else:
                return value

    def _item(self, value: _Value, key: _Value) -> _Value:
        if value.name in self._functions["environment"]:
            return self._environment_variable(key.strings)
        return value._replace(name="")

    def _environment_variable(self, names: Sequence[Text]) -> _Value:
        if not names:  # it may be any of them
            return _Value(variables=all_variables(self._process))
        strings = [Text(self._process.disk.home)] if "HOME" in names else []
        return _Value(strings, variables=showing(self._process, list(names)))

    def _member(self, owner: _Value, name: str) -> _Value:
        if self._skip("("):
            outer, self._receiver = self._receiver, owner
            arguments = self._sequence(")")
            self._receiver = outer
            return self._call(owner, name, arguments)
        has_argument = self._pending and (self._pending[-1].kind == "string" or self._skip("my"))
        prints_environment = self._next_is(*self._functions["environment"]) and self._role_of(owner, name) == "print"
        if prints_environment or (has_argument and self._role_of(owner, name)):
            arguments = [self._expression()]  # a call without parentheses
            while self._skip(","):
                arguments.append(self._expression())
            return self._call(owner, name, arguments)
        if owner.name in self._functions["environment"]:
            return self._environment_variable([Text(name)])
        is_own_variable = name in self._variables and not owner.name
        if name in self._functions["environment"] and not is_own_variable:
            return _Value(name=name, variables=all_variables(self._process))
        if f"{owner.name}.{name}" in self._functions["own_program"]:
            return _Value([Text(self._process.run.program)])
        if name == "parent":
            return _Value([Text(posixpath.dirname(path) or ".") for path in owner.strings])
        if name in self._variables and (not owner.name or name == "argv"):
            return self._variables[name]._replace(name=name)
        return _Value(name=name)

    def _role_of(self, owner: _Value, name: str) -> str:
        for spelling in (f"{owner.name}.{name}", name):
            for role, names in self._functions.items():
                if spelling in names:
                    return str(role)
        return ""

    def _call(self, owner: _Value, name: str, arguments: list[_Value]) -> _Value:
        if name in self._parameters and not owner.name:
            self._bind_parameters(name, arguments)
            return _Value()
        role = self._role_of(owner, name)
        if any(argument.name == "inplace" for argument in arguments):
            role = "write"
        if role == "load_dotenv" and self._uses_what_dotenv_parsed:
            role = "read_dotenv"
        arguments = [argument for argument in arguments if argument.name not in self._functions["settings"]]
        if name == "require" and arguments and not any("/" in text for text in arguments[0].strings):
            return _Value(name="".join(arguments[0].strings).removeprefix("node:"))
        if role == "variable" or (owner.name in self._functions["environment"] and name == "get"):
            return self._environment_variable(arguments[0].strings if arguments else [])
        # A path's own method has the path first: `path.open("w")` is `open(path, "w")`.
        given = [owner, *arguments] if owner.strings else arguments
        if role in ("join", "home", "here", "same", "list"):
            return self._computed(role, name, given or [owner])
        if self.acts:
            self._act(role, given)
        return _Value()

    def _computed(self, role: str, name: str, given: list[_Value]) -> _Value:
        process = self._process
        if role == "home":
            return _Value([Text(process.disk.home)])
        if role == "here":
            return _Value([Text(process.folder)])
        if role == "same":
            return _together(given)._replace(name="")
        strings = _combined([value.strings for value in given], "/")
        if role == "join":
            return _Value(strings)
        names = []
        for text in strings:
            pattern = process.with_home(text)
            if name in ("rglob", "walk"):
                folder, _, last = pattern.rpartition("/") if name == "rglob" else (pattern, "", "*")
                pattern = Text(f"{folder}/**/{last}")
            elif "glob" not in name.lower():
                pattern = Text(f"{pattern}/*")
            names += [listed(found) for found in process.disk.glob(pattern, process.folder, hidden=True)]
        if name in ("listdir", "readdirSync", "readdir"):
            names = [listed(posixpath.basename(found)) for found in names]
        return _Value(names)

    def _act(self, role: str, given: list[_Value]) -> None:
        paths = [[self._process.with_home(text) for text in value.strings] for value in given]
        every_path = [path for group in paths for path in group]
        if role == "print":
            self.printed += [value.variables for value in given]
        elif role == "launch":
            self._launch(given)
        elif role == "fetch":
            self._fetch([url for group in paths[:1] for url in group])
        elif role == "open":
            self._open(every_path)
        elif role in ("load_dotenv", "read_dotenv"):
            self._on_files(role, every_path or [Text(".env")])
        elif not role:
            self._unknown_function(every_path)
        elif role in ("copy", "move") and len(paths) > 1:
            for target in paths[1]:
                transfer(self._process, paths[0], target, moves=role == "move")
        elif paths:
            self._on_files(role, paths[0])

    def _on_files(self, role: str, paths: list[Text]) -> None:
        for path in paths:
            if role in ("read", "read_dotenv"):
                self._process.access("read", path)
            elif role == "load_dotenv":
                self._process.consult(path)
            elif role == "write":
                self._process.access("write", path)
            elif role == "remove":
                self._process.remove(path)

    def _open(self, texts: list[Text]) -> None:
        modes = "".join(text for text in texts if re.fullmatch(_MODE, text))
        paths = [text for text in texts if not re.fullmatch(_MODE, text)]
        if texts and not paths:  # a file may be named like a mode, as `tax` is
            paths, modes = texts[:1], "".join(texts[1:])
        for path in paths:
            name = path.changed_to(path.lstrip("+<> ")) if path.startswith(("<", ">", "+")) else path
            mode = modes.partition(":")[0] + path[: len(path) - len(name)]
            if is_url(name):
                self._process.fetch(name)
            if any(letter in mode for letter in "wax+>"):
                self._process.access("write", name)
            if not any(letter in mode for letter in "wax>"):
                self._process.access("read", name)

    def _launch(self, given: list[_Value]) -> None:
        words = [text for value in given for text in value.strings]
        if words and " " in words[0]:
            self.printed.append(self._process.script(words[0]))
        elif words:
            self.printed.append(self._process.launch(words))

    def _fetch(self, texts: list[Text]) -> None:
        for url in filter(is_url, texts):
            self._process.fetch(url)

    def _unknown_function(self, texts: list[Text]) -> None:
        for text in texts:
            if is_url(text):
                self._process.fetch(text)
            elif "\n" not in text and is_there(self._process, text):
                self._process.access("read", text)


def _together(values: Sequence[_Value]) -> _Value:
    strings = [text for value in values for text in value.strings][:_MOST_VALUES]
    name = values[0].name if values else ""
    return _Value(strings, name, concatenated(value.variables for value in values))


def _combined(choices: Sequence[Sequence[Text]], separator: str) -> list[Text]:
    """Each way to join one string of each part. A part without any is unknown text."""
    if not any(choices):
        return []
    results: list[list[Text]] = [[]]
    for strings in choices:
        results = [[*result, text] for result in results[:_MOST_VALUES] for text in strings or [unknown()]]
    return [joined(result, separator) for result in results]
