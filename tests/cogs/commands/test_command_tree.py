"""The command tree as Discord receives it."""

import logging

import discord
import pytest

from cogs.runtime.client import PERMISSIONS
from tests.support.cards import text
from tests.support.harness import open_world

# Released commands, each with the options that it must keep. A ! marks a required one.
RELEASED = """
session start: name party new_adventure
session end:
session join: character
session leave: character
session board:
character create: !name level alignment ecl statements player
character edit: !character name level alignment ecl statements
character list:
character delete: !character
story: !dice action statement character
roll: !dice label target character npc secret
fate spend: dice roll total character npc
fate award: !to dice reason
fate pool:
fate counter: roll character
fate pass: roll character
fate help: !to dice roll total character npc
fate ac: character npc
fate heal: to dice full_round character npc
fate claim: !trigger note character
gm fumble: on roll total character npc
gm close: roll
gm attack: !name !on !ac npc
gm resolve: roll
gm reveal: roll
gm undo: entry
gm adjust: !to !pool !change reason
battle start: combatants
battle round: battle
battle end: battle
battle add: !combatants
battle remove: !combatants
npc add: !name !level !alignment hidden
npc edit: !npc name level alignment hidden
npc remove: !npc
npc list:
attack save: name
attack list:
attack delete: !name
table settings: story story_dice story_refresh statement_bonus fate fate_dice roll_window
table gm: action member
table link: channel table
table unlink: channel
table new: name
table delete:
table export: format
table import: !file
server gm-role: role clear
history: character session kind
pending:
odds: dice gap die character
help: topic
privacy export: everywhere
privacy forget: everywhere
"""


def leaves(world):
    commands = world.env.bot.tree.walk_commands()
    return {c.qualified_name: c for c in commands if isinstance(c, discord.app_commands.Command)}


async def test_released_commands_keep_their_options(world):
    commands = leaves(world)
    for line in RELEASED.strip().splitlines():
        name, options = line.split(":")
        actual = {"!" * p.required + p.name for p in commands[name].parameters}
        # An option that was required may become optional, but never the reverse.
        assert set(options.replace("!", "").split()) <= {x.lstrip("!") for x in actual}, name
        assert {option for option in actual if "!" in option} <= set(options.split()), name


async def test_the_tree_fits_discords_limits_and_is_for_servers_only(world):
    tree = world.env.bot.tree

    def size(node):
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, [*node.get("options", ()), *node.get("choices", ())]))

    for command in leaves(world).values():
        for described in (command, *command.parameters):
            assert 1 < len(described.description) <= 100
            assert not described.description.endswith("…"), command.qualified_name
    for command in tree.get_commands():
        payload = command.to_dict(tree)
        assert size(payload) <= 8000
        assert (payload["contexts"], payload["integration_types"]) == ([0], [0])
        assert payload["default_member_permissions"] is None


async def test_every_text_option_has_a_maximum_length(world):
    def unbounded(node):
        if node.get("type") == discord.AppCommandOptionType.string.value:
            return [] if node.get("choices") or node.get("max_length") else [node["name"]]
        return [name for option in node.get("options", ()) for name in unbounded(option)]

    tree = world.env.bot.tree
    commands = tree.get_commands(type=discord.AppCommandType.chat_input)
    assert [name for each in commands for name in unbounded(each.to_dict(tree))] == []


SAMPLES = {"dice": 1, "level": 1, "ac": 10, "change": 1, "alignment": "N", "pool": "fate"}


@pytest.mark.parametrize("seated", [False, True])
async def test_every_command_and_autocomplete_answers_a_stranger(world, seated):
    """With no table, and at someone else's: the `world` fixture fails on any logged error."""
    if seated:
        await world.seat_party()
    stranger = world.member("Stranger")
    for name, command in sorted(leaves(world).items(), key=lambda item: item[0] == "table new"):
        for option in command.parameters:
            if option.autocomplete:
                assert len(await stranger.autocomplete(world.channel, name, option.name, "")) <= 25
        if name == "session start" and not seated:
            continue
        options = {p.name: SAMPLES.get(p.name, "x") for p in command.parameters if p.required}
        options |= {"dice": "d6"} if name == "sheet add" else {}
        options |= {"hp": {"change": "-1"}, "battle move": {"initiative": 1}}.get(name, {})
        options |= {"roll": {"dice": "d6"}, "table import": {"file": ("a", b"{}")}}.get(name, {})
        result = await world.run(stranger, name, **options)
        assert result.modal or text(result), name
        assert result.modal or "went wrong" not in text(result), name


async def test_it_asks_for_no_privilege_and_logs_its_invite_link(tmp_path, caplog):
    caplog.set_level(logging.INFO, "cogs")
    async with open_world(tmp_path / "storyfate.db") as world:
        intents = world.env.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)
    assert PERMISSIONS.value == 2252074691677184
    assert "scope=bot+applications.commands&permissions=2252074691677184" in caplog.text


async def test_a_button_from_a_later_release_explains_itself(table):
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(label="Wish", custom_id="sf9:wish:1"))
    view.stop()
    message = await table.env.bot.get_channel(table.channel.id).send("A card", view=view)
    await table.refused(table.ana.click(message, label="Wish"), "does not know that button")
