"""A 3.5 or Pathfinder creature's defences: those that it lists, and those of its type."""

from collections.abc import Mapping

from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.d20.defences import described, listed, traits
from bot.readers.sheets.statblocks.d20.defences.tally import DefenceTally


def read(
    found: Gathering,
    printed: str,
    kind: str,
    *,
    is_pathfinder: bool,
    abilities: Mapping[str, str] | None = None,
) -> None:
    """`printed` is a row of special qualities, or `DR 5/magic; Immune fire, poison; SR 12`.

    `kind` is as in "Large undead (incorporeal)", and `abilities` are paragraphs by their headings.
    """
    tally = DefenceTally(found)
    others = listed.read(tally, printed)
    undescribed = described.read(tally, others, abilities or {})
    traits.add(tally, kind, others, undescribed, is_pathfinder=is_pathfinder)
    tally.hand_over()
