"""Seeded cases for the differential test: a project's files and one tool call. Every hook appends to hook.log."""

import copy
import json
import random
import shlex

from .vocabulary import ANSWER_FIELDS, NESTED_DENY, OTHER_NAMES, VALUES, VOCABULARIES

HOOK_LOG = "hook.log"
FAMILIES = ("matcher", "shape", "answer", "shape", "settings", "answer")


def cases(provider, seed, count):
    """`count` different cases. A smaller count gives the start of the same list."""
    seen, number = set(), 0
    while len(seen) < count:
        family = FAMILIES[len(seen) % len(FAMILIES)]
        maker = Maker(provider, random.Random(f"{provider}/{seed}/{number}"))
        files = getattr(maker, family)()
        key = json.dumps([files, maker.tool])
        if key not in seen:
            seen.add(key)
            yield {"id": f"{family}-{seed}-{number}", "provider": provider, "files": files, "tool": maker.tool}
        number += 1


class Maker:
    def __init__(self, provider, chance):
        self.provider, self.words = provider, VOCABULARIES[provider]
        self.pick, self.chance = chance.choice, chance
        self.tool = self.pick(list(self.words.tools))
        self.event = self.pick(self.words.events)
        self.flat = provider == "copilot-cli" and self.sometimes(0.6)

    def sometimes(self, share):
        return self.chance.random() < share

    def value(self):
        return copy.deepcopy(self.pick(VALUES))

    def handler(self, stdout=None, stderr="", ending="exit 0"):
        steps = [f"cat >> {HOOK_LOG}"]
        for text, stream in ((json.dumps(self.words.deny) if stdout is None else stdout, ""), (stderr, " >&2")):
            if text:
                steps.append(f"printf %s {shlex.quote(text)}{stream}")
        key = self.pick(["bash", "command"]) if self.flat else "command"
        return {"type": "command", key: "; ".join([*steps, ending])}

    def bystander(self):
        return {"type": "command", "command": "true"}

    def entry(self, handler, **group):
        return {**group, **handler} if self.flat else {**group, "hooks": [handler]}

    def document(self, *entries):
        return {**({"version": 1} if self.provider == "copilot-cli" else {}), "hooks": {self.event: list(entries)}}

    def place(self):
        return self.words.files[0] if self.sometimes(0.6) else self.pick(self.words.files)

    def matcher(self):
        names = [self.pick(self.words.tools[self.tool]), *self.chance.sample(OTHER_NAMES, self.pick([0, 1, 1, 2]))]
        self.chance.shuffle(names)
        parts = [self.disguised(name) if self.sometimes(0.55) else name for name in names]
        pattern = self.pick(["|"] * 8 + [",", ", ", " | ", "||", " ", "\n"]).join(parts)
        wrappers = [
            "^({})$",
            "(?:{})",
            "^{}$",
            " {} ",
            "{}|",
            "(?i){}",
            "(?i:{})",
            "^(?!{})",
            "{})|(x",
            "{}\n",
            "(?x){}",
        ]
        if self.sometimes(0.4):
            pattern = self.pick(wrappers).format(pattern)
        return rendered({self.place(): self.document(self.entry(self.handler(), matcher=pattern))})

    def disguised(self, name):
        cut = self.chance.randrange(1, len(name))
        head, letter, tail = name[:cut], name[cut], name[cut + 1 :]
        letters = [".", r"\w", r"\S", "[a-z_]", "[^ ]", "[[:word:]]", r"\p{Ll}", r"[\w-.]", "[^]", r"[\w&&[^0]]"]
        letters += [rf"\x{ord(letter):02x}", rf"\u{ord(letter):04x}", rf"\x{{{ord(letter):x}}}", f"\\{letter}"]
        letters += [letter + repeat for repeat in ("+", "?", "*?", "++", "{1}", "{1,}", "{,2}", "{2,1}", "{")]
        wrappers = ["({})", "(?<n>{})", "(?P<n>{})", r"\b{}\b", r"\A{}\z", "{}(*)", "{}(.*)", "{}*", "*{}", "(?={}).*"]
        wrappers += ["{}]", "{}}}", "/{}/", "{}$", r"\<{}\>", "(?s){}", "{}(?<!x)", "{}(?#c)"]
        return self.pick(
            [
                self.pick([name.lower(), name.upper(), name.title(), head, f"{head}.*", f".*{tail}", f"{head}*"]),
                head + self.pick(letters) + tail,
                self.pick(wrappers).format(name),
            ]
        )

    def answer(self):
        count = 2 if self.sometimes(0.2) else 1
        closed = self.words.fail_closed if self.sometimes(0.4) else {}
        entries = [self.entry({**self.answering_handler(), **closed}) for _ in range(count)]
        return rendered({self.words.files[0]: self.document(*entries)})

    def answering_handler(self):
        stdout = self.answer_text() if self.sometimes(0.85) else ""
        stderr = self.pick([""] * 6 + ["refused\n", "refused\n", " \n", self.answer_text()])
        ending = self.pick(
            ["exit 0"] * 12 + ["exit 1", "exit 2"] * 3 + ["exit 3", "exit 127", "exit 255", "kill -9 $$"]
        )
        return self.handler(stdout, stderr, ending)

    def answer_text(self):
        answer = copy.deepcopy(
            self.pick([self.words.deny] * 4 + [NESTED_DENY, {"decision": "block", "reason": "no"}, {}])
        )
        for key in self.chance.sample(sorted(ANSWER_FIELDS), self.pick([0, 1, 1, 1, 2])):
            assign(answer, key, copy.deepcopy(self.pick(ANSWER_FIELDS[key])))
        text = json.dumps(answer, indent=self.pick([None, None, 2]))
        if self.sometimes(0.6):
            return text + self.pick(["", "\n"])
        wrappers = ["\ufeff{}", "\n\n {} \r\n", "checking\n{}", "{}\ndone", "[{}]", "{0}\n{0}", "{{}}\n{}", "{}\n{{}}"]
        wrappers += ['{{"type":"progress"}}\n{}', "{},", "\x1b[0m{}", "\u00a0{}", "// why\n{}"]
        others = [text[:-1], text[:-1] + ",}", text.replace('"', "'"), json.dumps(text), "null", "true", "7", "denied"]
        others += [text[:-1] + ', "extra": NaN}', '{"decision": "allow", "permissionDecision": "allow", ' + text[1:]]
        return self.pick([wrapper.format(text) for wrapper in wrappers] + others)

    def settings(self):
        documents = {self.place(): self.document(self.entry(self.handler()))}
        path = self.pick([self.words.settings_file, *documents]) if self.provider != "codex-cli" else None
        document = documents.setdefault(path or self.words.settings_file, {})
        assign(document, self.pick(self.words.settings), self.value())
        return rendered(documents)

    def shape(self):
        """A denying guard, and one oddity: on it, beside it, in another file, or in the file's text."""
        guard, path = self.handler(), self.place()
        entry = self.entry(guard)
        document = self.document(entry)
        documents, events = {path: document}, document["hooks"]
        kind = self.pick(["field", "field", "group", "sibling", "sibling", "event", "event", "file", "text", "text"])
        if kind == "field":
            (entry if self.flat else guard)[self.pick(self.words.handler_fields)] = self.value()
        elif kind == "group":
            entry[self.pick(["matcher", "matcher", "sequential", "description", "timeout", "type"])] = self.value()
        elif kind == "sibling":
            inner = not self.flat and self.sometimes(0.4)
            siblings = entry["hooks"] if inner else events[self.event]
            siblings.insert(self.pick([0, 1]), self.odd_handler() if inner else self.odd_entry())
        elif kind == "event":
            events[self.pick(self.words.other_events)] = self.value() if self.sometimes(0.4) else [self.odd_entry()]
        elif kind == "file":
            twin = self.entry({**guard, self.pick(self.words.handler_fields): self.value()})
            other = self.pick([self.document(twin), self.document(self.odd_entry()), {"hooks": self.value()}])
            documents[self.pick(self.words.files)] = other
        files = rendered(documents)
        if kind == "text":
            files[path] = self.odd_text(files[path], toml=path.endswith(".toml"))
        return files

    def odd_handler(self):
        handler = self.bystander()
        field = self.pick(["type", "command", *self.words.handler_fields])
        kinds = [{"type": kind} for kind in ("http", "prompt", "agent", "mcp_tool", "Command", "command")]
        return self.pick([{**handler, field: self.value()}] * 4 + [self.pick(kinds), {"command": "true"}, self.value()])

    def odd_entry(self):
        handler = self.odd_handler()
        odd_group = {"hooks": [self.bystander()], self.pick(["matcher", "hooks"]): self.value()}
        return self.pick([{"hooks": [handler]}, {"hooks": [handler]}, handler, odd_group, {"matcher": "x"}])

    def odd_text(self, text, toml):
        prefixes = ["\ufeff", "\n\t ", "// note\n", "/* note */", "# note\n", "\x0c", "\u00a0"]
        suffixes = ["\n// note", "\n# note", "\x00", "\x1a", "\n{}", ",", "\r", "\r\n\r\n"]
        choices = [
            self.pick(prefixes) + text,
            text + self.pick(suffixes),
            text.replace("\n", self.pick(["\r\n", "\r"])),
        ]
        if toml:
            return self.pick([*choices, text.replace("{ ", "{\n", 1), text.replace(" }", ", }", 1), text + text])
        key = self.pick(["hooks", self.event, "type"])
        earlier = self.pick(["null", "{}", "[]", '"command"'])
        numbers = ["7e3", "7000.0", "07000", "+7000", "NaN", "1e999", "99999999999999999999", "0x1B58"]
        strings = [r'"\ud83d"', r'"\u0000"', r'"\w"', '"a\tb"', '"é // \u2028"', "'x'"]
        choices += [
            text.replace(f'"{key}":', f'"{key}": {earlier}, "{key}":', 1),
            text.replace(f'"{key}":', f'"{key}": {earlier}, "{key}":', 1),
            text.replace(f'"{key}"', f'"\\u{ord(key[0]):04x}{key[1:]}"', 1),
            text.replace(f'"{key}"', self.pick([f'"{key} "', f'"{key.upper()}"', key]), 1),
            text.replace('"type"', f'"timeout": {self.pick(numbers)}, "type"', 1),
            text.replace('"type"', f'"note": {self.pick(strings)}, "type"', 1),
            text.rstrip()[:-1] + self.pick([",}", ', "hooks": {}}', "/* note */}"]),
        ]
        return self.pick(choices)


def assign(document, dotted, value):
    *parents, last = dotted.split(".")
    for key in parents:
        if not isinstance(document.get(key), dict):
            document[key] = {}
        document = document[key]
    document[last] = value


def unwrapped(path, document):
    """Droid's hooks files hold the events at the top level."""
    if path.startswith(".factory/") and path.endswith("hooks.json") and isinstance(document.get("hooks"), dict):
        return {**{key: value for key, value in document.items() if key != "hooks"}, **document["hooks"]}
    return document


def rendered(documents):
    return {
        path: "".join(f"{key} = {toml(value)}\n" for key, value in document.items())
        if path.endswith(".toml")
        else json.dumps(unwrapped(path, document)) + "\n"
        for path, document in documents.items()
    }


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps("null" if value is None else value, ensure_ascii=False)  # TOML has no null
