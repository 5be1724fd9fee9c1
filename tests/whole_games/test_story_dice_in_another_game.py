"""The four examples of the Story Dice rules, at a table that plays no d20 game."""

from tests.support.cards import labels, picks, text
from tests.support.first_board import (
    D20_WORDS,
    FATE_WORDS,
    fields_of,
    join,
    read_all_help,
    saying,
    shown,
)
from tests.support.menus import choose, offered

NIMBLE = "Grew up on the rigging"


async def narrate(world, member, card, **words):
    form = await world.press(member, card, "Narrate")
    assert fields_of(form) == list(words)
    await member.submit_modal(form, words)
    assert all(each in text(card) for each in words.values())


async def test_the_four_examples_with_never_a_d20_word(world):
    gm, envoy, pilot, runner, thief = world.gm, world.ana, world.bo, world.cy, world.member("Dee")
    board = world.board = (await world.do(gm, "session start", name="The stolen serum")).response
    since = len(world.env.http_requests)
    await choose(gm, board, "Story Dice only, for another game")
    assert not picks(board) and "fate" not in text(board).lower()

    assert fields_of(await world.press(envoy, board, "Join")) == ["name", "statements"]
    for member, name in ((envoy, "Imani"), (pilot, "Orrin"), (runner, "Pell")):
        await join(world, member, name=name)
    await join(world, thief, name="Suvi", statements=NIMBLE)
    assert text(board).count("\n6 Story Dice") == 4

    # Three dice, and the highest is a 4.
    card = await world.press(envoy, board, "Story 3d4", faces=(2, 4, 1))
    assert "complete success" in text(card).lower()
    await narrate(world, envoy, card, narration="The doorman knows my song, and waves us up.")

    # Two dice, and the highest is a 3.
    card = await world.do(pilot, "story", dice=2, action="Land in the storm", faces=(3, 1))
    assert "mostly a success" in text(card)
    await narrate(world, pilot, card, narration="We are down.", consequence="A strut has snapped.")

    # A last die, which shows a 2.
    await world.press(runner, board, "Story 3d4", faces=(4, 4, 4))
    await world.press(runner, board, "Story 2d4", faces=(4, 4))
    await world.refused(runner.click(board, label="Story 2d4"), "Pell")
    card = await world.press(runner, board, "Story 1d4", faces=(2,))
    assert "mostly a failure" in text(card)
    await narrate(world, runner, card, narration="I fall.", consequence="It is on the far side.")
    await world.refused(runner.click(board, label="Story 1d4"), "Pell")

    # Two dice and a free one for a statement, all 1s. It costs two, and the GM narrates.
    menu = await world.press(thief, board, "With a statement")
    world.dice.script(1, 1, 1)
    card = await thief.select(menu.response, [f"2:{NIMBLE}"])
    assert NIMBLE in text(card) and world.pinged(card) == {gm.id}
    await world.refused(thief.click(card.response, label="Narrate"), "GM")
    await world.do(gm, "pending")
    await narrate(world, gm, card, narration="The ledge gives, and she hangs by the bag's strap.")

    assert await world.pools("story_dice") == {"Imani": 3, "Orrin": 4, "Pell": 0, "Suvi": 4}
    assert set(world.dice.rolled) == {4}

    await world.press(envoy, board, "How to play")
    assert {"S4", "D1", "Undo"} <= await read_all_help(world, envoy)
    for command in ("fate pool", "odds", "character list", "sheet show", "pending", "history"):
        await world.do(thief, command)
    await world.do(gm, "table settings")
    await world.refused(world.run(envoy, "roll", dice="sweet talk"))
    await world.refused(world.run(envoy, "fate spend"), "off")
    assert await offered(world, gm, "check", "what") == []
    await world.press(pilot, board, "Leave")
    await world.press(pilot, board, "Join")
    await world.do(gm, "session end")
    chronicle = (await world.download(format="markdown")).decode()
    assert "A strut has snapped." in chronicle and not labels(board)

    everything = {*shown(world, since), *chronicle.splitlines()}
    assert {"Statements, one to a line", "Story 3d4", "Storyfate for players"} <= everything
    assert saying(f"{D20_WORDS}|{FATE_WORDS}", everything) == []
