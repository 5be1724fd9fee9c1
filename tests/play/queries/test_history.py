"""`/history`: its pages and its filters."""

import re

from tests.support.cards import labels, raw_text, text


def numbers(page):
    return [int(number) for number in re.findall(r"^`(\d+)`", text(page), re.MULTILINE)]


async def test_pages_go_both_ways_and_hold_still_while_play_goes_on(table):
    for _ in range(19):
        await table.do(table.ana, "roll", dice="1d20")
    page = await table.bo.slash(table.channel, "history")
    assert page.response.ephemeral
    assert (numbers(page), labels(page)) == ([*range(23, 13, -1)], ["Older", "Details"])
    await table.do(table.ana, "roll", dice="1d20")
    await table.restart()
    for button, newest, oldest, buttons in (
        ("Older", 13, 4, ["Newer", "Older"]),
        ("Older", 3, 1, ["Newer"]),
        ("Newer", 13, 4, ["Newer", "Older"]),
        ("Newer", 23, 14, ["Newer", "Older"]),
        ("Newer", 24, 24, ["Older"]),
    ):
        await table.press(table.bo, page, button)
        assert numbers(page) == [*range(newest, oldest - 1, -1)]
        assert labels(page) == [*buttons, "Details"]


async def test_an_entry_is_one_short_line_and_the_rest_is_a_press_away(table):
    reason = "For holding the bridge " * 8 + "alone"
    await table.do(table.gm, "fate award", to="Ana", reason=reason)
    await table.env.advance_time(3 * 60 * 60)
    await table.do(table.gm, "roll", dice="1d20", secret=True)
    page = await table.gm.slash(table.channel, "history")
    brief = text(page)
    _, *lines = filter(None, brief.splitlines())
    assert [line[0] for line in lines] == [*"<`<`````"] and max(map(len, lines)) < 100
    assert lines[1].endswith("(secret)") and reason not in brief
    await table.press(table.gm, page, "Details")
    assert reason in text(page) and "Ana +1 fate" in text(page)
    await table.press(table.gm, page, "In brief")
    assert text(page) == brief


async def test_details_are_of_the_same_entries_and_a_players_brief_page_has_no_more(table):
    for _ in range(12):
        await table.do(table.ana, "roll", dice="1d20")
        await table.do(table.gm, "roll", dice="1d20+7700", secret=True)
    page = await table.bo.slash(table.channel, "history", kind="roll")
    assert "770" not in text(page)
    await table.press(table.bo, page, "Older")
    brief = re.findall(r"^`.*", text(page), re.MULTILINE)
    await table.press(table.bo, page, "Details")
    assert numbers(page) == [7, 5] and re.findall(r"^`.*", text(page), re.MULTILINE) == brief


async def test_filters_work_alone_and_together(table):
    gm = table.gm
    await table.do(table.ana, "story", dice=1)  # 5
    await table.do(gm, "fate award", to="Bo")
    await table.do(gm, "session end")
    await table.do(gm, "session start")  # 8
    await table.do(gm, "fate award", to="everyone")
    await table.do(gm, "roll", dice="1d20")
    await table.do(table.bo, "gm fumble")  # 11
    await table.do(table.bo, "character edit", character="Bo", name="Beau")
    await table.do(table.bo, "session leave")
    for filters, expected in (
        ({"kind": "award"}, [9, 6]),
        ({"kind": "story"}, [5]),
        ({"kind": "spend"}, [11]),
        ({"session": 1}, [7, 6, 5, 4, 3, 2, 1]),
        ({"character": "beau"}, [13, 12, 11, 9, 8, 6, 3]),
        ({"character": table.ana.mention, "session": 1}, [5, 2]),
        ({"character": "GM"}, [11, 10]),
        ({"character": "Beau", "kind": "award", "session": 2}, [9]),
        ({"kind": "battle"}, []),
    ):
        assert numbers(await table.do(table.cy, "history", **filters)) == expected, filters
    await table.refused(table.run(table.cy, "history", session=3), "2 sessions")


async def test_a_filter_lasts_from_page_to_page_and_secrets_leave_no_gaps(table):
    for _ in range(12):
        await table.do(table.ana, "roll", dice="1d20")
        await table.do(table.ana, "roll", dice="1d20", secret=True)
        await table.do(table.bo, "roll", dice="1d20")
    page = await table.do(table.cy, "history", character="Ana", kind="roll", session=1)
    assert numbers(page) == [*range(38, 8, -3)]
    await table.press(table.cy, page, "Older")
    assert (numbers(page), labels(page)) == ([8, 5], ["Newer", "In brief"])


async def test_a_line_says_what_moved_and_whether_it_stands(table):
    await table.do(table.gm, "fate award", to="Ana", reason="Leadership")
    await table.do(table.gm, "gm undo")
    shown = text(await table.do(table.bo, "history"))
    assert "~~Gail awarded 1 fate die to Ana: “Leadership”.~~ (undone)" in shown
    assert "Ana +1 fate, The GM +1 fate" in shown and "The GM −1 fate, Ana −1 fate" in shown


async def test_long_entries_are_whole_with_fewer_to_a_page_and_none_is_skipped(table):
    tales = [f"Tale {n} {'*word* ' * 120}\n\nA second paragraph." for n in range(4)]
    for tale in tales:
        form = await table.press(
            table.ana, await table.do(table.ana, "story", dice=1, faces=[3]), "Narrate"
        )
        await table.ana.submit_modal(form, {"narration": tale, "consequence": "_" * 1000})
    page = await table.do(table.bo, "history")
    for label, order in (("Older", range(12, 0, -1)), ("Newer", range(1, 13))):
        seen, read = [], ""
        while True:
            assert len(raw_text(page)) <= 6000
            seen += sorted(numbers(page), reverse=label == "Older")
            read += text(page)
            if label not in labels(page):
                break
            await table.press(table.bo, page, label)
        assert seen == list(order)
        assert all(tale.replace(" \n\n", "\n\n> ") in read for tale in tales)
        assert read.count("_" * 1000) == 4
