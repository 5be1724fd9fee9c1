"""Finding creatures in the caller's bestiary by what they type."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from bot.model import limits
from bot.model.bestiary import BestiaryName, Keeper
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.readers.creature_names import singulars
from bot.store import bestiaries

_LIKENESS = 80
_SLIPS_OFFERED = 3


def keeper_of(turn: Turn) -> Keeper:
    return Keeper(turn.server.id, turn.member_id)


async def by_words(turn: Turn, names: Iterable[str]) -> dict[str, list[BestiaryName]]:
    """Those with one of these whole names, of which a bestiary may have one for each game."""
    found: dict[str, list[BestiaryName]] = {}
    if wanted := {spell(each).words for each in names}:
        for each in await bestiaries.called(turn.store, keeper_of(turn), wanted):
            found.setdefault(each.words, []).append(each)
    return found


async def by_part(turn: Turn, text: str, most: int) -> list[BestiaryName]:
    """Its words may be in any order, as "small air elemental" is for "Air Elemental, Small"."""
    words = spell(text[: limits.LOOKUP_LENGTH]).words
    return await bestiaries.with_words(turn.store, keeper_of(turn), words, most)


async def resembled(turn: Turn, text: str, most: int) -> list[BestiaryName]:
    """By part of a name, or else by a slip for one."""
    for name in singulars(text):
        if found := await by_part(turn, name, most):
            return found
    listed = await bestiaries.listed(turn.store, keeper_of(turn))
    near = process.extract(
        spell(text).words,
        [each.words for each in listed],
        scorer=fuzz.ratio,
        limit=_SLIPS_OFFERED,
        score_cutoff=_LIKENESS,
    )
    return [listed[at] for _, _, at in near]
