"""The pieces of a line on any card, and how tightly a full card packs them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.model import limits
from bot.model.records import Party
from bot.words.outcomes import clipped_name
from cogs.messaging.text import escape


class Density(NamedTuple):
    with_dice: bool
    name_length: int
    # Each kind of spend, the odds and the naturals, and not just the total.
    with_detail: bool = True


DENSITIES = (
    Density(True, 200),
    Density(False, 50),
    Density(False, 16),
    Density(False, 12, with_detail=False),
    Density(False, 4, with_detail=False),
)
ROOMY = DENSITIES[0]


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def heading(*parts: str, source: str) -> str:
    """As `dotted`, for a card's first line. `source` is a link, which may be all that it has."""
    line = dotted(*parts)
    if not source:
        return line
    return f"{line} · from {source}" if line else f"From {source}"


def small(line: str) -> str:
    return line and f"-# {line}"


def shown_name(name: str, density: Density) -> str:
    return escape(clipped_name(name, density.name_length))


def telling_length(names: Collection[str]) -> int:
    """Short enough for a line of a phone, unless two of these names would then look alike."""
    for length in (14, 16, 24):
        if len({clipped_name(each, length) for each in names}) == len(names):
            return length
    return limits.NAME_LENGTH


def listed(parties: Sequence[Party], density: Density) -> str:
    most = len(parties) if density.with_dice else 3 if density.with_detail else 1
    shown = ", ".join(shown_name(party.name, density) for party in parties[:most])
    return f"{shown} +{len(parties) - most}" if len(parties) > most else shown
