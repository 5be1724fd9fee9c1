"""All that a 3.5 or Pathfinder creature does to others, from the text that its layout has found."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.d20.attacks import add_attacks, read_attack_rows, read_attacks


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


def read(found: Gathering, offence: Offence) -> None:
    attacks = [each for line in offence.melee for each in read_attacks(found, line)]
    attacks += [each for line in offence.ranged for each in read_attacks(found, line, True)]
    rows = (offence.attack, offence.full_attack, offence.damage)
    add_attacks(found, attacks or read_attack_rows(found, *rows))
