"""All that a 3.5 or Pathfinder creature does to others, from the text that its layout has found."""

from collections.abc import Mapping
from typing import NamedTuple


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
