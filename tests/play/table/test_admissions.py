"""`roster`: whether a GM has to approve each Join."""

import pytest

from tests.support.cards import labels, picks, text
from tests.support.channels import now
from tests.support.erasure import forget
from tests.support.exported import seated
from tests.support.pending import recall
from tests.support.servers import another_channel, appoint
from tests.support.sheet_imports import bring_in
from tests.support.sheet_stat_blocks import pathfinder
from tests.support.transfers import restore


@pytest.fixture
async def locked(table):
    """The GM has locked the roster and unseated Cy."""
    await table.do(table.gm, "table settings", roster="locked")
    await table.do(table.gm, "session leave", character="Cy")
    return table


async def test_an_open_roster_lets_someone_whom_the_gm_unseated_straight_back(table):
    await table.do(table.gm, "session leave", character="Cy")
    assert "Cy took a seat" in text(await table.press(table.cy, table.board, "Join"))


async def test_a_locked_roster_makes_a_join_a_request_that_only_a_gm_approves(locked):
    request = await locked.press(locked.cy, locked.board, "Join")
    assert "Casey asks to play Cy (level 12, neutral evil)" in text(request)
    assert locked.pinged(request) == {locked.gm.id}
    assert await seated(locked) == {"Ana", "Bo"}
    await locked.refused(locked.run(locked.cy, "session join"), "asked for a seat already")
    for label in ("Approve", "Deny"):
        await locked.refused(locked.cy.click(request.response, label=label), "Only a GM")

    await locked.restart()
    stale = locked.frozen(request)
    await locked.press(locked.gm, request, "Approve")
    assert "Cy took a seat" in text(request) and not labels(request)
    assert await locked.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}
    for label in ("Approve", "Deny"):
        await locked.refused(locked.gm.click(stale, label=label), "no longer waits")


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_by_post_the_player_is_pinged_when_approved(locked, pace):
    await locked.do(locked.gm, "table settings", pace=pace)
    approved = await locked.press(locked.gm, await locked.do(locked.cy, "session join"), "Approve")
    pings = [locked.pinged(each) for each in approved.followups]
    assert pings == ([{locked.cy.id}] if pace == "post" else [])


async def test_a_slow_request_and_a_slow_answer_leave_one_true_card(locked, slow):
    await locked.cy.click(locked.board, label="Join")
    (request,) = [m for m in locked.channel.history(viewer=locked.ana) if "asks to" in text(m)]
    assert locked.pinged(request) == {locked.gm.id}
    await locked.gm.click(request, label="Approve")
    assert not labels(now(locked, request)) and "Cy" in text(now(locked, request))
    assert "Cy" in text(locked.board)


async def test_a_denial_holds_for_the_session_whatever_the_character(locked):
    request = await locked.do(locked.cy, "session join")
    await locked.press(locked.gm, request, "Deny")
    assert "Gail turned down Casey's request" in text(request) and not labels(request)
    made = await locked.do(locked.cy, "character create", name="Zed")
    assert "turned down" in text(made) and not locked.pinged(made)
    await locked.do(locked.cy, "character delete", character="Cy")
    for options in ({}, {"character": "Zed"}):
        await locked.refused(locked.run(locked.cy, "session join", **options), "turned down")

    await locked.do(locked.gm, "session end")
    await locked.do(locked.gm, "session start")
    assert labels(await locked.do(locked.cy, "session join")) == ["Approve", "Deny"]


async def test_a_new_character_waits_too_however_it_is_made(locked):
    dee, eli, fay = map(locked.member, ("Dee", "Eli", "Fay"))
    form = await locked.press(eli, locked.board, "Join")
    requests = [
        await locked.do(dee, "character create", name="Dara"),
        await eli.submit_modal(form, {"name": "Eld", "level": "2", "alignment": ["N"]}),
        (await bring_in(locked, fay, pathfinder("Fen"))).followups[0],
    ]
    assert await seated(locked) == {"Ana", "Bo"}
    for request in requests:
        await locked.press(locked.gm, request, "Approve")
    assert await seated(locked) == {"Ana", "Bo", "Dara", "Eld", "Fen"}


async def test_an_approved_swap_keeps_the_counts_and_adds_no_seat(locked):
    await locked.do(locked.ana, "fate spend")
    await locked.do(locked.ana, "character create", name="Zed")
    request = await locked.do(locked.ana, "session join", character="Zed")
    assert await seated(locked) == {"Ana", "Bo"}
    await locked.press(locked.gm, request, "Approve")
    assert await seated(locked) == {"Zed", "Bo"} and (await locked.pools())["Zed"] == 2


@pytest.mark.parametrize("label", ["Approve", "Deny"])
async def test_undoing_an_answer_makes_the_request_wait_again(locked, label):
    request = await locked.do(locked.cy, "session join")
    await locked.press(locked.gm, request, label)
    await locked.do(locked.gm, "gm undo")
    assert await seated(locked) == {"Ana", "Bo"}
    await locked.press(locked.gm, request, "Approve")
    assert "Cy" in await seated(locked)


async def test_a_request_is_settled_by_a_seat_from_the_gm_or_by_opening_the_roster(locked):
    dee = locked.member("Dee")
    first = await locked.do(locked.cy, "session join")
    second = await locked.do(dee, "character create", name="Dara")
    await locked.do(locked.gm, "session join", character="Cy")
    await locked.do(locked.gm, "table settings", roster="open")
    await locked.do(dee, "session join")
    for request in (first, second):
        assert "They have one now" in text(request) and not labels(request)


async def test_a_request_lapses_with_the_session(locked):
    request = await locked.do(locked.cy, "session join")
    stale = locked.frozen(request)
    await locked.do(locked.gm, "session end")
    assert "lapsed" in text(request) and not labels(request)
    await locked.do(locked.gm, "session start")
    await locked.refused(locked.gm.click(stale, label="Approve"), "no longer waits")
    assert await seated(locked) == {"Ana", "Bo"}


async def test_a_request_lapses_when_its_member_is_made_a_gm(locked):
    request = await locked.do(locked.cy, "session join")
    await appoint(locked, locked.cy)
    assert "lapsed" in text(request) and not labels(request)


async def test_one_who_deletes_the_character_can_ask_with_another(locked):
    first = await locked.do(locked.cy, "session join")
    await locked.do(locked.cy, "character delete", character="Cy")
    await locked.refused(locked.gm.click(first.response, label="Approve"), "deleted")
    second = await locked.do(locked.cy, "character create", name="Zed")
    assert "lapsed" in text(first)
    await locked.press(locked.gm, second, "Approve")
    assert await seated(locked) == {"Ana", "Bo", "Zed"}


async def test_a_name_that_is_taken_is_refused_on_asking_and_on_approving(locked):
    dee = locked.member("Dee")
    await locked.refused(locked.run(dee, "character create", name="ana"), "Another ana")
    request = await locked.do(dee, "character create", name="Cy")
    await locked.press(locked.gm, await locked.do(locked.cy, "session join"), "Approve")
    await locked.refused(locked.gm.click(request.response, label="Approve"), "Another Cy")


async def test_approval_from_afar_puts_them_in_the_battle_where_they_asked(locked):
    cellar, lobby = await locked.thread("Cellar"), await another_channel(locked, "lobby")
    await locked.do(locked.gm, "battle start", at=cellar, combatants="Ana, Rat")
    battle = await locked.do(locked.gm, "battle start")
    request = await locked.do(locked.cy, "session join")
    await lobby.press(locked.gm, await recall(lobby, locked.gm, "Casey"), "Approve")
    assert "Cy" in text(battle) and "They have one now" in text(request)


async def test_an_approved_request_is_the_players_own_act(locked):
    there = await another_channel(locked)
    await there.do(locked.gm, "session start")
    await there.do(locked.cy, "session join")
    await locked.press(locked.gm, await locked.do(locked.cy, "session join"), "Approve")
    assert "Cy 12 → 13" in text(await locked.do(locked.gm, "gm level-up", who="Cy"))


@pytest.mark.parametrize(
    ("roster", "party"), [("open", {"Ana", "Cy", "Dara"}), ("locked", {"Ana"})]
)
async def test_being_in_voice_gets_nobody_past_the_lock(locked, roster, party):
    dee, voice = locked.member("Dee"), locked.guild.create_voice_channel("Tavern")
    await locked.do(locked.ana, "session leave")
    await locked.do(locked.gm, "session end")
    await locked.do(locked.gm, "table settings", roster=roster)
    await locked.do(dee, "character create", name="Dara")
    for member in (locked.gm, locked.ana, locked.cy, dee):
        await member.join_voice(voice)
    await locked.do(locked.gm, "session start", party="voice")
    assert await seated(locked) == party


async def test_nor_does_going_back_to_an_earlier_character(table):
    await table.do(table.cy, "character create", name="Zed")
    await table.do(table.cy, "session join", character="Zed")
    await table.do(table.gm, "table settings", roster="locked")
    await table.do(table.gm, "session leave", character="Zed")
    await table.do(table.gm, "session end")
    await table.do(table.cy, "character delete", character="Zed")
    voice = table.guild.create_voice_channel("Tavern")
    for member in (table.gm, table.ana, table.cy):
        await member.join_voice(voice)
    await table.do(table.gm, "session start", party="voice")
    assert await seated(table) == {"Ana"}


async def test_an_export_made_while_a_request_waits_imports_as_a_locked_table(locked):
    await locked.do(locked.cy, "session join")
    there = await another_channel(locked)
    await restore(there, await locked.download())
    assert "Casey asked for a seat for Cy" in text(await there.do(locked.gm, "history"))
    await there.press(locked.gm, await there.do(locked.cy, "session join"), "Approve")
    assert (await seated(there), await seated(locked)) == ({"Ana", "Bo", "Cy"}, {"Ana", "Bo"})


@pytest.mark.parametrize("denied", [False, True])
async def test_forgetting_a_member_erases_their_request(locked, denied):
    dee = locked.member("Deirdre")
    request = await locked.do(dee, "character create", name="Dara")
    stale = locked.frozen(request)
    if denied:
        await locked.press(locked.gm, request, "Deny")
    await forget(locked, dee)
    stored = "".join(locked.dump())
    assert not any(word in stored for word in ("Deirdre", "Dara", str(dee.id)))
    assert not labels(now(locked, request.response))
    await locked.refused(locked.gm.click(stale, label="Approve"), "no longer waits")
    assert not picks(await locked.run(locked.gm, "pending"))
    await restore(await another_channel(locked), await locked.download())
