"""Every command, given a hidden NPC's name in every text option, answered at once and late."""

import json

import discord
import pytest

from tests.support.cards import controls, labels, text
from tests.support.harness import is_question, is_refusal

NAME = "Lord Vexmoor"
# For required options. A new command that lacks one here fails the walk.
SAMPLES = {
    "dice": 1,
    "level": 1,
    "change": 1,
    "alignment": "N",
    "pool": "fate",
    "trigger": "good",
    "to": "Cy",
    "on": "Bo",
    "name": "Shenzi screech",
    "character": "Ana",
    "what": "Spot",
    "initiative": 12,
}
SPECIAL = {
    "roll": {"dice": "1d20"},
    "fate award": {"reason": "evil"},
    "gm attack": {"ac": 10},
    "hp": {"change": "-1"},
    "sheet add": {"dice": "+1"},
    "sheet edit": {"ac": 10},
}
IN_BATTLE = {"battle add": "Ana", "battle remove": NAME, "battle move": NAME, "fate ac": NAME}
# Options that name a creature. Words typed in any other are the GM's own to publish.
NAMING = {"npc", "to", "on", "combatants", "character", "who"}


def cases(table):
    for command in table.env.bot.tree.walk_commands():
        options = getattr(command, "parameters", ())
        for option in options:
            if option.type is discord.AppCommandOptionType.string and option.name in NAMING:
                others = {o.name: SAMPLES[o.name] for o in options if o.required and o != option}
                name = command.qualified_name
                yield name, option.name, others | SPECIAL.get(name, {})


@pytest.mark.parametrize("typed", [NAME, "vexmoor"])
@pytest.mark.parametrize("pace", ["table", "slow"])
async def test_no_command_shows_a_hidden_npc_or_the_options_that_name_it(
    table, request, pace, typed
):
    gm, accepted = table.gm, set()
    await table.do(gm, "npc add", name=NAME, level=16, alignment="LE", hidden=True)
    await table.do(gm, "gm adjust", to=NAME, pool="fate", change=20)
    await table.do(gm, "sheet edit", who=NAME, max_hp=30)
    await table.do(gm, "hp", who=NAME, change="-25")
    await table.do(gm, "gm adjust", to="Cy", pool="fate", change=-3)
    await table.do(table.cy, "roll", dice="1d20")
    request.getfixturevalue(pace)

    for command, option, others in cases(table):
        await table.run(gm, "battle end")
        if command.endswith("fumble"):
            await table.do(table.cy, "roll", dice="1d20")
        if command in IN_BATTLE:
            await table.do(gm, "battle start", combatants=IN_BATTLE[command])
        result = await table.run(gm, command, **others, **{option: typed})
        # Discord shows a command's options to all who can see its own response or placeholder.
        assert result.response is None or result.response.ephemeral, (command, option)
        assert not result.deferred or result.ephemeral, (command, option)
        if result.response and is_question(result):
            answer = next((each for each in labels(result) if each.startswith(NAME)), None)
            result = answer and await gm.click(result.response, label=answer)
        if result and not is_refusal(result):
            accepted.add(command)
        for message in table.channel.history(viewer=table.ana):
            seen = text(message) + json.dumps(controls(message))
            assert "vexmoor" not in seen.lower(), (command, option)
        if command == "npc remove":
            await table.run(gm, "npc add", name=NAME, level=16, alignment="LE", hidden=True)

    assert accepted >= {"roll", "gm attack", "fate ac", "fate heal", "fate award", "gm adjust"}
    assert accepted >= {"npc remove", "battle start", "battle add", "gm fumble", "fate fumble"}
    assert accepted >= {
        "sheet show",
        "sheet edit",
        "sheet add",
        "sheet remove",
        "hp",
        "battle move",
    }
