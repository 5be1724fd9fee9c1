"""What a Discord client shows: its rules tried in order at each character, with no shortcuts."""

import re

_RULES = [
    (name, re.compile(pattern, re.ASCII))
    for name, pattern in (
        ("code", r"```(?:[a-z0-9_+\-.#]+?\n)?\n*([^\n][\s\S]*?)\n*```"),
        ("quote", r"( *>>> +[\s\S]*| *>(?!>>) +[^\n]*(?:\n *>(?!>>) +[^\n]*)*\n?)"),
        ("quote", r"( *(?:[-*]|-#|#{1,3}|[0-9]+\.) +> [^\n]*\n?)"),
        ("escape", r"\\([^0-9A-Za-z\s])"),
        ("italic", r"_((?:__|\\[\s\S]|[^\\_])+?)_\b"),
        ("italic", r"\*(?=\S)((?:\*\*|\\[\s\S]|\s+(?:\\[\s\S]|[^\s*\\]|\*\*)|[^\s*\\])+?)\*(?!\*)"),
        ("bold", r"\*\*((?:\\[\s\S]|[^\\])+?)\*\*(?!\*)"),
        ("underline", r"__((?:\\[\s\S]|[^\\])+?)__(?!_)"),
        ("strike", r"~~([\s\S]+?)~~(?!_)"),
        ("code", r"(?=(`+))(?P<ticks>`+)(?:[\s\S]*?[^`])(?P=ticks)(?!`)"),
        ("spoiler", r"\|\|([\s\S]+?)\|\|"),
    )
]


def drawn(source, styles=frozenset(), at_line_start=True):
    """Each character that is shown, with the names of its styles."""
    shown = []
    while source:
        may_quote = at_line_start and "quote" not in styles
        tried = (
            (name, rule.match(source)) for name, rule in _RULES if name != "quote" or may_quote
        )
        matches = [(name, found) for name, found in tried if found]
        if not matches:
            shown.append((source[0], styles))
            at_line_start, source = source[0] == "\n", source[1:]
            continue
        name, found = max(matches, key=lambda m: m[1].end()) if source[0] in "*_" else matches[0]
        if name == "escape":
            shown.append((found[1], styles))
        elif name == "code":
            shown += [(each, styles | {name}) for each in found[0]]
        else:
            shown += drawn(found[1], styles | {name}, at_line_start)
        at_line_start, source = found[0].endswith("\n"), source[found.end() :]
    return shown


def in_the_clear(source):
    return "".join(each for each, styles in drawn(source) if "spoiler" not in styles)


def under_spoilers(source):
    return "".join(each for each, styles in drawn(source) if "spoiler" in styles)
