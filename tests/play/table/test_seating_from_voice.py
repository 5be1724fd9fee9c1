"""Seating a party from the GM's voice channel, and playing in its chat."""

import pytest

from tests.support.cards import text


@pytest.fixture
async def tavern(world):
    """Ana, Bo and Cy have characters. The GM is in the voice channel, whose chat is in use."""
    for member, name in ((world.ana, "Ana"), (world.bo, "Bo"), (world.cy, "Cy")):
        await world.do(member, "character create", name=name)
    world.channel = world.guild.create_voice_channel("Tavern")
    await world.gm.join_voice(world.channel)
    return world


async def test_those_in_voice_with_a_character_are_seated_and_the_rest_invited(tavern):
    newcomer = tavern.member("Dee")
    music = tavern.guild.add_member(tavern.env.create_user("Jukebox", bot=True))
    await tavern.do(tavern.bo, "character create", name="Bo's spare")
    for member in (tavern.ana, tavern.bo, newcomer, music):
        await member.join_voice(tavern.channel)
    await tavern.cy.join_voice(tavern.guild.create_voice_channel("Elsewhere"))

    board = (await tavern.do(tavern.gm, "session start", party="voice")).response
    assert await tavern.pools() == {"Ana": 3, "GM": 4}
    invitation = f"{tavern.bo.mention} {newcomer.mention} Press Join to play."
    assert board.content == invitation
    await tavern.do(tavern.ana, "fate spend")
    assert board.content == invitation


async def test_last_sessions_players_who_are_not_in_voice_sit_out(tavern):
    await tavern.do(tavern.gm, "session start")
    await tavern.do(tavern.ana, "session join")
    await tavern.do(tavern.bo, "session join")
    await tavern.do(tavern.gm, "session end")
    await tavern.do(tavern.bo, "character create", name="Bo's spare")
    await tavern.bo.join_voice(tavern.channel)
    await tavern.cy.join_voice(tavern.channel)
    board = await tavern.do(tavern.gm, "session start", party="voice")
    assert "Ana" not in text(board) and not board.response.content
    pools = await tavern.pools()
    assert (pools["Bo"], pools["Cy"], pools["GM"], pools.get("Ana", 0)) == (3, 3, 5, 0)


async def test_the_gms_own_character_is_not_seated(tavern):
    await tavern.do(tavern.gm, "character create", name="Gwen")
    board = await tavern.do(tavern.gm, "session start", party="voice")
    assert await tavern.pools() == {"GM": 3} and not board.response.content


async def test_voice_is_known_after_a_restart_and_from_a_text_channel(tavern):
    await tavern.ana.join_voice(tavern.channel)
    await tavern.restart()
    tavern.channel = tavern.guild.create_text_channel("dice")
    await tavern.do(tavern.gm, "session start", party="voice")
    assert await tavern.pools() == {"Ana": 3, "GM": 4}


async def test_a_gm_who_is_not_in_voice_is_told(tavern):
    await tavern.gm.leave_voice()
    await tavern.refused(tavern.run(tavern.gm, "session start", party="voice"), "no voice channel")


async def test_a_voice_chat_has_a_live_board_and_no_pin_or_warning(tavern):
    await tavern.ana.join_voice(tavern.channel)
    started = await tavern.do(tavern.gm, "session start", party="voice")
    await tavern.press(tavern.ana, started, "Spend fate die")
    assert "Ana\n2 fate dice" in text(started)
    assert not started.followups
    assert not [call for call in tavern.env.http_requests if "pins" in call.path]
