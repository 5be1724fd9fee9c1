"""Finding the rolls in a post."""

import random

import pytest

from bot.model.errors import Refusal
from bot.readers.inline_rolls import InlineStory, read_post, without_reply
from tests.support.markdown import drawn


def asked_in(post):
    return [(each.roll, each.secret) for each in read_post(post)]


@pytest.mark.parametrize(
    ("post", "asked"),
    [
        ("I swing [[1d20+5]] for [[ 1d8+3 ]].", ["1d20+5", "1d8+3"]),
        ("[[1d8+3 [fire]]]", ["1d8+3 [fire]"]),
        ("[[1d20+5[STR]+2[prof]]]", ["1d20+5[STR]+2[prof]"]),
        ("[OOC: to hit [[1d20]]]", ["1d20"]),
        ("[[[1d20]] to hit]", ["1d20"]),
        ("[OOC: he [sic]] [[1d20]]", ["1d20"]),
        ("> I leap [[story 2]] [[lo…\n[[1d20]]", ["1d20"]),
        ("[[1d20]]\n>>> [[1d4]]\n\n[[1d6]]", ["1d20"]),
        ("`[[1d4]]` ``[[1d6]] ` `` ```\n[[1d8]]\n``` [[1d20]]", ["1d20"]),
        ("Type `[[` first. [[1d20]]", ["1d20"]),
        (">[[1d4]] a > [[1d6]]\n\\> [[1d8]] it`s [[1d20]]", ["1d4", "1d6", "1d8", "1d20"]),
        ("*[[2d6*2]] and [[1d4*3]]*", ["2d6*2", "1d4*3"]),
        ("[[**1d20+5**]] [[`longsword`]]", ["1d20+5", "longsword"]),
        (r"\[\[2d6\*2\]\]", ["2d6*2"]),
        ("[[longsword\non Grukk]]", ["longsword on Grukk"]),
        ("As told [[1]](https://example.com), [[1d20]](to hit)", ["1d20"]),
        ("[[c:stealth adv]] [[S: dex +2]]", ["stealth adv", "dex save +2"]),
        ("[[storytelling]] [[story 2d6]]", ["storytelling", "story 2d6"]),
    ],
)
def test_rolls_are_found_in_order(post, asked):
    assert asked_in(post) == [(each, False) for each in asked]


@pytest.mark.parametrize(
    ("post", "asked"),
    [
        ("[[1d4]] ||a\n[[1d6]]|| [[1d8]] ||", [("1d4", False), ("1d6", True), ("1d8", False)]),
        ("[[||1d20||]] [[1d20+||5||]]", [("1d20", True), ("1d20+5", True)]),
        ("[[dagger on ||Bo||]]", [("dagger on Bo", True)]),
        ("||[[1d20||]]", [("1d20", True)]),
        ("[[2d6*2]] ||[[1d6*3]]||", [("2d6*2", False), ("1d6*3", True)]),
        ("`||` [[1d4]] ||[[1d6]]||", [("1d4", False), ("1d6", True)]),
        ("[[1d20 # for ||the key||]]", [("1d20 # for ||the key||", False)]),
        ("[[story 2 ||steal it||]]", [(InlineStory(2, "||steal it||"), False)]),
        ("[[story ||2||]]", [(InlineStory(2), True)]),
        ("[[story 2 statement: ||goat||]]", [(InlineStory(2, "", "goat"), True)]),
    ],
)
def test_a_roll_under_a_spoiler_is_secret(post, asked):
    assert asked_in(post) == asked


def test_in_any_post_just_the_rolls_that_a_client_shows_as_the_writers_are_read():
    chance, marks = random.Random(1), ["||", "`", "```", "\n", "\n> ", "\n>>> ", " ", "**", "a"]
    for _ in range(1500):
        post = " ".join(
            chance.choice(marks) if chance.random() < 0.7 else f"[[{letter}]]"
            for letter in "ABCDEFGHIJKL"
        )
        post = f"[[Z]] {post}"
        own = [
            (x, styles)
            for x, styles in drawn(post)
            if x.isupper() and not styles & {"quote", "code"}
        ]
        asked = read_post(post)
        assert [each.roll for each in asked] == [letter for letter, _ in own], post
        assert all(x.secret for x, (_, s) in zip(asked, own, strict=True) if "spoiler" in s), post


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
    assert asked_in(f"[[{written}]]") == [(InlineStory(*story), False)]


@pytest.mark.parametrize(
    ("post", "why"),
    [
        ("I wait [a while].", "asks for no roll"),
        ("[[1d20]] and [[1d8]", "do not pair up"),
        ("[[1d20]] and [1d8]]", "do not pair up"),
        ("[[1d20+[[1d4]]]]", "inside another"),
        ("> [[story 2]]\n`[[1d20]]`", "in a quotation or in code"),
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
    assert without_reply(reply + own) == own == without_reply(own)
