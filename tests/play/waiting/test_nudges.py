"""Nudge, on a GM's `/pending`."""

from bot.model import limits
from tests.support.cards import labels, text
from tests.support.channels import links_to, notified, pings
from tests.support.durations import DAY, HOUR
from tests.support.pending import nudge


def call(table, who="Ana, Bo", what="Spot", **options):
    return table.do(table.gm, "check", what=what, who=who, **options)


def nudges(table, member, at=None):
    return sum("waiting on you" in each for each in pings(table, member, at))


async def test_one_message_pings_all_who_are_waited_for(table):
    check = await call(table)
    await table.do(table.bo, "story", dice=1, faces=[3])
    await table.env.advance_time(3 * DAY)
    ping = await nudge(table)
    assert notified(table, ping) == {table.ana.id, table.bo.id} and not ping.followups
    assert "Ana: roll Spot · 3 days" in text(ping) and "Bo: narrate your" in text(ping)
    assert links_to(table, ping, check) and ping.response.content.count("<@") == 2
    assert "udge" not in text(await table.do(table.gm, "history"))


async def test_a_wait_is_nudged_once_a_day_whoever_asks_and_across_a_restart(table):
    olive = table.member("Olive")
    await table.do(table.gm, "table gm", action="add", member=olive)
    await call(table)
    await nudge(table)
    await table.env.advance_time(23 * HOUR)
    await table.restart()
    for gm in (table.gm, olive):
        await table.refused(nudge(table, gm), "nudged about that already", "in 1 hour")
    assert "nudged 23 hours ago" in text(await table.do(olive, "pending"))
    await table.env.advance_time(HOUR)
    await nudge(table, olive)
    assert nudges(table, table.ana) == 2


async def test_a_new_wait_is_nudged_without_the_old(table):
    await call(table)
    await nudge(table)
    await call(table, "Bo", "Listen")
    ping = await nudge(table)
    assert notified(table, ping) == {table.bo.id} and "Spot" not in text(ping)


async def test_each_turn_is_a_wait_of_its_own(table):
    await table.do(table.gm, "battle start", combatants="Ana")
    await table.do(table.gm, "battle move", who="Ana", initiative=10)
    for _ in range(2):
        await table.do(table.gm, "battle next")
        assert "Ana: it is your turn" in text(await nudge(table))
        await table.refused(nudge(table), "already")


async def test_one_player_can_be_picked(table):
    await call(table)
    assert notified(table, await nudge(table, only="Bo")) == {table.bo.id}
    await table.refused(nudge(table, only="Bo"), "already")
    assert notified(table, await nudge(table)) == {table.ana.id}


async def test_an_old_list_nudges_only_what_still_waits_and_only_for_a_gm(table):
    check = await call(table)
    listing = (await table.do(table.gm, "pending")).response
    await table.press(table.gm, check, "Close")
    await table.refused(table.gm.click(listing, label="Nudge"), "Nothing waits")
    await call(table)
    olive = table.member("Olive")
    await table.do(table.gm, "table gm", action="add", member=olive)
    await table.do(olive, "table gm", action="remove", member=table.gm)
    await table.refused(table.gm.click(listing, label="Nudge"), "Only a GM")


async def test_each_ping_goes_where_its_wait_is(table):
    crypt, lobby = await table.thread("The crypt"), table.guild.create_text_channel("lobby")
    await call(table, "Ana")
    await call(table, "Bo", at=crypt)
    report = await nudge(table, at=lobby)
    assert report.response.ephemeral and "Nudged Ana and Bo" in text(report)
    assert lobby.history(viewer=table.ana) == []
    assert [nudges(table, each) for each in (table.ana, table.bo)] == [1, 0]
    assert [nudges(table, each, crypt) for each in (table.ana, table.bo)] == [0, 1]


async def test_a_ping_that_a_channel_refuses_is_reported_and_not_counted(table):
    vault = table.guild.create_text_channel("vault")
    await table.do(table.gm, "table link", channel=vault)
    await call(table, "Ana")
    await call(table, "Bo", at=vault)
    table.env.inject_error("POST", f"/channels/{vault.id}/messages", status=403, code=50013)
    ping = await nudge(table)
    assert notified(table, ping) == {table.ana.id}
    assert "could not post where the game waits for Bo" in text(ping.followups[0])
    assert notified(table, await nudge(table, at=vault)) == {table.bo.id}


async def test_each_table_has_its_own_button(table):
    heist = table.guild.create_text_channel("heist")
    await table.do(table.gm, "session start", at=heist)
    await table.do(table.bo, "session join", at=heist)
    await call(table)
    await call(table, "Bo", at=heist)
    assert labels(await table.do(table.gm, "pending")) == ["Nudge: the-table", "Nudge: heist"]
    await nudge(table, label="Nudge: heist")
    assert (nudges(table, table.bo, heist), nudges(table, table.bo)) == (1, 0)


async def test_a_nudge_gives_away_no_secret(table):
    await table.do(table.ana, "roll", dice="1d20", label="Palm the ring", secret=True)
    await table.do(table.gm, "gm fumble")
    await call(table, "Bo", dc=37, secret=True)
    lines = text(await nudge(table)).split("\n")[1:-1]
    assert [line.split(" · ")[:-1] for line in lines] == [
        ["Ana: counter or pass a fumble", "under a minute"],
        ["Bo: roll Spot", "under a minute"],
    ]


async def test_the_gm_is_told_when_there_are_more_than_go_at_once(table, monkeypatch):
    monkeypatch.setattr(limits, "NUDGES_AT_ONCE", 2)
    await call(table, "everyone")
    first = await nudge(table)
    assert len(notified(table, first)) == 2 and "Nudge again" in text(first.followups[0])
    assert notified(table, await nudge(table)) == {table.cy.id}


async def test_undo_passes_over_a_nudge(table):
    check = await call(table)
    await nudge(table)
    await table.do(table.gm, "gm undo")
    assert "undone" in text(check).lower()
