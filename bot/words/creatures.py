"""Creatures in a few words: several of a kind, and their health."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.model import keys, limits
from bot.model.house_rules import HouseRules
from bot.model.ledger import HpChange
from bot.model.records import Party
from bot.model.spoilers import sealed
from bot.rules import hit_points
from bot.rules.hit_points import Vitals, Wounds
from bot.rules.monsters import split_number
from bot.words import amounts
from bot.words.outcomes import clipped_name, number

_KINDS_NAMED = 8
_CHARACTERS_NAMED = 6
_NAME_IN_A_BLOCK = 24


def kind_name(party: Party) -> str:
    """Such as "Goblin" for Goblin 2."""
    return split_number(party.name)[0] if keys.is_label(party.key) else party.name


def together(parties: Sequence[Party]) -> str:
    """A block's characters by name, or a kind as "Goblin ×6", since not every name has a plural."""
    if len(parties) == 1:
        return parties[0].name
    if not keys.is_character(parties[0].key):
        return f"{kind_name(parties[0])} ×{len(parties)}"
    names = [clipped_name(each.name, _NAME_IN_A_BLOCK) for each in parties]
    if len(names) > _CHARACTERS_NAMED:
        names[_CHARACTERS_NAMED - 1 :] = [f"{len(names) - _CHARACTERS_NAMED + 1} others"]
    return f"{', '.join(names[:-1])} and {names[-1]}"


def turn_of(parties: Sequence[Party]) -> str:
    name = together(parties)
    return f"{name}'s turn" if len(parties) == 1 else f"the turn of {name}"


def ranges(numbers: Iterable[int]) -> str:
    """Such as "1–5, 9"."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    spans = ([each for _, each in run] for _, run in runs)
    return ", ".join(f"{s[0]}–{s[-1]}" if len(s) > 2 else ", ".join(map(str, s)) for s in spans)


def in_ranges(
    parties: Sequence[Party], length: int = limits.NAME_LENGTH, most: int = _KINDS_NAMED
) -> str:
    """Such as "Ana, Goblin 1–3, 5"."""
    numbers: dict[str, list[int]] = {}
    for party in parties:
        kind = kind_name(party)
        numbers.setdefault(kind, []).extend(
            [split_number(party.name)[1] or 0] * (kind != party.name)
        )
    kinds = [
        f"{sealed(clipped_name(kind, length))} {ranges(own)}".strip()
        for kind, own in numbers.items()
    ]
    more = len(kinds) - most
    return ", ".join(kinds[:most]) + f" and {more} more" * (more > 0)


def health(key: str, state: Vitals, rules: HouseRules, *, for_gm: bool = False) -> str:
    """Such as "24/30", "−2/30, down" or "badly hurt": as much as the reader may know, if any."""
    shown = "numbers" if for_gm else hit_points.health_shown(key, rules)
    if shown == "numbers":
        temp = f" +{state.temp} temp" * bool(state.temp)
        return f"{number(state.hp)}/{state.maximum}{temp}" + ", down" * state.is_down
    return hit_points.condition(state) if shown == "words" or state.is_down else ""


def death_saves(wounds: Wounds) -> str:
    """Such as "death saves: 1 made, 2 failed". It is blank before the first."""
    if wounds.is_stable:
        return "stable"
    counts = ((wounds.successes, "made"), (wounds.failures, "failed"))
    tally = ", ".join(f"{count} {word}" for count, word in counts if count)
    return tally and f"death saves: {tally}"


def show_hp_changes(changes: Iterable[HpChange]) -> str:
    return ", ".join(
        f"{each.who.name} {amounts.signed(change)} {what}"
        + ("" if left is None else f" (to {number(left)})")
        for each in changes
        for change, what, left in (
            (each.change, "hp", each.left),
            (each.temp_change, "temporary hp", each.temp_left),
        )
        if change
    )
