"""However a block was wrapped or cut, it gives its own numbers or names a gap."""

import textwrap

import pytest

from bot.readers.sheets import statblocks
from tests.support.sheet_readings import gaps
from tests.support.sheet_stat_blocks import FIFTH_2024, SRD35, pathfinder

ASIDE = "Bluff +2 (+4 vs. Those who have seen her lose at cards in Two Ports), Heal +10, Ride +7"
TERSE = """Tam Rook
Neutral Medium Goblin Rogue 3; Sorcerer 6;
Init 4; Senses  Darkvision;  Perception: +5
Defense
AC 17, touch 15, flat-footed 13
hp 45
Fort 4, Ref 9, Will 6
Offense
Melee Dagger +7 (1d3+1 19-20),
Statistics
Str 12, Dex 18, Con 12, Int 10, Wis 10, Cha 16
Skills Stealth +16;
"""


def wrapped(block, width):
    lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in block.splitlines())
    return "\n".join(lines)


def numbers(text):
    return [(each.level, each.alignment, each.sheet) for each in statblocks.read(text)]


@pytest.mark.parametrize("block", [pathfinder(skills=ASIDE), TERSE, SRD35], ids=range(3))
def test_a_block_reads_the_same_at_any_width(block):
    clean = numbers(block)
    assert [width for width in range(25, 90) if numbers(wrapped(block, width)) != clean] == []


def test_a_label_in_the_middle_of_a_line_still_starts_its_list():
    block = pathfinder().replace("30 ft.\nMelee", "30 ft.,\nclimb 20 ft. Melee")
    assert numbers(block.replace("CMD 20\nSkills", "\nCMD 20 Skills")) == numbers(pathfinder())


def test_a_table_that_was_run_together_is_still_one_creature():
    joined = " ".join(SRD35.split())
    for text in (joined, *(wrapped(joined, width) for width in range(25, 90))):
        assert len(statblocks.read(text)) == 1


@pytest.mark.parametrize("cut", ["rapier +9 (1", "rapier +9 (1d6+3 plus 1", "rapier +9 (1d1 0+3)"])
def test_damage_that_was_cut_is_a_named_gap(cut):
    (creature,) = statblocks.read(pathfinder(melee=cut).partition("STATISTICS")[0])
    assert creature.sheet.rolls[0].damage == "" and "Rapier: its damage" in gaps(creature)


def test_a_second_ac_is_named():
    for block in (pathfinder().replace("AC 18", "AC 18/20"), SRD35.replace("\t16 (", "\t18/20 (")):
        (creature,) = statblocks.read(block)
        assert gaps(creature) == ("AC: only 18 was read, and the block gives another",)


def test_blocks_of_two_games_are_both_read():
    assert numbers(FIFTH_2024 + TERSE) == numbers(FIFTH_2024) + numbers(TERSE)
