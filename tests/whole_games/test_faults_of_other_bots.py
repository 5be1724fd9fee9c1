"""Faults that users of other dice bots have met. None of them may happen here."""

import re

import pytest

from bot.play.engine.turn import Turn
from tests.support.cards import raw_text, text
from tests.support.harness import is_refusal
from tests.support.servers import add_manager

START = {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}


@pytest.mark.parametrize(("face", "title"), [(13, "15: success"), (12, "14: failure")])
async def test_the_modifier_counts_before_the_comparison(table, face, title):
    roll = await table.do(table.ana, "roll", dice="1d20+2", target=15, faces=[face])
    assert roll.response.embeds[0].title == f"Ana rolls {title}"


@pytest.mark.parametrize(
    "typed", ["@everyone", "<@&{role}>", "[a](https://a.test) [b](https://b.test)", "# heading"]
)
async def test_names_labels_and_reasons_show_as_typed(table, typed):
    typed = typed.format(role=table.guild.create_role("Heroes", mentionable=True).id)
    dee = table.member("Dee")
    replies = [
        await table.do(dee, "character create", name=typed),
        await table.do(table.ana, "roll", dice="1d20", label=typed),
        await table.do(table.gm, "fate award", to="Bo", reason=typed),
        await table.do(table.gm, "history"),
        table.board,
    ]
    for reply in replies:
        assert ("@Heroes" if "<@&" in typed else typed) in text(reply)
        live = re.sub(r"\\.", "", raw_text(reply))
        assert not re.search(r"@everyone|<@&|\]\(|://|# heading", live)
        assert table.pinged(reply) == set()


async def test_story_dice_work_in_a_voice_channels_chat(world):
    world.channel = world.guild.create_voice_channel("Tavern")
    await world.seat_party()
    await world.do(world.ana, "story", dice=1, faces=[4])
    assert (await world.pools("story_dice"))["Ana"] == 5


async def test_a_new_post_of_a_linked_forum_spends_from_the_same_pool(table):
    forum = table.guild.create_forum_channel("scenes")
    await table.do(table.gm, "table link", channel=forum)
    await table.do(table.ana, "fate spend", at=await table.thread("The bridge", forum))
    assert await table.pools() == START | {"Ana": 2}


async def test_one_member_has_a_die_size_at_each_table(table):
    other = table.guild.create_text_channel("other")
    await table.do(table.bo, "session start", at=other)
    await table.do(table.ana, "character create", at=other, name="Zed", level=12)
    for channel in (table.channel, other, table.channel):
        await table.do(table.ana, "fate spend", at=channel)
    assert table.dice.rolled == [20, 8, 20]


async def test_the_gm_spends_for_an_absent_player(table):
    spend = await table.do(table.gm, "fate spend", character="Bo", faces=[7])
    assert await table.pools() == START | {"Bo": 2}
    assert text(spend).startswith("Bo's roll") and "fate die (by Gail)" in text(spend)
    assert "Bo added 7 (d10) to a roll. (By Gail.)" in text(await table.do(table.cy, "history"))


async def test_a_secret_total_reaches_no_player(table):
    secret = await table.do(table.gm, "roll", dice="1d20+770", secret=True, faces=[7])
    assert secret.response.ephemeral and "777" in text(secret)
    seen = [
        text(await table.do(table.ana, "history")),
        text(await table.do(table.ana, "gm fumble")),
        text(table.board),
        str(await table.ana.autocomplete(table.channel, "gm fumble", "roll", "")),
        (await table.download(table.ana)).decode(),
    ]
    assert not re.search(r"\b777\b", "\n".join(seen))


async def test_the_history_is_this_tables_newest_first(table):
    other = table.guild.create_text_channel("other")
    await table.do(table.gm, "session start", at=other)
    for number in range(12):
        await table.do(table.ana, "roll", dice="1d20", label=f"here {number}")
        await table.do(table.gm, "roll", at=other, dice="1d20", label=f"there {number}")
    page = await table.do(table.ana, "history", kind="roll")
    shown = text(page) + text(await table.press(table.ana, page, "Older"))
    assert re.findall(r"\((t?here \d+)\)", shown) == [f"here {n}" for n in reversed(range(12))]


async def test_a_board_that_cannot_be_edited_costs_nothing_and_the_gm_is_told_once(table):
    await table.restart()
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    first, second = [await table.do(table.ana, "fate spend", faces=[9]) for _ in range(2)]
    assert "+9" in text(first) and (await table.pools())["Ana"] == 1
    (warning,) = first.followups
    assert "View Channel" in text(warning) and table.pinged(warning) == {table.gm.id}
    assert not second.followups


async def test_a_bare_spend_rolls_and_asks_nothing(table):
    spend = await table.do(table.ana, "fate spend", faces=[11])
    assert not spend.modal and not spend.response.ephemeral
    assert "+11" in text(spend) and "with 2 fate dice" in text(spend)


async def test_awards_have_no_cap_and_do_not_carry_over(table):
    await table.do(table.gm, "fate award", to="Ana", dice=9)
    assert (await table.pools())["Ana"] == 12
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    assert await table.pools() == START


async def test_a_failure_inside_the_bot_loses_no_die(table, monkeypatch):
    table.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(Turn, "record", lambda *args, **facts: 1 / 0)
        failed = await table.run(table.ana, "fate spend")
    assert is_refusal(failed) and "Nothing was changed" in text(failed)
    assert await table.pools() == START


async def test_one_undo_reverses_an_award_to_four_and_its_mirror(table):
    await table.do(table.member("Dee"), "character create", name="Di")
    await table.do(table.gm, "fate award", to="everyone")
    assert await table.pools() == {"Ana": 4, "Bo": 4, "Cy": 4, "Di": 4, "GM": 11}
    await table.do(table.gm, "gm undo")
    assert await table.pools() == START | {"Di": 3, "GM": 7}


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("fate award", {"to": "Anna"}),
        ("fate spend", {"character": "Anna"}),
        ("session join", {"character": "Anna"}),
        ("gm adjust", {"to": "Anna", "pool": "fate", "change": 1}),
        ("battle start", {"combatants": "Anna"}),
        ("history", {"character": "Anna"}),
    ],
)
async def test_a_misspelt_name_is_refused_with_the_closest(table, command, options):
    await table.refused(table.run(table.gm, command, **options), "Closest: Ana")


async def test_a_button_from_last_session_says_so(table):
    roll = table.frozen(await table.do(table.ana, "roll", dice="1d20"))
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    await table.refused(table.ana.click(roll, label="Add fate die"), "session 1", "ended")


async def test_two_quick_clicks_with_one_die_left(table):
    await table.do(table.ana, "fate spend", dice=2)
    roll = table.frozen(await table.do(table.ana, "roll", dice="1d20"))
    clicks = [await table.ana.click(roll, label="Add fate die") for _ in range(2)]
    assert [is_refusal(click) for click in clicks] == [False, True]
    assert (await table.pools())["Ana"] == 0


async def test_the_gm_role_gives_no_power_at_another_gms_table(table):
    role = table.guild.create_role("GMs")
    owner = table.member("Olive", roles=[role])
    await table.do(add_manager(table), "server gm-role", role=role)
    await table.do(owner, "character create", name="Di")
    await table.refused(table.run(owner, "fate award", to="Di"), "Only a GM of this table")
