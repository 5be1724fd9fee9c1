"""Finding the rolls in a post."""

import pytest

from bot.model.errors import Refusal
from bot.readers.inline_rolls import InlineStory, own_words, read_post


@pytest.mark.parametrize(
    ("post", "asked"),
    [
        ("I swing [[1d20+5]] for [[ 1d8+3 ]].", ["1d20+5", "1d8+3"]),
        ("[[1d8+3 [fire]]]", ["1d8+3 [fire]"]),
        ("[[1d20+5[STR]+2[prof]]]", ["1d20+5[STR]+2[prof]"]),
        ("[OOC: to hit [[1d20]]]", ["1d20"]),
        ("[[[1d20]] to hit]", ["1d20"]),
        ("[OOC: he [sic]] [[1d20]]", ["1d20"]),
        ("> ||[[1d20]]||", ["1d20"]),
        ("[[**1d20+5**]] [[`longsword`]]", ["1d20+5", "longsword"]),
        (r"\[\[2d6\*2\]\]", ["2d6*2"]),
        ("[[longsword\non Grukk]]", ["longsword on Grukk"]),
        ("As told [[1]](https://example.com), [[1d20]](to hit)", ["1d20"]),
        ("[[c:stealth adv]] [[S: dex +2]]", ["stealth adv", "dex save +2"]),
        ("[[storytelling]] [[story 2d6]]", ["storytelling", "story 2d6"]),
    ],
)
def test_rolls_are_found_in_order(post, asked):
    assert read_post(post) == asked


@pytest.mark.parametrize(
    ("written", "story"),
    [
        *((each, (2,)) for each in ("story 2", "Story: 2", "story2", "story 2d4", "/story dice:2")),
        ("2 Story Dice", (2,)),
        ("2 story dice to leap", (2, "to leap")),
        ("story 1 # Leap", (1, "Leap")),
        ("story 3 action: Leap, statement: goat", (3, "Leap", "goat")),
    ],
)
def test_story_dice(written, story):
    assert read_post(f"[[{written}]]") == [InlineStory(*story)]


@pytest.mark.parametrize(
    ("post", "why"),
    [
        ("I wait [a while].", "asks for no roll"),
        ("[[1d20]] and [[1d8]", "do not pair up"),
        ("[[1d20]] and [1d8]]", "do not pair up"),
        ("[[1d20+[[1d4]]]]", "inside another"),
        ("[[ ]]", "empty"),
        ("[[story]]", "how many"),
        ("[[story 2+1]]", "statement"),
        ("[[1d6]]" * 51, "50 rolls"),
        pytest.param("[" * 4000, "do not pair up", id="only brackets"),
    ],
)
def test_refusals(post, why):
    with pytest.raises(Refusal, match=why):
        read_post(post)


def test_only_the_quotation_that_a_proxy_adds_is_left_out():
    reply = "> [Reply to](<https://discord.com/channels/1/2/3>): <@4>\n> I leap [[story 2]]\n"
    own = "> Attack: [[1d20]]\nI follow."
    assert own_words(reply + own) == own == own_words(own)
