"""A hidden NPC's name inside another name, or in words that were stored before they are shown."""

import pytest

from tests.support.cards import labels
from tests.support.posting import click_narrate, click_roll, proxy, write

NAME = "Lord Vexmoor"


async def hide(table, name=NAME):
    await table.do(table.gm, "npc add", name=name, level=16, alignment="LE", hidden=True)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("battle start", {"combatants": "2 Vexmoor Guard"}),
        ("roll", {"dice": "1d20", "npc": "Vexmoor Guard"}),
        ("check", {"what": "Will of", "who": "Imp"}),
        ("npc add", {"name": "Vexmoor's Butler", "level": 2, "alignment": "N"}),
        ("character edit", {"character": "Ana", "name": "Ana Vexmoor"}),
        ("fate award", {"to": "Ana", "reason": "Stole Vexmoors ring"}),
        ("fate award", {"to": "Ana", "reason": "#LordVexmoor"}),
        ("fate award", {"to": "Ana", "reason": "魔王の毒"}),
    ],
)
async def test_it_is_asked_about(table, command, options):
    await hide(table)
    await hide(table, "魔王")
    await table.do(table.gm, "monster add", name="Vexmoor Guard", max_hp=5)
    await table.do(table.gm, "monster add", name="Imp")
    await table.do(table.gm, "sheet add", who="Imp", name="Will of Vexmoor", dice="+3", kind="save")
    await table.asked(table.run(table.gm, command, **options), "is hidden")


async def test_revealing_a_roll_asks_if_its_words_would_undo_the_mask(table):
    await hide(table)
    card = await table.do(table.gm, "roll", dice="d20 # Vexmoor's glare", npc=NAME)
    await table.asked(table.run(table.gm, "gm reveal"), NAME)
    await table.asked(table.gm.click(card.response, label="Reveal"), NAME)


async def test_a_post_taken_as_narration_is_asked_about(table):
    await hide(table)
    await table.do(table.ana, "story", dice=1, faces=[1])
    post = await write(table, table.gm, "Vexmoor laughs.")
    await table.asked(click_narrate(table, table.gm, post), NAME)


async def test_one_question_names_everyone_who_would_be_shown(table):
    await hide(table)
    await hide(table, "Ilsabet")
    award = table.run(table.gm, "fate award", to="Ana", reason="Ilsabet and Vexmoor")
    await table.asked(award, NAME, "Ilsabet")


async def test_the_same_weapon_is_not_asked_about_at_every_swing(table):
    await hide(table)
    await table.do(table.gm, "monster add", name="Imp")
    await table.do(table.gm, "sheet add", who="Imp", name="Fang of Vexmoor", dice="+3")
    question = await table.asked(table.run(table.gm, "roll", dice="fang", npc="Imp"), NAME)
    await table.reply(table.gm, question, "Show the name")
    await table.do(table.gm, "roll", dice="fang", npc="Imp")


async def test_a_kind_a_title_an_epithet_and_a_players_words_are_not_asked_about(table):
    for name in ("Goblin King", "Vex the Cruel", "Red Assassin 1", "Red Assassin 2"):
        await hide(table, name)
    await table.do(table.gm, "monster add", name="Goblin", max_hp=5)
    await table.do(table.gm, "battle start", combatants="3 Goblin")
    await table.do(table.gm, "fate award", to="Ana", reason="A cruel jest at the king's red nose")
    await table.do(table.gm, "npc edit", npc="Red Assassin 1", hidden=False)
    guess = await table.do(table.ana, "roll", dice="d20 # is it Vex?")
    await table.press(table.gm, guess, "Fumble")


async def test_a_proxy_under_part_of_its_name_is_not_taken_for_a_new_creature(table):
    await hide(table)
    post = await proxy(table, "Vexmoor", "[[1d20]]")
    question = await table.asked(click_roll(table, table.gm, post))
    question = await table.reply(table.gm, question, "An NPC of mine")
    assert labels(question) == [f"{NAME} (hidden)", "New: Vexmoor", "Cancel"]
