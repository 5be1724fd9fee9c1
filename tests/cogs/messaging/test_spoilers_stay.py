"""P1: whatever is typed under a spoiler stays under one, wherever it is shown."""

import csv
import io

import pytest

from tests.support.cards import controls, raw_text, text
from tests.support.exported import chronicle
from tests.support.harness import is_question
from tests.support.markdown import in_the_clear, under_spoilers
from tests.support.posting import click_narrate, narrate_post, roll_post, write

SECRET = "zq"
TALES = [
    "She nods. ||zq did it.||",
    "||zq one\n\nzq two|| and ||zq||",
    "`a || b` then ||zq, it`s *zq*||",
    "> as you said || Bo\n||zq||",
    "a" * 70 + " ||" + "zq " * 1200 + "||",
    "*" * 600 + " ||" + "zq* " * 500 + "||",
]


def check_message(message):
    message = getattr(message, "response", message)
    drawn, bare = [message.content or ""], []
    for embed in message.embeds:
        drawn += [embed.description or "", *(field.value for field in embed.fields)]
        bare += [embed.title or "", embed.footer.text or ""]
    for control in controls(message):
        options = control.get("options", ())
        bare += [
            control.get("label", ""),
            *(x["label"] + x.get("description", "") for x in options),
        ]
    assert SECRET not in "".join((*map(in_the_clear, drawn), *bare)), raw_text(message)


async def check_everywhere(table):
    for member in (table.gm, table.bo):
        check_message(await member.slash(table.channel, "history"))
        check_message(await table.do(member, "history"))
        check_message(await table.do(member, "pending"))
        assert SECRET not in "".join(
            map(in_the_clear, (await chronicle(table, member)).split("\n"))
        )
        sheet = (await table.download(member, format="csv")).decode()
        for cell in (cell for row in csv.reader(io.StringIO(sheet)) for cell in row):
            assert SECRET not in in_the_clear(cell), cell
    for command, option in (("gm undo", "entry"), ("fate spend", "roll"), ("history", "session")):
        offered = await table.gm.autocomplete(table.channel, command, option, "")
        assert not any(SECRET in each["name"] for each in offered)
    for message in table.channel.history():
        if message.author.id == table.env.bot.user.id:
            check_message(message)


@pytest.mark.parametrize("tale", TALES, ids=range(len(TALES)))
@pytest.mark.parametrize(
    "rolls", ["[[story 1]]", "[[1d20]] [[story 1]]", "[[1d20]]" * 49 + "[[story 1]]"], ids="123"
)
async def test_a_post_taken_as_narration(table, tale, rolls):
    table.dice.default = 4
    card = await roll_post(table, table.ana, rolls)
    await narrate_post(table, table.ana, tale)
    assert SECRET in under_spoilers(await chronicle(table))
    assert len(tale) > 100 or SECRET in text(card)
    await check_everywhere(table)


async def test_a_narration_form_with_loose_bars_in_each_neighbour(table):
    al = table.member("Al || he`s")
    await table.do(al, "character create", name="Al")
    card = await table.do(al, "story", dice=1, faces=[3])
    form = await table.press(al, card, "Narrate")
    await al.submit_modal(form, {"narration": "a || b", "consequence": "||zq isn`t here||"})
    assert "a || b" in text(card) and SECRET in text(card)
    for shown in (card, await al.slash(table.channel, "history"), await table.do(al, "history")):
        check_message(shown)
    assert SECRET not in in_the_clear(await chronicle(table))


@pytest.mark.parametrize("words", ["||zq||", f"for ||{'zq ' * 14}||"])
async def test_a_label_a_reason_or_a_name(table, words):
    gm, ana = table.gm, table.ana
    form = await table.do(gm, "attack save")
    await gm.submit_modal(form, {"name": words, "to_hit": "+30", "damage": "1d4", "effect": words})
    for member, command, options in [
        (gm, "gm attack", {"name": words, "on": "Bo", "ac": 1}),
        (gm, "gm resolve", {}),
        (gm, "roll", {"dice": "1d20; 1d20", "npc": words}),
        (gm, "fate award", {"to": "Bo", "reason": words}),
        (gm, "gm adjust", {"to": "Bo", "pool": "fate", "change": 1, "reason": words}),
        (table.bo, "fate claim", {"trigger": "good", "note": words}),
        (table.bo, "roll", {"dice": "1d20", "label": words, "target": 3}),
        (table.bo, "fate spend", {}),
        (gm, "gm fumble", {}),
        (table.cy, "roll", {"dice": f"1d20 {words}; 1d6 # {words}"}),
        (ana, "character edit", {"character": "Ana", "statements": f"{words}; a ||zq; zq||"}),
        (ana, "story", {"dice": 1, "action": words, "statement": words, "faces": [4, 4]}),
        (ana, "sheet add", {"name": words, "dice": "+5", "damage": "1d6"}),
        (ana, "roll", {"dice": words, "target": 1}),
        (gm, "check", {"what": words, "dc": 10}),
    ]:
        result = await table.run(member, command, **options)
        assert not is_question(result), text(result)
        check_message(result)
    check_message(await table.press(ana, table.board, "With a statement"))
    await check_everywhere(table)
    await table.do(gm, "session end")
    await table.do(gm, "session start", name=words)
    await check_everywhere(table)


async def test_the_question_of_which_roll_a_post_narrates(table):
    for action in ("to ||zq||", "Leap"):
        await table.do(table.ana, "story", dice=1, action=action, faces=[4])
    post = await write(table, table.ana, "So it goes.")
    check_message(await table.asked(click_narrate(table, table.ana, post)))


async def test_the_chronicle_has_the_last_narration_that_stands_where_the_first_was(table):
    card = await table.do(table.ana, "story", dice=1, faces=[4])
    for words in ("First draft", "Second draft", "Third draft"):
        form = await table.press(
            table.ana, card, "Edit narration" if "draft" in text(card) else "Narrate"
        )
        await table.ana.submit_modal(form, {"narration": words})
        if words == "First draft":
            await table.do(table.bo, "roll", dice="1d20", label="Later")
    await table.do(table.gm, "gm undo")
    story = await chronicle(table)
    assert story.count("draft") == 1 and story.index("Second draft") < story.index("Later")
