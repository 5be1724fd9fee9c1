"""Only a table's own GMs control it."""

from tests.support.cards import text
from tests.support.erasure import forget
from tests.support.harness import is_refusal


async def can_award(table, member):
    return not is_refusal(await table.run(member, "fate award", to="Ana"))


async def test_neither_a_player_a_manager_nor_another_tables_gm_has_control(table, manager):
    outsider = table.member("Olive")
    await table.do(outsider, "session start", at=table.guild.create_text_channel("other"))
    await table.do(table.ana, "roll", dice="1d20")
    for command, options in (
        ("session start", {}),
        ("session end", {}),
        ("fate award", {"to": "Ana"}),
        ("gm undo", {}),
        ("gm close", {}),
        ("gm adjust", {"to": "Ana", "pool": "fate", "change": 1}),
        ("battle start", {}),
        ("npc add", {"name": "Vex", "level": 1, "alignment": "N"}),
        ("table settings", {"fate": False}),
        ("table gm", {"action": "add", "member": outsider}),
        ("table gm", {"action": "remove", "member": table.gm}),
        ("table gm", {"action": "hand_over", "member": table.bo}),
        ("table delete", {}),
    ):
        for member in (table.ana, manager, outsider):
            await table.refused(member.slash(table.channel, command, **options), "Only a GM")


async def test_a_co_gm_shares_the_pool_until_removed(table):
    dee = table.member("Dee")
    await table.gm.slash(table.channel, "table gm", action="add", member=dee)
    assert "GMs: Gail Dee" in text(await table.do(table.ana, "table gm"))
    await table.do(dee, "fate spend")
    assert (await table.pools())["GM"] == 5
    await table.gm.slash(table.channel, "table gm", action="remove", member=dee)
    assert not await can_award(table, dee) and await can_award(table, table.gm)


async def test_handing_over_to_a_player_unseats_their_character(table):
    await table.gm.slash(table.channel, "table gm", action="hand_over", member=table.bo)
    assert await can_award(table, table.bo) and not await can_award(table, table.gm)
    assert "Bo\n" not in text(table.board)


async def test_changes_that_make_no_sense_are_refused(table):
    robot = table.guild.add_member(table.env.create_user("Robot", bot=True))
    for options, why in (
        ({"action": "add", "member": table.gm}, "already"),
        ({"action": "add", "member": robot}, "bot"),
        ({"action": "remove", "member": table.bo}, "not a GM"),
        ({"action": "remove", "member": table.gm}, "needs a GM"),
        ({"action": "hand_over", "member": table.gm}, "yours already"),
        ({"action": "take_over"}, "already"),
        ({"action": "add"}, "both"),
        ({"member": table.bo}, "both"),
    ):
        await table.refused(table.gm.slash(table.channel, "table gm", **options), why)


async def test_manage_server_takes_over_an_abandoned_table_and_the_ledger_says_so(table, manager):
    table.guild.remove_member(table.gm)
    await table.refused(table.run(table.ana, "table gm", action="take_over"), "Manage Server")
    taken = await table.do(manager, "table gm", action="take_over")
    assert not taken.response.ephemeral and await can_award(table, manager)
    assert "Max took over the table" in text(await table.do(table.ana, "history"))
    assert table.gm.mention not in text(await table.do(table.ana, "table gm"))


async def test_the_gm_role_limits_who_opens_tables_and_nothing_else(table, manager):
    role = table.guild.create_role("GMs")
    first, second, third = map(table.guild.create_text_channel, "abc")
    await table.refused(table.run(table.gm, "server gm-role", role=role), "Manage Server")
    await table.do(manager, "server gm-role", role=role)
    await table.restart()
    assert role.mention in text(await table.do(table.ana, "server gm-role"))
    for command in ("session start", "table new"):
        await table.refused(table.run(table.ana, command, at=first), "GM role")
    await table.do(table.member("Olive", roles=[role]), "session start", at=first)
    await table.do(manager, "table new", at=second)
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    await table.refused(table.run(table.ana, "server gm-role", clear=True), "Manage Server")
    await table.do(manager, "server gm-role", clear=True)
    await table.do(table.ana, "session start", at=third)


async def test_a_refusal_says_how_to_find_the_gms(table):
    await table.refused(table.run(table.ana, "session end"), "Only a GM", "/table gm")


async def test_manage_server_reaches_a_table_with_no_channel_and_no_gm(table, manager):
    await forget(table, table.gm)
    table.env.backend.delete_channel(table.channel.id)
    await table.env.settle()
    table.channel = table.guild.create_text_channel("new-home")
    (offered,) = await manager.autocomplete(table.channel, "table link", "table", "")
    await table.refused(table.run(table.ana, "table link", table=offered["value"]), "no table")
    await table.do(manager, "table link", table=offered["value"])
    assert not await can_award(table, manager)
    await table.do(manager, "table gm", action="take_over")
    assert await can_award(table, manager)
