"""A command that the bot names can be pressed. One that a user typed is only text."""

import re

import pytest

from cogs.messaging.command_mentions import CommandMentions
from cogs.messaging.reply import Reply
from cogs.messaging.text import CONTENT_LIMIT, Embed
from tests.support.cards import raw_text, text

TYPED = ["/roll", "Use /roll now", "(/roll)", "`/roll`", "a\\ /roll", "Go. /session join swaps"]


def mentioned(message):
    return re.findall(r"(?<!\\)</([a-z -]+):[0-9]+>", raw_text(message))


def drawn(world, reply):
    world.env.bot.desk.cards.people.commands.put_in(reply)
    return reply


async def test_a_card_an_edit_and_a_refusal_name_a_command_by_its_top_level_id(table):
    ids = {command.name: command.id for command in await table.env.bot.tree.fetch_commands()}
    assert f"</monster add:{ids['monster']}>" in raw_text(await table.do(table.gm, "monster list"))
    await table.do(table.gm, "session end")
    start = f"</session start:{ids['session']}>"
    assert start in raw_text(table.board) and "`" not in raw_text(table.board)
    assert f"with {start}." in raw_text(await table.run(table.ana, "fate spend"))


@pytest.mark.parametrize("typed", TYPED)
async def test_what_a_user_typed_is_never_a_mention_on_a_card(table, typed):
    for member, command, options in (
        (table.ana, "character edit", {"character": "Ana", "name": typed, "statements": typed}),
        (table.ana, "roll", {"dice": "1d20", "label": typed}),
        (table.gm, "fate award", {"to": "Bo", "reason": typed}),
        (table.ana, "history", {}),
        (table.ana, "session board", {}),
    ):
        card = await table.do(member, command, **options)
        assert typed in text(card) and not mentioned(card)


@pytest.mark.parametrize("typed", TYPED)
async def test_a_refusal_mentions_its_own_advice_and_not_what_it_repeats(table, typed):
    gm = table.gm
    unknown = await table.run(gm, "sheet add", who=typed, name="Bite", dice="+1")
    assert typed in text(unknown) and mentioned(unknown) == ["npc add", "monster add"]
    await table.do(table.ana, "character edit", character="Ana", name=typed)
    await table.do(gm, "battle start")
    stored = await table.run(gm, "battle add", combatants=table.ana.mention)
    assert typed in text(stored) and mentioned(stored) == ["battle remove"]


async def test_a_refusal_that_lists_history_mentions_nothing_in_it(table):
    await table.do(table.ana, "roll", dice="1d20", label="then /roll again")
    await table.do(table.ana, "fate spend")
    await table.do(table.ana, "roll", dice="1d20")
    refusal = await table.run(table.gm, "gm undo", entry="5")
    assert "then /roll again" in text(refusal) and mentioned(refusal) == ["gm adjust"]


async def test_a_hidden_name_changes_no_refusal(table):
    before = raw_text(await table.run(table.ana, "session end"))
    await table.do(table.gm, "npc add", name="Sir /table gm", level=1, alignment="N", hidden=True)
    assert raw_text(await table.run(table.ana, "session end")) == before


@pytest.mark.parametrize(
    "words",
    [
        "Bo 24/30",
        "https://x.test/roll and [it](https://x.test/help)",
        "`/roll 1d20+5`, or `see /help`",
        "/table, /rolling, /roll/d20 and /unknown",
    ],
)
async def test_what_is_not_a_command_to_run_stays_as_it_is(world, words):
    assert drawn(world, Reply(content=words)).content == words


async def test_titles_and_footers_stay_plain(world):
    embed = drawn(world, Reply(Embed("/help", "/help", [], 0, "/help"))).embed
    assert (embed.title, embed.footer) == ("/help", "/help")
    assert embed.description.startswith("</help:")


async def test_text_with_no_room_for_a_mention_stays_plain(world):
    for reply in (
        Reply(content="/help ".ljust(CONTENT_LIMIT - 5, "x")),
        Reply(Embed("", "/help ".ljust(4_090, "x"), [], 0, "")),
        Reply(Embed("", "/help ".ljust(3_990, "x"), ["x" * 1_000] * 2, 0, "")),
    ):
        assert "</" not in repr(drawn(world, reply))


def test_with_no_ids_known_a_command_is_plain():
    reply = Reply(content="Use /help, or `/fate spend`.")
    CommandMentions().put_in(reply)
    assert reply.content == "Use /help, or `/fate spend`."


async def test_advice_within_a_refusal_a_question_and_a_card_is_a_mention(table):
    refusal = await table.run(table.bo, "story", dice=1, statement="brave")
    assert mentioned(refusal) == ["character edit"]
    question = await table.ana.slash(table.channel, "character delete", character="Ana")
    assert mentioned(question) == ["gm undo"]
    assert mentioned(await table.reply(table.ana, question, "Delete")) == ["gm undo"]
