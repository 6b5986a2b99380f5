"""JavaScript's regular expressions. Each is a `Handle` of its source and its flags."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from auditor.analysis.core import objects, regex, text
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import UNDEFINED, Arguments, Function, Handle, List, NotFollowed, Text, Value
from auditor.analysis.javascript.objects import JavaScript, is_nullish


def new_regex(js: JavaScript, source: Value, flags: Value) -> Handle:
    """`new RegExp(source, flags)`, where the source may be another regex."""
    if isinstance(source, Handle):
        if is_nullish(flags):
            flags = source.parts[1]
        source = source.parts[0]
    source = "" if source is UNDEFINED else js.as_text(source)
    flags = "" if is_nullish(flags) else js.as_text(flags)
    if not isinstance(flags, str) or "y" in flags or "v" in flags:
        raise NotFollowed("has a regular expression that is not followed")
    if len(set(flags) & set("dgimsu")) < len(flags):
        js.fail("SyntaxError")
    if isinstance(source, str) and not regex.is_valid(Pattern("ecmascript", source, flags)):
        js.fail("SyntaxError")
    return Handle("regex", (source, flags))


def is_global(compiled: Handle) -> bool:
    """Whether it has the flag `g`."""
    return "g" in str(compiled.parts[-1])


def _known_pattern(compiled: Handle) -> Pattern | None:
    """None where its source is symbolic."""
    source, flags = compiled.parts
    return Pattern("ecmascript", source, str(flags)) if isinstance(source, str) else None


def _match_array(js: JavaScript, compiled: Handle, groups: Sequence[Text | None]) -> List:
    """A match as JavaScript gives it: an array of the whole and its groups."""
    match = List([UNDEFINED if group is None else group for group in groups])
    js.matched_by[match] = str(compiled.parts[0])
    return match


def first_match(js: JavaScript, compiled: Handle, subject: Text) -> Value:
    """The array of the first match, or None."""
    if pattern := _known_pattern(compiled):
        groups = text.search(js.run, pattern, subject)
        return _match_array(js, compiled, groups) if groups else None
    if subject and js.truth(js.run.derive("a test", compiled, subject, kind="boolean")):
        return js.run.derive("a match", compiled, subject, kind="list")
    return None


def all_matches(js: JavaScript, compiled: Handle, subject: Text) -> Iterator[List]:
    """The array of each match. In symbolic text, their number and their groups are symbolic."""
    pattern = _known_pattern(compiled)
    if pattern and isinstance(subject, str):
        for found in text.all_matches(js.run, pattern, subject):
            yield _match_array(js, compiled, found.groups)
        return
    first = first_match(js, compiled, subject)
    if first is None:
        return
    size = len(first.items) if isinstance(first, List) else 1
    for item in js.run.each(js.run.derive("matches", compiled, subject, kind="list", filled=True)):
        yield _match_array(js, compiled, [js.run.derive(index, item) for index in range(size)])


def regex_method(js: JavaScript, compiled: Handle, name: str, given: Arguments) -> Value:
    subject = js.as_text(given.get(0))
    match name:
        case "test":
            return _test(js, compiled, subject)
        case "exec":
            return _next_match(js, compiled, subject) if is_global(compiled) else first_match(js, compiled, subject)
        case "toString":
            return js.as_text(compiled)
    return js.fail("TypeError")


def _test(js: JavaScript, compiled: Handle, subject: Text) -> bool:
    """`regex.test(subject)`. A global regex goes on from its last match, which a witness must not ignore."""
    if is_global(compiled) and js.run.setting.concrete:
        if any(scanning is compiled for scanning, _ in js.scans):
            raise NotFollowed("uses a regular expression again, which goes on from where it last matched")
        return _next_match(js, compiled, subject) is not None
    if pattern := _known_pattern(compiled):
        return text.matches(js.run, pattern, subject)
    return first_match(js, compiled, subject) is not None


def _next_match(js: JavaScript, compiled: Handle, subject: Text) -> Value:
    """`exec` of a global regex: one more match each time, then None, and then the first again."""
    is_moved_on = any(scanning is compiled and other != subject for scanning, other in js.scans)
    if is_moved_on and isinstance(subject, str):
        raise NotFollowed("uses a regular expression again, which goes on from where it last matched")
    matches = js.scans.setdefault((compiled, subject), all_matches(js, compiled, subject))
    found = next(matches, None)
    if isinstance(subject, str):
        js.run.loops.changes += 1
    if found is None:
        del js.scans[compiled, subject]
    return found


def match(js: JavaScript, compiled: Handle, subject: Text) -> Value:
    """`subject.match(regex)`: the first match with its groups, or for a global regex the text of every match."""
    first = first_match(js, compiled, subject)
    if first is None or not is_global(compiled):
        return first
    if not isinstance(subject, str) or not isinstance(first, List):
        return js.run.derive("matches", compiled, subject, kind="list", filled=True)
    return List([found.items[0] for found in all_matches(js, compiled, subject)])


def split(js: JavaScript, compiled: Handle, subject: Text) -> Value:
    """`subject.split(regex)`"""
    pattern = _known_pattern(compiled)
    if not pattern or not isinstance(subject, str):
        return js.run.derive("split", subject, compiled, kind="list", filled=True)
    # An empty match splits too, as in `/(?=-)/`, but not at either end.
    separators = [found for found in regex.find(pattern, subject) if found.end > 0 and found.start < len(subject)]
    if any(later.end == earlier.end for earlier, later in pairwise(separators)):
        return js.run.derive("split", subject, compiled, kind="list", filled=True)
    pieces = regex.split(subject, separators)
    return objects.gathered(js.run, (UNDEFINED if piece is None else piece for piece in pieces))


def replace(js: JavaScript, compiled: Handle, subject: Text, new: Value) -> Text:
    """`subject.replace(regex, new)`, where `new` is a template or a function."""
    pattern = _known_pattern(compiled)
    if pattern and isinstance(subject, str):
        count = 0 if is_global(compiled) else 1
        return text.substitute(js.run, pattern, subject, partial(_replacement, js, compiled, subject, new), count)
    if isinstance(new, Function):  # it is called for what else it does
        for found in all_matches(js, compiled, subject):
            js.apply(new, *js.items(found))
    return js.run.derive("replace", subject, compiled, new) if subject else ""


def _replacement(js: JavaScript, compiled: Handle, subject: str, new: Value, found: regex.RegexMatch) -> Text:
    """The text that takes the place of one match."""
    if isinstance(new, Function):
        groups = _match_array(js, compiled, found.groups).items
        return js.as_text(js.apply(new, *groups, found.start, subject))
    template = js.as_text(new)
    if not isinstance(template, str):
        return template
    return filled_in(template, found)


def filled_in(template: str, found: regex.RegexMatch) -> str:
    """A replacement, with what `$&`, `$1` and `$$` stand for."""
    if re.search(r"\$[<`']", template.replace("$$", "")):
        raise NotFollowed("replaces text in a way that is not followed")
    meanings = {f"${number}": group or "" for number, group in enumerate(found.groups)}
    meanings |= {"$$": "$", "$&": meanings["$0"]}
    return re.sub(r"\$[$&1-9]", lambda mark: meanings.get(mark[0], mark[0]), template)
