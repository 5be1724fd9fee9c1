"""A server that has the commands and not the bot sends it no roles, channels or members."""

from tests.support.cards import text
from tests.support.real_discord import real_discord  # noqa: F401
from tests.support.servers import add_manager


async def test_the_gm_role_goes_by_the_roles_in_the_interaction(world, discord):
    role = world.guild.create_role("GMs")
    olive = world.member("Olive", roles=[role])
    manager = add_manager(world)
    await discord.keep_only_commands()
    await world.do(manager, "server gm-role", role=role)
    await world.refused(world.run(world.ana, "session start"), "GM role")
    await world.do(olive, "session start")
    assert (await world.export(olive))["table"]["name"] == "the-table"


async def test_threads_categories_and_members_need_no_cache(table, discord):
    category = table.guild.create_category("Campaign")
    annex = table.guild.create_text_channel("annex", category=category)
    thread = await table.thread("Ambush")
    await discord.keep_only_commands()
    assert "Campaign" in text(await table.do(table.gm, "table link", channel=category))
    for place in (annex, thread):
        await table.do(table.ana, "fate spend", at=place)
    await table.do(table.gm, "table gm", action="add", member=table.cy)
    assert "GMs: Gail Casey" in text(await table.do(table.ana, "table gm"))
    assert (await table.pools())["Ana"] == 1 and not discord.refused


async def test_seating_from_voice_says_why_it_cannot(world, discord):
    await discord.keep_only_commands()
    await world.refused(world.run(world.gm, "session start", party="voice"), "only the bot's")
