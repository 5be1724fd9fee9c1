"""Takes off what other dice bots need around a roll: `!r 1d20+5`, `[[1d20+5]]`."""

import re

from bot.rules.notation.source import Source

_INLINE = re.compile(r"\[\[.*?\]\](?!\])")
_OPERATOR = re.compile(r"[-+*/]|x\W*\d")
_COMMAND = re.compile(
    r"""[ ]* (?:
        [!/.$?] (?:roll|r) (?: [ ]+dice: | (?![^\W\d]) | (?=d\d) )
        | (?:roll|r) [ ]+ (?=[-+(\d]|d[\d%])
        | (?P<secret> / (?:gm|blind|self|private|[gbsp]) r(?:oll)? \b | /w[ ]+gm\b )
    )""",
    re.VERBOSE,
)
_PRIVATE_FLAG = re.compile(r" *p +(?=[-+(\d]|d[\d%])")


def unwrap(source: Source) -> None:
    if "[[" in source.plain:
        _open_inline_roll(source)
    command = _COMMAND.match(source.plain)
    if command:
        source.cover(*command.span())
    if (command and command["secret"]) or _PRIVATE_FLAG.match(source.plain):
        raise source.refusal(
            0,
            "this asks for a private roll. Use the secret option and type only the dice, "
            "as in 1d20+5.",
        )


def _open_inline_roll(source: Source) -> None:
    inline = _INLINE.search(source.plain.partition("#")[0]) or _INLINE.match(source.plain)
    if not inline:
        return
    start, end = inline.span()
    before, after = source.plain[:start].rstrip(), source.plain[end:].lstrip()
    source.cover(start, start + 2)
    source.cover(end - 2, end)
    if _OPERATOR.match(before[-1:]) or _OPERATOR.match(after):
        # In [[1d6+1]]*2 they also group.
        source.cover(start, start + 1, "(")
        source.cover(end - 1, end, ")")
