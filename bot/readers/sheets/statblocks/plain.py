"""A paste or a text file as plain lines, whatever it was copied from."""

import html
import re

from bot.readers.sheets import fields

_ATTRIBUTES = r"(?:\s[^<>]{0,500})?/?>"
# Pictures, then links, in Markdown and in Obsidian.
_LINKS = (
    (r"!\[\[[^][\n]{0,200}\]\]|!\[[^][\n]{0,200}\]\([^()\n]{0,500}\)(?: ?\{[^{}\n]*\})?", ""),
    (r"\[\[(?:[^][|\n]{0,200}\|)?([^][|\n]{0,200})\]\]", r"\1"),
    (r"\[([^][\n]{0,200})\]\((?:[^()\n]|\([^()\n]{0,50}\)){0,500}\)", r"\1"),
)
# In order. Each is a pattern over the whole text, and what takes its place.
_MARKUP = tuple(
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        # The SRD 5.1 PDF has these for each space and each hyphen.
        (r"\t(?:\r\n?|\n)? ?\xa0|\t\r  ?", " "),
        ("-\xad[‐-]?", "-"),
        ("\xad(?=[\r\n])", "-"),
        ("[\xad\u200b-\u200d\u2060]", ""),
        ("\r\n?|[\v\f\x85\u2028\u2029]", "\n"),
        # Not html.parser, which takes quadratic time over tags that never close.
        (r"<!--[^<>]{0,500}-->", ""),
        (r"</t[dh]> *<t[dh]" + _ATTRIBUTES, "\t"),
        (r"</(?:p|div|li|tr|h[1-6])>", "\n"),
        (r"</?(?!br\b)[a-z][a-z0-9-]{0,20}" + _ATTRIBUTES, ""),
        *_LINKS,
        # A forum's BBCode.
        (r"\[/?(?i:[biu]|size|colou?r|font|url|spoiler|quote|center|hr)(?:=[^][\n]{0,200})?\]", ""),
        # Obsidian's callouts and dice buttons.
        (r"\[![a-zA-Z|-]{1,30}\][-+]?", ""),
        (r"`dice:[^`\n]{0,100}\|text\(([^`()\n]{0,30})\)[^`\n]{0,50}`", r"\1"),
        (r"`dice: ?([^`|\n]{0,100})(?:\|[^`\n]{0,100})?`", r"\1"),
        # A code fence and its language. Discord lets the text start on the fence's own line.
        (r"(?:```|~~~)[a-z][a-z0-9-]{0,30} *$|~~~", ""),
        # The Homebrewery's frames, breaks and labels.
        (r"\{\{[\w,:#%-]{0,100}|\}\}|\\(?:page|column)(?:break)?(?:Num)?\b", ""),
        ("::", " "),
    )
)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#[0-9]{1,6}|#[xX][0-9a-fA-F]{1,5});")
# A hyphen is no bullet where a line wrapped inside "(1d4 - 1)".
_MARGIN = re.compile(r"[ >]*(?:#+ ?(?![0-9])|#+ |-# |[*•] |\+ (?=\*)|- (?![0-9]+(?:\)|$)))?")
_MARKS = re.compile(r"[*_`\\]+")
# A dash alone is a table's cell.
_RULE = re.compile(r"(?!-$)(?:[-=:|~ \t]*|\+[-=][-=+:]*\+)")


def plain_lines(text: str) -> list[str]:
    """No Markdown, HTML, rules or blank lines, and hyphens for dashes. Tabs part table cells."""
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    lines = (_plain(part) for line in text.split("\n") if line for part in _broken(line))
    return [line for line in lines if not _RULE.fullmatch(line)]


def without_links(text: str) -> str:
    for pattern, replacement in _LINKS:
        text = re.sub(pattern, replacement, text)
    return text


def _broken(line: str) -> list[str]:
    """A break inside a table's cell does not end the row."""
    if "<" not in line:
        return [line]
    return [_BREAK.sub(" ", line)] if "|" in line or "\t" in line else _BREAK.split(line)


def _plain(line: str) -> str:
    if margin := _MARGIN.match(line):
        line = line[margin.end() :]
    line = _MARKS.sub("", line).strip(" ")
    if line.startswith("|"):
        line = line.removeprefix("|").removesuffix("|").replace("|", "\t")
    if "&" in line:
        line = _ENTITY.sub(lambda found: html.unescape(found[0]), line)
    return "\t".join(map(fields.plain, line.split("\t"))).rstrip("\t")
