"""A client can send a suggestion's label in place of its value. Both must do the same."""

import asyncio
import re
import shutil

import discord
import pytest

from tests.support.cards import text
from tests.support.harness import is_question, is_refusal

# Whatever else a command needs in order to be accepted.
NEEDS = {
    "character edit": {"character": "Ana", "level": 9},
    "story": {"dice": 1},
    "roll": {"dice": "1d20"},
    "fate award": {"to": "Ana"},
    "fate help": {"to": "Cy"},
    "fate claim": {"trigger": "good"},
    "gm attack": {"name": "Bite", "on": "Bo", "ac": 10},
    "gm adjust": {"pool": "fate", "change": 1},
    "sheet add": {"name": "Axe", "dice": "+3"},
    "sheet edit": {"ac": 12},
    "sheet remove": {"name": "Bow"},
    "npc edit": {"level": 9},
}


async def busy_game(table):
    gm, ana = table.gm, table.ana
    await table.do(ana, "character create", name="Ada (the 2nd)", level=3, alignment="CG")
    await table.do(gm, "npc add", name="Vex, the Cruel", level=5, alignment="LE")
    await table.do(gm, "npc add", name="Shade", level=5, alignment="CE", hidden=True)
    await gm.submit_modal(await table.do(gm, "attack save"), {"name": "Bite", "to_hit": "+3"})
    await table.do(ana, "sheet add", name="Bow", dice="+7", damage="1d8 (piercing)", critical="x3")
    await table.do(gm, "table settings", roll_window="own")
    await table.do(gm, "battle start", combatants="Ana, Goblin 2")
    await table.do(table.cy, "fate spend", dice=3, total=4)
    await table.do(table.bo, "roll", dice="1d20", secret=True)
    await table.do(gm, "gm attack", name="Bite", on="Bo", ac=10, npc="Goblin 2")
    await table.do(ana, "roll", dice="1d20", label="Climb: the long way, " + "up " * 50)
    await table.do(gm, "gm fumble", on="Ana")


def suggesting_options(table):
    for command in table.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):
            if option.autocomplete and option.type is discord.AppCommandOptionType.string:
                yield command.qualified_name, option.name


async def rewind(table, saved):
    await table.env.bot.close()
    await asyncio.to_thread(shutil.copy, saved, table.path)
    await table.restart()


@pytest.mark.parametrize("who", ["gm", "ana"])
async def test_every_label_does_what_its_value_does(table, tmp_path, who):
    await busy_game(table)
    member, saved, accepted = getattr(table, who), tmp_path / "saved.db", set()
    cases = []
    for command, option in suggesting_options(table):
        others = {k: v for k, v in NEEDS.get(command, {}).items() if k != option}
        offered = await member.autocomplete(table.channel, command, option, "", **others)
        unlike = [each for each in offered if each["name"] != each["value"]]
        cases += [(command, option, others, each) for each in unlike[:2]]
    await table.env.bot.close()
    shutil.copy(table.path, saved)

    for command, option, others, choice in cases:
        answers = []
        for sent in (choice["value"], choice["name"]):
            await rewind(table, saved)
            result = await table.run(member, command, **others, **{option: sent})
            answers.append(re.sub(r"\d{10,}", "", str(result.modal or text(result))))
        assert answers[0] == answers[1], (command, option, choice)
        if not (is_refusal(result) or is_question(result)):
            accepted.add(command)
    assert accepted >= {"character edit", "session join", "fate spend", "help"} - (
        {"fate spend"} if who == "gm" else set()
    )
