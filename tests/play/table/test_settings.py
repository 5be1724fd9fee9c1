"""House rules: showing them, changing them in mid-session, and turning a system off."""

import pytest
from msgspec import inspect

from bot.model import limits
from bot.model.house_rules import HouseRules
from cogs.commands.tables import Tables
from tests.support.cards import labels, text
from tests.support.exported import settings_of
from tests.support.servers import another_server
from tests.support.settings import DEFAULTS, UNUSUAL, VALUES
from tests.support.transfers import restore

# Every house rule but those that would keep a session from starting, or a player from joining.
HOUSE_RULES = UNUSUAL | {"party": "last", "roster": "open"}


def mentions(card, word):
    return word in " ".join((text(card), *labels(card))).lower()


async def test_a_table_starts_with_the_usual_game_and_only_a_gm_changes_it(table):
    assert await settings_of(table) == DEFAULTS
    assert not mentions(table.board, "house rules")
    assert not mentions(await table.do(table.ana, "help"), "house rules")
    await table.refused(table.run(table.ana, "table settings", fate_dice=9), "Only a GM")


@pytest.mark.parametrize("name", [name for name in VALUES if name not in ("story", "fate")])
async def test_each_house_rule_is_announced_and_shows_on_the_board_and_in_help(table, name):
    said = set()
    for value in VALUES[name][1:]:
        card = await table.do(table.gm, "table settings", **{name: value})
        _, words, effect = text(card).splitlines()[:3]
        assert not card.response.ephemeral
        assert effect.startswith("Takes effect ") and "`" not in text(card)
        for member in (table.ana, table.gm):
            listed = await table.press(member, await table.do(member, "help"), "House rules")
            assert text(listed) == f"House rules\n• {words}"
        # The board's rows give the number and size of the dice.
        is_in_rows = name in ("story_dice", "fate_dice", "fate_die")
        assert text(table.board).endswith(f"\nHouse rules: {words}") != is_in_rows
        said.add(words)
    assert len(said) == len(VALUES[name]) - 1


async def test_a_change_to_dice_that_are_off_says_that_it_waits_for_them(table):
    await table.do(table.gm, "table settings", fate=False)
    card = await table.do(table.gm, "table settings", counter="opposed")
    assert "once those dice are on" in text(card) and "counter" not in text(table.board)
    await table.do(table.gm, "table settings", fate=True)
    assert "A counter rolls against the fumble" in text(table.board)


async def test_every_setting_at_once_outlasts_a_restart_and_an_export_and_is_one_undo(table):
    await table.do(table.gm, "table settings", **UNUSUAL)
    await table.restart()
    there = await another_server(table)
    await restore(there, await table.download())
    assert await settings_of(there) == UNUSUAL
    await table.do(table.gm, "gm undo")
    assert await settings_of(table) == DEFAULTS


async def test_a_board_with_every_house_rule_and_no_room_left_fits_an_embed(table):
    await table.do(table.gm, "table settings", **UNUSUAL)
    for number in range(limits.NPCS_PER_TABLE):
        await table.do(table.gm, "npc add", name=f"{number} {'*' * 40}x", level=1, alignment="N")
        if "more\nHouse rules" in text(table.board):
            break
    else:
        pytest.fail("the board never filled")
    board = await table.do(table.gm, "session board")
    assert len(board.response.embeds[0]) <= 6000
    footer = board.response.embeds[0].footer.text
    assert footer.count(" · ") == 2 and footer.endswith(" more")


async def test_s1_f1_new_starting_dice_wait_for_the_next_session(table):
    card = await table.do(table.gm, "table settings", fate_dice=5, story_dice=2)
    assert not card.response.ephemeral and text(card).count("next session") == 2
    await table.restart()
    await table.do(table.member("Dana"), "character create", name="Dee")
    await table.do(table.gm, "npc add", name="Vex", level=1, alignment="N")
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "Dee": 3, "Vex": 3, "GM": 7}
    assert (await table.pools("story_dice"))["Dee"] == 6
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    assert await table.pools() == {"Ana": 5, "Bo": 5, "Cy": 5, "Dee": 5, "Vex": 5, "GM": 7}
    assert (await table.pools("story_dice"))["Dee"] == 2


async def test_f9_f6_a_change_leaves_bonuses_and_open_rolls_as_they_are(table):
    await table.do(table.gm, "table settings", ac_stacks=True)
    await table.do(table.gm, "battle start")
    for face in (4, 5):
        await table.do(table.ana, "fate ac", faces=[face])
        await table.do(table.gm, "battle round")
    card = await table.do(table.bo, "roll", dice="1d20")
    await table.do(table.cy, "roll", dice="1d20")
    await table.do(table.gm, "table settings", ac_stacks=False, roll_window="anyone")
    await table.press(table.bo, card, "Add fate die")
    await table.do(table.ana, "fate ac", faces=[6])
    assert (await table.pools("ac_bonus"))["Ana"] == 9


async def test_turning_a_system_off_and_on_neither_loses_nor_refills_dice(table):
    await table.do(table.ana, "story", dice=2)
    card = await table.do(table.ana, "fate spend", total=10)
    await table.press(table.gm, card, "Fumble")
    await table.do(table.gm, "table settings", fate=False, story=False)
    await table.refused(table.run(table.ana, "fate pool"), "off")
    await table.do(table.member("Dana"), "character create", name="Dee")
    await table.do(table.gm, "table settings", fate=True, story=True)
    await table.press(table.ana, card, "Counter")
    assert await table.pools() == {"Ana": 1, "Bo": 3, "Cy": 3, "Dee": 3, "GM": 6}
    assert await table.pools("story_dice") == {"Ana": 4, "Bo": 6, "Cy": 6, "Dee": 6}


async def test_with_story_dice_off_their_commands_say_so(table):
    await table.do(table.gm, "table settings", story=False)
    for member, command, options in [
        (table.ana, "story", {"dice": 1}),
        (table.ana, "odds", {}),
        (table.gm, "gm adjust", {"to": "Ana", "pool": "story", "change": 1}),
    ]:
        await table.refused(table.run(member, command, **options), "Story Dice are off")


async def test_with_fate_dice_off_their_commands_say_so(table):
    await table.do(table.gm, "table settings", fate=False)
    for member, command, options in [
        (table.ana, "fate spend", {}),
        (table.ana, "fate help", {"to": "Bo"}),
        (table.ana, "fate ac", {}),
        (table.ana, "fate heal", {}),
        (table.ana, "fate claim", {"trigger": "good"}),
        (table.ana, "fate counter", {}),
        (table.ana, "fate pass", {}),
        (table.ana, "gm fumble", {}),
        (table.ana, "odds", {"gap": 3}),
        (table.ana, "odds", {"die": 8}),
        (table.gm, "fate award", {"to": "Ana"}),
        (table.gm, "gm adjust", {"to": "Ana", "pool": "fate", "change": 1}),
        (table.gm, "battle start", {}),
        (table.gm, "npc add", {"name": "Vex", "level": 1, "alignment": "N"}),
        (table.gm, "npc list", {}),
    ]:
        await table.refused(table.run(member, command, **options), "Fate dice are off")


@pytest.mark.parametrize("system", ["story", "fate"])
@pytest.mark.parametrize("others", [{}, HOUSE_RULES], ids=["usual", "unusual"])
async def test_with_a_system_off_no_card_mentions_it(table, system, others):
    await table.do(table.gm, "table settings", **others | {system: False})
    assert not mentions(table.board, system)
    use = ("story", {"dice": 1}) if system == "fate" else ("fate spend", {})
    for member, command, options in [
        (table.ana, *use),
        (table.ana, "roll", {"dice": "1d20", "target": 20}),
        (table.gm, "gm close", {}),
        (table.gm, "gm attack", {"name": "Shenzi screech", "on": "Ana", "ac": 15}),
        (table.member("Dana"), "character create", {"name": "Dee"}),
        (table.ana, "character list", {}),
        (table.ana, "fate pool", {}),
        (table.bo, "session leave", {}),
        (table.bo, "session join", {}),
        (table.gm, "session end", {}),
        (table.gm, "session start", {}),
    ]:
        card = await table.do(member, command, **options)
        assert not mentions(card, system), text(card)


@pytest.mark.parametrize(("command", "options"), [("battle start", {}), ("roll", {"dice": "d20"})])
async def test_turning_fate_dice_off_takes_them_off_the_cards_in_play(table, command, options):
    card = await table.do(table.gm, command, **options)
    await table.do(table.gm, "table settings", fate=False)
    assert not mentions(card, "fate")


@pytest.mark.parametrize("setting", inspect.type_info(HouseRules).fields, ids=lambda s: s.name)
def test_an_option_offers_only_what_its_setting_can_hold(setting):
    """Any other value would be stored, and then the table could not be read."""
    option, kind = Tables.settings.get_parameter(setting.name), setting.type
    assert option.type.name == {"BoolType": "boolean", "IntType": "integer"}.get(
        type(kind).__name__, "string"
    )
    assert option.min_value == getattr(kind, "ge", None)
    assert option.max_value == getattr(kind, "le", None)
    assert {choice.value for choice in option.choices} == set(getattr(kind, "values", ()))
    if option.choices:
        assert {choice.value for choice in option.choices} == set(VALUES[setting.name])
