"""All that a 3.5 or Pathfinder creature does to others, from the text that its layout has found."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.d20.actions import add_action
from bot.readers.sheets.statblocks.d20.attacks import (
    AttackList,
    ListedAttack,
    read_attack_rows,
    read_lines,
    with_thrown_apart,
)
from bot.readers.sheets.statblocks.d20.own_numbers import Sharer, with_own_numbers
from bot.readers.sheets.statblocks.d20.qualities import Blows, powers, read_blows
from bot.readers.sheets.statblocks.d20.riders import Riders
from bot.readers.sheets.statblocks.d20.routines import add_routines
from bot.readers.sheets.statblocks.d20.specials import Special, specials

_SPELLS = re.compile(
    r"(?:^|[,;] )(?:spells|spell-like abilit(?:y|ies)|psionics|psi-like abilities)\b", re.IGNORECASE
)


class Offence(NamedTuple):
    """Each text is unwrapped, and blank where the block has none."""

    is_pathfinder: bool
    # Pathfinder's lines, without their labels.
    melee: tuple[str, ...] = ()
    ranged: tuple[str, ...] = ()
    # 3.5's rows. Only the third edition's first books have one for damage.
    attack: str = ""
    full_attack: str = ""
    damage: str = ""
    special_attacks: str = ""
    aura: str = ""
    # The paragraphs that describe its abilities, by their headings, such as "Poison (Ex)".
    abilities: Mapping[str, str] = {}
    # Its name, and those of any others that share those paragraphs, as a table's columns do.
    name: str = ""
    others: tuple[str, ...] = ()
    # Its size, type and subtypes, as in "Large outsider (chaotic, demon, evil)".
    kind: str = ""
    # Any text that holds its damage reduction, such as 3.5's row of special qualities.
    qualities: str = ""
    # As in "Str 15, Dex 8". They tell whose DC it is that a shared paragraph gives.
    scores: str = ""
    # The headings of the paragraphs that are about it alone.
    own: frozenset[str] = frozenset()
    # What is said of it under no heading, such as that its horn is a magic weapon.
    prose: str = ""
    # It has a list of spells or spell-like abilities, apart from all of these.
    has_spells: bool = False


def read(found: Gathering, offence: Offence, listed: AttackList | None = None) -> None:
    """After its level, which tells whose a shared DC is. A form gives its attacks as `listed`."""
    attacks, places, full = listed or _attacks(found, offence)
    prose = "\n".join((offence.prose, *offence.abilities.values()))
    qualities = f"{offence.qualities}; {offence.special_attacks}"
    blows = read_blows(offence.kind, qualities, prose, is_pathfinder=offence.is_pathfinder)
    riders = Riders(found, _specials(found, offence), attacks)
    names = [_add_attack(found, each, riders, blows) for each in with_thrown_apart(attacks)]
    add_routines(found, full, {x: (names[n], len(attacks[n].bonuses)) for x, n in places.items()})
    for special in riders.unclaimed:
        add_action(found, special, attacks, blows)
    if offence.has_spells or _SPELLS.search(qualities):
        found.by_hand("spells")


def _attacks(found: Gathering, offence: Offence) -> AttackList:
    attacks = read_lines(found, offence.melee, is_ranged=False)
    attacks += read_lines(found, offence.ranged, is_ranged=True)
    if not attacks:
        return read_attack_rows(found, offence.attack, offence.full_attack, offence.damage)
    return AttackList(attacks, {each: n for n, each in enumerate(attacks)}, attacks)


def _specials(found: Gathering, offence: Offence) -> list[Special]:
    listed = specials(offence.special_attacks, offence.aura, offence.abilities)
    # A shapechanger's columns are one creature.
    if all(re.search(r"\bform\b", each, re.IGNORECASE) for each in offence.others):
        return listed
    sharer = Sharer(offence.name, found.level, offence.scores, offence.abilities)
    return [x if x.name in offence.own else with_own_numbers(x, sharer) for x in listed]


def _add_attack(found: Gathering, attack: ListedAttack, riders: Riders, blows: Blows) -> str:
    if not attack.is_read:
        return ""
    attack, outcome = riders.on(attack)
    name, bonuses, hit, is_touch = attack.name, attack.bonuses, attack.hit, attack.is_touch
    for power in powers(name, hit.damage):
        found.by_hand(power)
    damage = hit.damage if is_touch else blows.of(name, hit.damage)
    kept = found.attack(
        name, bonuses, damage, hit.critical, hit.effect, is_touch=is_touch, outcome=outcome
    )
    if riders.is_untyped(attack, outcome):
        found.untyped(kept)
    return kept
