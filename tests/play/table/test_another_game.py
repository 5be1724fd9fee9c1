"""`system:other` (D1): a total against a target decides, and the bot says no d20 word."""

import pytest

from bot.words.vocabulary import reworded
from tests.support import bestiaries
from tests.support.cards import came_to, labels, text
from tests.support.first_board import (
    D20_WORDS,
    fields_of,
    read_all_help,
    read_all_settings,
    saying,
    shown,
)
from tests.support.menus import offered
from tests.support.sheet_imports import preview
from tests.support.sheet_stat_blocks import FIFTH_2024


@pytest.fixture
async def other(table):
    await table.do(table.gm, "table settings", system="other")
    return table


@pytest.mark.parametrize("label", ["", "attack", "Will save", "longsword", "death save"])
@pytest.mark.parametrize(("face", "target", "outcome"), [(1, 5, "success"), (20, 30, "failure")])
async def test_no_face_decides_a_roll(other, label, face, target, outcome):
    card = await other.do(other.ana, "roll", dice=f"1d20+5 {label}", target=target, faces=[face])
    assert (await other.last_roll())["outcome"] == outcome
    assert "natural" not in text(card) and other.dice.rolled == [20]


async def test_a_weapons_range_makes_no_critical_and_the_word_is_asked_about(other):
    await other.do(other.ana, "sheet add", name="Rapier", dice="1d20+5", damage="1d6/18-20/x3")
    card = await other.do(other.ana, "roll", dice="rapier", target=10, faces=[20, 4])
    assert other.dice.rolled == [20, 6] and "crit" not in text(card)
    asked = await other.asked(other.run(other.ana, "roll", dice="rapier crit"), "no such rule")
    await other.reply(other.ana, asked, "Roll it anyway", faces=[20, 4])
    assert other.dice.rolled == [20, 6, 20, 6]


async def test_each_roll_keeps_the_outcome_of_the_game_that_it_was_made_in(table):
    before = await table.do(table.ana, "roll", dice="1d20+9", target=5, faces=[1])
    await table.do(table.gm, "table settings", system="other")
    during = await table.do(table.bo, "roll", dice="1d20+9", target=5, faces=[1])
    await table.do(table.gm, "table settings", system="3.5")
    await table.restart()
    assert [each["outcome"] for each in (await table.export())["rolls"]] == ["failure", "success"]
    assert "natural 1" in text(before) and "natural" not in text(during)


async def test_any_dice_with_a_target_roll_to_hit(other):
    await other.do(other.gm, "roll", dice="2d6+1 vs 8", npc="Drone", on="Ana", faces=[3, 4])
    roll = await other.last_roll()
    assert (roll["kind"], roll["outcome"]) == ("attack", "success")


async def test_aimed_dice_are_never_guessed_to_be_damage(other):
    await other.do(other.bo, "sheet edit", ac=8, max_hp=10)
    aimed = {"npc": "Drone", "on": "Bo"}
    await other.asked(other.run(other.gm, "roll", dice="2d6", **aimed), "add the word attack")
    card = await other.do(other.gm, "roll", dice="2d6 attack", faces=[3, 4], **aimed)
    assert "miss" in text(card) and "10/10" in text(other.board)
    await other.do(other.ana, "sheet add", name="Laser", dice="2d6+1", damage="1d8")
    await other.do(other.ana, "roll", dice="laser +1", on="Bo", faces=[3, 3, 3])
    assert "7/10" in text(other.board)


@pytest.mark.parametrize("typed", ["+5", "stealth +5", "2d6; +1"])
async def test_a_bonus_alone_is_no_d20(other, typed):
    await other.refused(other.run(other.ana, "roll", dice=typed), "2d6+1")


async def test_nor_is_it_kept_as_one(other):
    gm, ana = other.gm, other.ana
    await other.do(ana, "sheet add", name="Hacking", dice="2d6+1")
    for name in ("Hacking", "Stealth"):
        await other.refused(other.run(ana, "sheet add", name=name, dice="+2"), "2d6+1")
    await other.refused(other.run(ana, "sheet edit", initiative=2), "/sheet add")
    await other.refused(other.run(gm, "monster add", name="Drone", initiative=2), "/sheet add")
    form = await other.do(gm, "attack save", name="Zap")
    refusal = await gm.submit_modal(form, {"name": "Zap", "to_hit": "+5"})
    assert "2d6+1" in text(refusal)
    again = await other.press(gm, refusal, "Edit and try again")
    assert not saying(D20_WORDS, [str(form.modal), str(again.modal)])
    assert "saved" in text(await gm.submit_modal(again, {"name": "Zap", "to_hit": "2d6"}))


async def test_a_change_from_elsewhere_is_told_in_this_tables_words(other):
    since = len(other.env.http_requests)
    await other.do(other.bo, "sheet edit", ac=9, at=other.guild.create_text_channel("tavern"))
    assert saying("defence", shown(other, since))


async def test_initiative_is_the_dice_that_were_given_and_no_d20_games_modifier(table):
    gm, ana = table.gm, table.ana
    await table.do(table.bo, "sheet edit", initiative=3)
    await table.do(gm, "table settings", system="other")
    await table.refused(table.run(table.bo, "roll", dice="initiative"))
    check = await table.do(gm, "check", what="Initiative", who="Bo")
    assert fields_of(await table.press(table.bo, check, "Roll")) == ["dice"]
    await table.do(ana, "sheet add", name="Initiative", dice="1d20+2")
    await table.do(gm, "battle start")
    await table.do(table.bo, "sheet add", name="Initiative", dice="1d6")
    await table.do(table.cy, "sheet add", name="Initiative", dice="1d8")
    await table.do(gm, "battle initiative")
    assert sorted(table.dice.rolled) == [6, 8, 20]


async def test_a_save_that_an_action_asks_for_is_no_d20_either(other):
    gm, ana = other.gm, other.ana
    await other.do(gm, "monster add", name="Drone", max_hp=9)
    await other.do(gm, "battle start", combatants="Drone")
    await other.do(ana, "sheet add", name="Grenade", dice="2d6", save="Dex 8")
    await other.refused(other.run(ana, "roll", dice="grenade", on="Drone"), "none for Drone")
    await other.refused(other.run(ana, "roll", dice="grenade", on="Bo", secret=True), "for Bo")
    await other.do(gm, "sheet add", who="Drone", name="Dexterity save", dice="3d4")
    await other.do(ana, "roll", dice="grenade", on="Drone, Bo")
    assert other.dice.rolled == [6, 6, 4, 4, 4]


async def test_a_sword_rolls_to_hit_with_any_dice(other):
    await other.do(other.ana, "sheet add", name="Sword", dice="2d6+1", damage="1d8")
    await other.do(other.ana, "roll", dice="sword", target=5)
    assert other.dice.rolled == [6, 6, 8]


async def test_effects_count_on_any_dice(other):
    ana = other.ana
    await other.do(ana, "sheet add", name="Piloting", dice="2d6")
    await other.do(ana, "effect add", name="Ace", gives="+1 Piloting")
    assert came_to(await other.do(ana, "roll", dice="piloting")) == "5"
    await other.do(other.bo, "effect add", name="Focus", gives="+2 checks")
    asked = await other.asked(other.run(other.bo, "roll", dice="2d6 hacking"), "What sort")
    assert came_to(await other.reply(other.bo, asked, "A check")) == "6"


async def test_the_bots_word_for_a_defence_can_be_typed(other):
    await other.do(other.bo, "sheet edit", ac=8)
    for gives in ("+2 defence", "+2 AC"):
        assert "+2 defence" in text(await other.do(other.bo, "effect add", name="Hid", gives=gives))
    await other.do(other.ana, "roll", dice="2d6 attack vs defence 8")
    roll = await other.last_roll()
    assert (roll["target"], roll["label"]) == (8, "attack")


async def test_no_plain_d20_stands_in_for_dice_that_nobody_gave(other):
    gm, ana = other.gm, other.ana
    await other.do(gm, "battle start", combatants="Ana, Drone")
    await other.refused(other.run(gm, "battle initiative"), "Ana", "Drone")
    await other.refused(other.run(gm, "check", what="Piloting", who="Drone"), "Drone")
    await other.do(ana, "roll", dice="2d6 initiative", faces=[3, 3])
    await other.do(gm, "roll", dice="2d6 initiative", npc="Drone", faces=[1, 1])

    check = await other.do(gm, "check", what="Piloting", dc=8, who="Ana, Bo")
    form = await other.press(ana, check, "Roll")
    assert fields_of(form) == ["dice"]
    await other.refused(ana.submit_modal(form, {"dice": "+2"}), "2d6+1")
    form = await other.press(ana, check, "Roll")
    other.dice.script(3, 3)
    await ana.submit_modal(form, {"dice": "2d6+2"})
    await other.do(other.bo, "roll", dice="2d6 piloting", faces=[1, 2])
    assert text(check).startswith("Piloting, difficulty 8: 1 of 2")
    assert set(other.dice.rolled) == {6}


async def test_fate_dice_do_all_that_they_do_and_nothing_says_a_d20_word(other):
    gm, ana, bo, cy, do = other.gm, other.ana, other.bo, other.cy, other.do
    since = len(other.env.http_requests)
    card = await do(bo, "roll", dice="2d6 hacking vs 12", faces=[3, 4])
    await other.press(bo, card, "Add fate die", faces=[5])
    assert came_to(card) == "12: success"
    await other.press(gm, other.board, "Fumble", faces=[2])
    assert came_to(card) == "10: failure"
    await do(bo, "fate counter")
    assert came_to(card) == "12: success"
    assert "6" in text(await other.press(cy, other.board, "Heal", faces=[6]))

    await other.refused(other.run(cy, "fate ac"), "defence")
    await do(gm, "monster add", name="Drone", ac=8, max_hp=9)
    await do(gm, "monster list")
    battle = await do(gm, "battle start", combatants="2 Drone")
    await other.press(cy, battle, "Raise defence", faces=[3])
    await other.refused(cy.click(battle.response, label="Raise defence"), "once per round")
    await other.press(gm, battle, "Raise defence")
    await do(gm, "roll", dice="2d6 attack", npc="Drone 1", on="Cy", faces=[6, 6])
    await do(cy, "roll", dice="2d6 attack", on="Drone 1", faces=[4, 4])
    await do(cy, "roll", dice="3d6 damage", on="Drone 1", faces=[6, 6, 6])
    await do(gm, "battle round")
    await do(gm, "check", what="Nerve", dc=9, secret=True)
    for command in ("pending", "history", "fate pool"):
        await do(gm, command)
    await gm.autocomplete(other.channel, "gm undo", "entry", "")
    await do(cy, "sheet show")
    await offered(other, gm, "roll", "dice")
    await other.refused(other.run(cy, "effect add", name="Aim", gives="luck"), "+1 checks")
    await do(gm, "battle end")
    for bad in ("", "2d6 3", "2d6+", "(2d6"):
        await other.refused(other.run(ana, "roll", dice=bad or " "))
    assert {"F7", "F9"} <= await read_all_help(other, ana)
    await other.refused(other.run(ana, "help", topic="criticals"), "No rule")
    await read_all_settings(other)
    await do(gm, "session end")
    chronicle = (await other.download(format="markdown")).decode().splitlines()

    choices = ("3.5 or Pathfinder 1e rules", "5e rules")
    found = saying(D20_WORDS, {*shown(other, since), *chronicle} - set(choices))
    # A d20 is also one size of fate die.
    assert [x for x in found if not ("1–5 roll a d20" in x or "fate die is a d20" in x)] == []


async def test_a_d20_sheet_comes_with_a_warning_and_never_asks_which_game(other):
    shown_first = await preview(other, other.gm, FIFTH_2024, into="monster")
    assert "This sheet is for 5e, but the table plays another game" in text(shown_first)
    saved = await other.press(other.gm, shown_first, "Save")
    assert "5e" not in labels(saved)

    await bestiaries.keep(other)
    naming = other.run(other.gm, "battle start", combatants="Cliff Drake")
    asked = await other.asked(naming, "This table rolls as in another game")
    assert "Cliff Drake" in text(await other.reply(other.gm, asked, "Use the one"))


@pytest.mark.parametrize(
    ("own", "plain"),
    [
        ("An AC bonus lasts. AC adds up", "A defence bonus lasts. Defence adds up"),
        ("That gives two DCs", "That gives two difficulties"),
        ("as in 1d20+5 vs 15", "as in 2d6+1 vs 15"),
        ("as in 1d20+5 adv, -2 AC or Dex save DC 15", None),
    ],
)
def test_rewording_leaves_alone_what_is_to_be_typed(own, plain):
    assert (reworded(own, "other"), reworded(own, "5e")) == (plain or own, own)


async def test_a_users_own_words_stay_as_typed(other):
    await other.refused(other.run(other.ana, "fate help", to="AC DC"), "AC DC")


async def test_advantage_is_not_claimed_for_dice_that_are_rolled_once(other):
    await other.do(other.ana, "effect add", name="Inspired", gives="adv checks, +1 checks")
    card = await other.do(other.ana, "roll", dice="2d6", kind="check", faces=[3, 4])
    assert (await other.last_roll())["total"] == 8 and "advantage" not in text(card)
