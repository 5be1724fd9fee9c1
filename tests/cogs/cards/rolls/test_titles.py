"""A card's title and buttons read well at their edges."""

from tests.support.cards import labels, text, title
from tests.support.fights import fight


async def test_a_label_that_begins_with_for_gets_no_second_one(table):
    card = await table.do(table.ana, "roll", dice="1d20", label="for glory", faces=[2])
    assert title(card) == "Ana rolls 2 for glory" and text(card).count("glory") == 1


async def test_a_volley_at_some_with_no_ac_counts_those_left_to_judge(table):
    await fight(table, "4 Goblin")
    faces = [2] * 6
    card = await table.do(
        table.gm, "roll", dice="scimitar", npc="Goblin", on="Ana, Cy", faces=faces
    )
    assert title(card) == "Goblin ×4 attack: 2 misses, 2 to judge"


async def test_a_change_of_no_hit_points_is_not_called_healing(table):
    await fight(table)
    note = await table.do(table.ana, "hp", change="-1d4-5", faces=[1])
    assert title(note) == "No change for Ana"


async def test_the_odds_with_every_die_are_given_only_if_they_are_better(table):
    await table.do(table.ana, "fate spend")
    sure = await table.do(table.ana, "roll", dice="1d20", target=11, faces=[10])
    assert "100% to succeed with one fate die" in text(sure) and "both" not in text(sure)
    unsure = await table.do(table.ana, "roll", dice="1d20", target=21, faces=[10])
    assert "50% to succeed with one fate die, 89% with both" in text(unsure)


async def test_fumble_goes_once_the_gm_has_used_their_one(table):
    card = await table.do(table.ana, "roll", dice="1d20")
    await table.press(table.gm, card, "Fumble")
    assert "Fumble" not in labels(card)
    await table.do(table.gm, "table settings", fumble_limit="any")
    assert "Fumble" in labels(card)


async def test_a_number_that_is_aimed_at_someone_reads_as_any_other(table):
    await fight(table)
    card = await table.do(table.ana, "roll", dice="2d6 damage", on="Grukk", faces=[3, 4])
    await table.press(table.ana, card, "Add fate die", faces=[5])
    assert title(card) == "Ana rolls 12 damage"
    assert "on Grukk\n2d6 (3, 4) = 7\n+5 (d20) fate die\nLeaves Grukk" in text(card)


async def test_a_bare_roll_to_hit_has_its_total_in_the_title(table):
    await table.do(table.gm, "table settings", system="5e")
    card = await table.do(table.ana, "roll", dice="1d20+5 to hit", faces=[20])
    assert title(card) == "Ana rolls 25 to hit: hit (natural 20)"


async def test_an_attack_says_why_it_closed(table):
    await fight(table)
    card = await table.do(table.ana, "roll", dice="longsword", on="Grukk", faces=[12, 3])
    await table.do(table.gm, "gm close")
    assert "Closed: the GM closed it" in text(card)
