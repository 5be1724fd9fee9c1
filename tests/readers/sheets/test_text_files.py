"""What may have happened to a text on its way: a cut, or accents parted from their letters."""

import unicodedata

import pytest

from bot.model.errors import Refusal
from bot.readers.sheets import formats
from tests.support.sheet_portfolios import BLOCK, old_portfolio
from tests.support.sheet_stat_blocks import FIFTH_2014, FIFTH_2024, SRD35, pathfinder


def cut(text, after):
    return formats.read(text[: text.rindex(after) + len(after)].encode())


def rolls(creature):
    return {each.name: each.dice for each in creature.sheet.rolls}


def test_hit_points_that_were_cut_are_not_believed():
    with pytest.raises(Refusal, match="stops at “hp 8”, in the middle of a stat block"):
        cut(pathfinder(hp=85), "hp 8")


def test_only_the_last_creature_loses_its_last_number():
    first, last = cut(pathfinder() + pathfinder("Odo").replace("Will +2", "Will +32"), "Will +3")
    assert [first] == formats.read(pathfinder().encode())
    assert rolls(last) == {"Fortitude": "1d20+6", "Reflex": "1d20+4", "Perception": "1d20+1"}
    assert last.unread[0].words == "The text stops at “Will +3”, so that number was left out"


def test_a_whole_block_may_end_in_a_number():
    assert cut(pathfinder(), "Stealth +8") == formats.read(pathfinder().encode())


def test_a_last_number_that_may_be_the_tens_of_another_is_kept_and_named():
    (isolde,) = cut(pathfinder(), "Acrobatics +1")
    assert rolls(isolde)["Acrobatics"] == "1d20+1"
    assert "ends at “Acrobatics +1”" in isolde.unread[0].words


@pytest.mark.parametrize("block", [SRD35, pathfinder(hp=85), FIFTH_2014, FIFTH_2024], ids=len)
def test_no_cut_inside_a_number_changes_it_in_silence(block):
    (whole,) = formats.read(block.encode())
    for at in (n for n in range(1, len(block)) if block[n - 1 : n + 1].isdigit()):
        try:
            (short,) = formats.read(block[:at].encode())
        except Refusal:
            continue
        if not any("The text ends at" in gap.words for gap in short.unread):
            for number in ("ac", "max_hp", "touch", "flat_footed", "cmd"):
                assert getattr(short.sheet, number) in (None, getattr(whole.sheet, number))
            checks = {each for each in short.sheet.rolls if each.kind == "check"}
            assert checks <= set(whole.sheet.rolls), block[:at]


@pytest.mark.parametrize(
    ("block", "name"),
    [
        (pathfinder(melee="épée dorée +9 (1d6+3)"), "Épée dorée"),
        (SRD35.replace("Eel spear", "Épée dorée"), "Épée dorée"),
        (FIFTH_2014.replace("Barbed Tail", "Épée Dorée"), "Épée Dorée"),
    ],
    ids=len,
)
def test_accents_that_are_parted_from_their_letters_are_joined(block, name):
    (creature,) = formats.read(unicodedata.normalize("NFD", block).encode())
    assert name in rolls(creature)


def test_an_early_portfolio_gives_its_familiars_too():
    fox = f"<minion><statblock>{BLOCK.replace('Odo Brandt', 'Fox')}</statblock></minion>"
    held = f"<container><pick>{fox}</pick></container></hero>".encode("cp1252")
    found = formats.read(old_portfolio(BLOCK).replace(b"</hero>", held))
    assert [each.name for each in found] == ["Odo Brandt", "Fox"]


def test_colour_codes_are_dropped():
    coloured = "".join(f"\x1b[1;32m{line}\x1b[0m\n" for line in pathfinder().splitlines())
    assert formats.read(coloured.encode()) == formats.read(pathfinder().encode())
