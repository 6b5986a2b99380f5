"""Apply a catalog's matcher rule to a tool."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from auditor.catalog.model import Catalog, MatcherRule, Tool
from auditor.matching.dialects import DIALECT_NAMES, InvalidPattern, Search, compile_search, encodable
from auditor.project import limits

_WORD = re.compile(r"[\w-]+", re.ASCII)
# A matcher that selects both of these is taken to select every tool of the server.
_UNRELATED_TOOLS = ("q", "Zj9_x-7kW")


class Match(NamedTuple):
    selected: bool | None
    detail: str
    partial: str = ""


class Matcher(NamedTuple):
    """A matcher as one rule reads it: everything, a list of names, a regex, or an error."""

    how: str
    everything: bool = False
    listed: frozenset[str] | None = None
    searches: tuple[Search, ...] = ()  # two where the anchoring is unknown
    error: str = ""
    entries: frozenset[str] = frozenset()  # these and `wildcard` are compared with aliases too, unlike the regex
    wildcard: str = ""

    def names(self, name: str) -> bool:
        """Whether one of its entries, or its wildcard, is this name."""
        return name in self.entries or bool(self.wildcard and fnmatchcase(name, self.wildcard))

    def accepts(self, name: str) -> bool | None:
        """Whether it selects this name. None where that depends on the anchoring, or takes too long to tell."""
        if self.names(name):
            return True
        if self.listed is not None:
            return name in self.listed
        if not self.searches:
            return self.everything
        answers = {search(encodable(name)) for search in self.searches}
        return answers.pop() if len(answers) == 1 else None


@lru_cache(maxsize=2048)
def read_matcher(rule: MatcherRule, text: str | None) -> Matcher:
    """The matcher as an agent with this rule reads it."""
    if rule.ignored:
        return Matcher("this version ignores matchers", everything=True)
    if text is None:
        return Matcher("with no matcher, every tool is selected", everything=True)
    text = text.strip() if rule.trim else text
    if text in rule.match_all:
        return Matcher("it selects every tool", everything=True)
    if rule.dialect == "exact":
        return Matcher("compared as one exact name", listed=frozenset({text}))
    if rule.list_characters is not None and re.fullmatch(rf"[\w{re.escape(rule.list_characters)}]+", text, re.ASCII):
        names = frozenset(name.strip() for name in re.split("[|,]", text))
        return Matcher("read as a list of exact names", listed=names - {""})
    if rule.also_compared == "entries":
        return _with_entries(rule, text)
    regex = _regex(rule, text)
    if rule.also_compared == "wildcard" and not re.search(r"[\\^$+|()\[\]{}]", text):
        return regex._replace(how="a wildcard on the name and its aliases, or a regex", error="", wildcard=text)
    return regex


def _with_entries(rule: MatcherRule, text: str) -> Matcher:
    """The entries between top-level bars are exact names or aliases. Trimmed and joined again, they are a regex too."""
    entries = [text]
    if "|" in text and not text.startswith(("^", "(")):
        entries = [entry for entry in map(str.strip, _alternatives(text)) if entry]
    if not set(entries).isdisjoint(rule.match_all):
        return Matcher("one of its entries selects every tool", everything=True)
    names = frozenset(filter(_WORD.fullmatch, entries))
    regex = _regex(rule, "|".join(entries))
    if not entries or (regex.error and names):
        return Matcher("read as a list of exact names or aliases", entries=names)
    return regex._replace(how=f"exact names or aliases, or else {regex.how}", entries=names) if names else regex


def _alternatives(text: str) -> list[str]:
    """The regex, split at each bar that is not escaped, in brackets or in parentheses."""
    alternatives, depth = [""], 0
    for token in re.findall(r"\\.|\[(?:[^\]\\]|\\.)*+\]?|.", text, re.S):
        if token == "(":
            depth += 1
        elif token == ")" and depth > 0:
            depth -= 1
        if token == "|" and depth == 0:
            alternatives.append("")
        else:
            alternatives[-1] += token
    return alternatives


def _regex(rule: MatcherRule, text: str) -> Matcher:
    language = DIALECT_NAMES[rule.dialect]
    article = "an" if rule.dialect == "re2" else "a"
    anchored = f"^(?:{text})$"
    if rule.whole_name is None:
        patterns, how = [text, anchored], "a regex whose anchoring is not documented"
    elif rule.whole_name:
        patterns, how = [anchored], f"{article} {language}, tested against the whole name"
    else:
        patterns, how = [text], f"{article} {language}, searched for anywhere in the name"
    try:
        return Matcher(how, searches=tuple(compile_search(rule.dialect, pattern) for pattern in patterns))
    except InvalidPattern as error:
        return Matcher(f"not a valid {language}, so it selects nothing", error=str(error))


def names_tried(rule: MatcherRule, matcher: Matcher, own: str, aliases: tuple[str, ...]) -> tuple[str, ...]:
    """Which of a tool's own name and its aliases the agent tries this matcher on."""
    which = rule.list_names if matcher.listed is not None else rule.regex_names
    if which == "alias" and aliases:
        return aliases[:1]
    return (own, *aliases) if which == "all" else (own,)


def match(rule: MatcherRule, text: str | None, tool: Tool) -> Match:
    return _match(rule, text, tool.seen_as, tool.aliases)


@lru_cache(maxsize=8192)  # a fleet uses the same few matchers over and over
def _match(rule: MatcherRule, text: str | None, own: str, aliases: tuple[str, ...]) -> Match:
    matcher = read_matcher(rule, text)
    if matcher.everything or matcher.error:
        return Match(matcher.everything, matcher.how)
    if named := next(filter(matcher.names, aliases), None):
        return Match(True, f"{matcher.how}; it selects {named}")
    if own.endswith("*"):
        return _match_server(matcher, text or "", own.removesuffix("*"))
    names = names_tried(rule, matcher, own, aliases)
    answers = [matcher.accepts(name) for name in names]
    if True in answers:
        return Match(True, f"{matcher.how}; it selects {names[answers.index(True)]}")
    if None in answers:
        why = "the answer depends on that" if rule.whole_name is None else "it takes too long to evaluate"
        return Match(None, f"{matcher.how}; {why}")
    return Match(False, f"{matcher.how}; it misses {' and '.join(names)}")


def _match_server(matcher: Matcher, text: str, prefix: str) -> Match:
    """A server's tool names are not known: try unrelated ones, then those that the matcher spells out."""
    unrelated = [matcher.accepts(prefix + name) for name in _UNRELATED_TOOLS]
    if all(unrelated):
        return Match(True, f"{matcher.how}; it selects every {prefix}* tool")
    if None in unrelated:
        return Match(None, f"{matcher.how}; whether it selects {prefix}* cannot be determined")
    mentions_mcp = prefix.lower().startswith("mcp") and prefix[: len("mcp")] in text
    aimed = prefix and (prefix in text or mentions_mcp)
    if aimed and any(matcher.accepts(prefix + name) for name in _spelled(text, prefix)):
        return Match(True, f"{matcher.how}; it selects some {prefix}* tools", "only some of the server's tools")
    return Match(False, f"{matcher.how}; it misses {prefix}*")


def _name_parts(text: str, prefix: str) -> list[str]:
    """The pieces of a matcher's words that may be, or be part of, the name of a server or of its tool."""
    parts = (part.strip("_-") for word in words(text) for part in word.removeprefix(prefix).split("__"))
    first_parts = list(dict.fromkeys(parts))[: limits.MATCHER_WORDS_AS_PARTS]
    return [part for part in first_parts if part]


def _spelled(text: str, prefix: str) -> list[str]:
    """The words of a matcher, bare and completed, to try as names where the real ones are not known."""
    return [name for part in _name_parts(text, prefix) for name in (part, f"{part}_x", f"x_{part}")]


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def server_pattern(catalog: Catalog) -> re.Pattern[str] | None:
    """The form of this agent's MCP tool names, where they have one."""
    template = catalog.behaviour.mcp_name or "{tool}"
    if template == "{tool}":
        return None
    server = r"[A-Za-z0-9][\w-]*" if catalog.behaviour.mcp_hyphens else r"[A-Za-z0-9]\w*"
    return re.compile(template.replace("{server}", server).replace("{tool}", ".+"))


def aims_at_a_server(catalog: Catalog, rule: MatcherRule, text: str | None) -> bool:
    """Whether a matcher can select a tool of an MCP server that the repository does not declare, as users add them."""
    form, template = server_pattern(catalog), catalog.behaviour.mcp_name
    prefix = template.partition("{")[0]  # `mcp__`, in `mcp__{server}__{tool}`
    separator = template.partition("}")[2].partition("{")[0]
    telltale = prefix[: len("mcp")] or separator
    if form is None or not text or telltale not in text:
        return False
    names = [name for word in words(text)[: limits.MATCHER_WORDS_AS_NAMES] for name in (word, f"{word}x")]
    tools = ["x", *_spelled(text, prefix)]
    for server in ("x", *_name_parts(text, prefix)):
        names += [template.replace("{server}", server).replace("{tool}", tool) for tool in tools]
    matcher = read_matcher(rule, text)
    return any(len(name) < 200 and form.fullmatch(name) and matcher.accepts(name) for name in names)
