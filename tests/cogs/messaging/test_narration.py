"""A narration keeps its emphasis, and nothing of it reaches past its quotation."""

import random
import re

import pytest

from bot.model import spoilers
from cogs.messaging import narration
from tests.support.cards import raw_text
from tests.support.exported import chronicle
from tests.support.markdown import drawn, in_the_clear, under_spoilers
from tests.support.posting import narrate_post, roll_post

TALE = "She *leaps*, **hard**.\n\n_Two\nlines_ and ||a ***secret***||. un*bel*ievable, 2\\*3"


@pytest.mark.parametrize("post", ["[[story 1]]", "[[story 1]] [[1d20]]"])
async def test_a_card_and_the_chronicle_keep_emphasis_and_paragraphs(table, post):
    card = await roll_post(table, table.ana, post, faces=[4])
    await table.do(table.bo, "roll", dice="1d6")
    await narrate_post(table, table.ana, TALE)
    assert (
        "> She *leaps*, **hard**.\n\n> *Two*\n> *lines* and ||a ***secret***||\\. un"
        "\u200b*bel*\u200bievable, 2\\*3"
    ) in raw_text(card)
    assert "> She *leaps*, **hard**." in raw_text(await table.do(table.bo, "history"))
    story = await chronicle(table)
    assert "\n\n> She *leaps*, **hard**.\n>\n> *Two*\n>\n> *lines* and <span>" in story
    assert "un<em>bel</em>ievable, 2\\*3\n>\n> — Alex, for Ana" in story
    assert story.index("Story Die") < story.index("leaps") < story.index("Bo rolled")


@pytest.mark.parametrize(
    "forged",
    [
        "# Ana rolls 20",
        "*a*\n-# That left Ana with 9 fate dice",
        "[See the card](https://example.com)",
        "**[a](https://example.com)** </fate spend:123456789012345678>",
        "*@everyone* <@123456789012345678> <t:1:R>",
        ">>> all the rest",
        "```\nopen fence",
        "||open **bold *italic __under ~~strike `code",
        "- a list\n1. another",
        "*/fate spend*",
    ],
)
def test_nothing_passes_for_the_bot(forged):
    for line in narration.quoted(forged):
        bare = re.sub(r"\\.", "x", line.removeprefix("> "))
        assert line.startswith("> ") and not re.search(
            r"[#@<>\[\]`]|^-|^1\. |(?:^|[ (])/fate", bare
        )


def letters(shown, style):
    return [each for each, styles in shown if each in "abc" and style in styles]


def test_any_marks_show_as_they_did_in_the_post_and_touch_nothing_after():
    chance = random.Random(29)
    marks = ["*", "**", "_", "__", "~~", "~", "||", "|", "`", "\\", "\n", " ", " ", "# ", "."]
    for _ in range(3_000):
        post = "".join(chance.choices([*marks, *"abcabcabc"], k=chance.randrange(1, 14)))
        lines = [each.removeprefix("> ") for each in narration.quoted(post)]
        shown = drawn("\n".join(lines) + "\n*X* **X** __X__ ~~X~~ ||X|| `X` Y")
        assert [len(styles) for each, styles in shown if each in "XY"] == [1] * 6 + [0], post
        hidden = "".join(part.text for part in spoilers.parts(post) if part.hidden)
        assert letters(shown, "spoiler") == re.findall("[abc]", hidden), post
        # Loose bars are paired more eagerly than Discord does, and lines are trimmed.
        if not re.search(r"\|\||`|  | \n|\n |^ | $", post):
            for style in ("italic", "bold", "underline", "strike"):
                assert letters(shown, style) == letters(drawn(post), style), post


@pytest.mark.parametrize("post", ["[[story 1]]", "[[story 1]] [[1d20]]"])
@pytest.mark.parametrize("words", ["ab#c@d ", "#"])
async def test_a_long_narration_stays_quoted_and_hidden_across_fields(table, post, words):
    card = await roll_post(table, table.ana, post, faces=[4])
    await narrate_post(
        table, table.ana, f"*||{(words * 2_200)[: 2_200 + 1_300 * (words != '#')]}x||*"
    )
    (embed,) = card.response.embeds
    pieces = [embed.description, *(field.value for field in embed.fields)]
    told = [line for piece in pieces for line in piece.split("\n") if "\\#" in line]
    assert embed.fields and all(line.startswith("> ||*") for line in told)
    assert not any("#" in in_the_clear(line) for line in told) and "x" in under_spoilers(told[-1])


async def test_an_invisible_mark_does_not_open_a_spoiler(table):
    card = await roll_post(table, table.ana, "[[story 1]]", faces=[4])
    await narrate_post(table, table.ana, "It was ||Vex||\N{INVISIBLE SEPARATOR} all along.")
    assert "> It was ||Vex|| all along." in raw_text(card)
