"""`party`: who is seated when `/session start` does not say."""

import pytest

from tests.support.cards import text
from tests.support.exported import seated

SEATED = {"last": {"Ana", "Bo", "Cy"}, "voice": {"Bo"}, "none": set()}


@pytest.fixture
async def between(table):
    """Between sessions, with only Bo in the GM's voice channel."""
    tavern = table.guild.create_voice_channel("Tavern")
    for member in (table.gm, table.bo):
        await member.join_voice(tavern)
    await table.do(table.gm, "session end")
    return table


@pytest.mark.parametrize("party", SEATED)
async def test_the_setting_says_who_is_seated(between, party):
    await between.do(between.gm, "table settings", party=party)
    await between.do(between.gm, "session start")
    assert await seated(between) == SEATED[party]
    assert (await between.pools())["GM"] == 3 + len(SEATED[party])


@pytest.mark.parametrize(
    ("setting", "option"), [("none", "last"), ("voice", "none"), ("last", "voice")]
)
async def test_the_option_overrides_it_for_that_session_only(between, setting, option):
    await between.do(between.gm, "table settings", party=setting)
    await between.do(between.gm, "session start", party=option)
    assert await seated(between) == SEATED[option]
    assert (await between.export())["settings"]["party"] == setting


async def test_a_gm_who_is_not_in_voice_is_told_how_to_start_anyway(between):
    await between.do(between.gm, "table settings", party="voice")
    await between.gm.leave_voice()
    await between.refused(between.run(between.gm, "session start"), "add party:last")
    await between.do(between.gm, "session start", party="last")
    assert await seated(between) == SEATED["last"]


async def test_a_change_unseats_nobody_in_the_running_session(table):
    changed = await table.do(table.gm, "table settings", party="none")
    assert "from the next session's start" in text(changed)
    assert await seated(table) == SEATED["last"]


async def test_undoing_the_start_gives_the_last_party_back(between):
    await between.do(between.gm, "table settings", party="none")
    await between.do(between.gm, "session start")
    await between.do(between.gm, "gm undo")
    await between.do(between.gm, "session start", party="last")
    assert await seated(between) == SEATED["last"]
