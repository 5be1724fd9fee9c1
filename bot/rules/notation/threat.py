"""Keeps a stat block's threat range and multiplier, `/19-20/x3`, out of the arithmetic."""

import re

from bot.rules.notation.source import QUOTED, Source

_MULTIPLIER = r"[x*][ ]*[2-6] (?![\dd])"
_THREAT = re.compile(
    rf"""
    (?P<slashed>
        /[ ]* 1\d [ ]*-[ ]* 20 (?![\dd]) (?: [ /,]* {_MULTIPLIER} )?
        | /[ ]* (?: 20 [ ]*/?[ ]* )? {_MULTIPLIER}
        | (?<=[-+]\d) /20 (?![\dd])
    )
    | (?<=[\w%)\]]) (?: [ ,:]+ \(? | \( )
      (?P<apart> 1\d-20 (?![\dd]) (?: [ /,]* {_MULTIPLIER} )? | 20 [ ]*/[ ]* {_MULTIPLIER} )
    """,
    re.VERBOSE,
)


def quote_threat_ranges(source: Source) -> None:
    if "/" in source.plain or "-20" in source.plain:
        for threat in _THREAT.finditer(source.plain):
            source.cover(*threat.span("slashed" if threat["slashed"] else "apart"), QUOTED)
