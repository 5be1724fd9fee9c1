"""`/server settings`: the house rules that new tables start with."""

import discord

from tests.support.cards import controls, text
from tests.support.channels import public_messages
from tests.support.exported import settings_of
from tests.support.menus import choose
from tests.support.settings import DEFAULTS, UNUSUAL
from tests.support.transfers import restore


async def test_anyone_can_look_and_only_manage_server_can_change(table):
    for member in (table.ana, table.gm):
        panel = await table.do(member, "server settings")
        assert panel.response.ephemeral and not controls(panel)
        assert text(panel).startswith("House rules for new tables")
        await table.refused(table.run(member, "server settings", fate_dice=5), "Manage Server")


async def test_a_new_table_starts_with_every_one_of_them_even_after_a_restart(world, manager):
    saved = await world.do(manager, "server settings", **UNUSUAL)
    assert saved.response.ephemeral and "opened from now on" in text(saved)
    await world.restart()
    await world.do(world.gm, "table new")
    assert await settings_of(world) == UNUSUAL


async def test_a_session_that_opens_a_table_is_dealt_by_them(world, manager):
    await world.do(manager, "server settings", fate_dice=5, gm_extra_dice=0)
    await world.do(manager, "server settings", fate_die="d6")
    await world.seat_party()
    assert await world.pools() == {"Ana": 5, "Bo": 5, "Cy": 5, "GM": 3}
    listed = await world.press(world.ana, await world.do(world.ana, "help"), "House rules")
    assert "Every fate die is a d6" in text(listed)


async def test_a_start_that_the_servers_party_refuses_opens_no_table(world, manager):
    await world.do(manager, "server settings", party="voice")
    await world.refused(world.run(world.gm, "session start"), "add party:last")


async def test_an_open_table_keeps_its_own_and_hears_nothing(table, manager):
    before, board = await table.export(), text(table.board)
    await table.do(manager, "server settings", **UNUSUAL)
    await table.restart()
    assert (await table.export(), text(table.board)) == (before, board)


async def test_a_gms_change_is_for_that_table_alone(world, manager):
    await world.do(manager, "server settings", system="5e", mirror="off")
    await world.do(world.gm, "table new")
    await world.do(world.gm, "table settings", system="3.5")
    assert await settings_of(world) == DEFAULTS | {"mirror": "off"}
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.do(world.gm, "table new", at=elsewhere)
    assert await settings_of(world, elsewhere) == DEFAULTS | {"system": "5e", "mirror": "off"}


async def test_manage_server_alone_does_not_change_a_tables(table, manager):
    assert not controls(await table.do(manager, "table settings"))
    await table.refused(table.run(manager, "table settings", fate_dice=5), "Only a GM")


async def test_an_imported_table_keeps_the_rules_in_its_file(table, manager):
    file = await table.download()
    await table.do(manager, "server settings", **UNUSUAL)
    table.channel = table.guild.create_text_channel("elsewhere")
    await restore(table, file)
    assert await settings_of(table) == DEFAULTS


async def test_the_menus_change_the_servers_rules_even_in_a_tables_channel(table, manager):
    panel, told = await table.do(manager, "server settings"), len(public_messages(table))
    await choose(manager, panel, "Battles")
    await table.restart()
    await choose(manager, panel, "An AC bonus lasts the round")
    assert "An AC bonus lasts the round ✎" in text(panel)
    assert await settings_of(table) == DEFAULTS and len(public_messages(table)) == told
    elsewhere = table.guild.create_text_channel("elsewhere")
    await table.do(table.gm, "table new", at=elsewhere)
    assert await settings_of(table, elsewhere) == DEFAULTS | {"ac_lasts": "round"}


async def test_a_panel_is_refused_once_manage_server_is_lost(world, manager):
    panel = await world.do(manager, "server settings")
    await choose(manager, panel, "Battles")
    await discord.utils.get(world.env.bot.get_guild(world.guild.id).roles, name="Staff").delete()
    await world.refused(choose(manager, panel, "AC bonuses add up"), "Manage Server")


async def test_with_no_table_the_table_command_shows_them_and_changes_nothing(world, manager):
    await world.do(manager, "server settings", fate_dice=5)
    shown = text(await world.do(world.ana, "table settings"))
    assert shown.startswith("House rules for new tables") and "5 fate dice each" in shown
    await world.refused(world.run(manager, "table settings", fate_dice=4))


async def test_the_two_commands_share_their_options_and_not_their_description(world):
    tree = world.env.bot.tree
    groups = [tree.get_command(name).to_dict(tree) for name in ("table", "server")]
    ours, theirs = (next(c for c in g["options"] if c["name"] == "settings") for g in groups)
    assert "new tables" in theirs["description"] and "new tables" not in ours["description"]
    assert ours["options"] == theirs["options"]
    assert [option["name"] for option in ours["options"]] == list(DEFAULTS)
