"""Discord's markdown, and spoilers in text that is cut, joined and escaped."""

import random
import time

import pytest

from bot.model import markdown, names, spoilers
from bot.model.markdown import Style
from cogs.messaging import text
from tests.support.markdown import drawn, in_the_clear, under_spoilers

MARKS = ["||", "||", "||", "|", "`", "``", "```", "\n", "\n> ", "\n>>> ", "> ", ">", "\\", " ", " "]
EMPHASIS = ["*", "**", "_", "__", "~~"]


def posts(seed, count):
    """Marks at random, among letters that each occur once."""
    chance = random.Random(seed)
    for _ in range(count):
        marks = [*MARKS, *chance.choice([[], EMPHASIS])]
        yield "".join(
            chr(0x4E00 + at) if chance.random() < 0.45 else chance.choice(marks)
            for at in range(chance.randint(1, 30))
        )


def letters(words):
    return {each for each in words if each.isalpha()}


def styled(post, style):
    return "".join(s.text for s in markdown.read(post) if style in s.style and not s.marks)


def hidden(post):
    return letters("".join(part.text for part in spoilers.parts(post) if part.hidden))


@pytest.mark.parametrize(
    ("post", "style", "found"),
    [
        ("> a\n > b\nc", Style.QUOTE, "> a\n > b\n"),
        ("a\n>>> b\nc", Style.QUOTE, ">>> b\nc"),
        (">a\n>>b c > d\n\\> e\n>>>f", Style.QUOTE, ""),
        ("- > a\n-# > b\n- c > d", Style.QUOTE, "- > a\n-# > b\n"),
        ("**> a**", Style.QUOTE, "> a"),
        ("```\n> a\n```", Style.QUOTE, ""),
        ("a `b` ``c ` d`` `e", Style.CODE, "`b```c ` d``"),
        ("```py\na ` b\n``` c", Style.CODE, "```py\na ` b\n```"),
        ("\\`a\\` b", Style.CODE, ""),
        ("> it`s\nmine`s", Style.CODE, ""),
        ("a ||b\n\nc|| d ||e", Style.SPOILER, "b\n\nc"),
        ("`||` a ||b||", Style.SPOILER, "b"),
        ("\\|| a ||b||", Style.SPOILER, "b"),
        ("||it`s|| it`s", Style.SPOILER, "it`s"),
        ("> a || b\n||c||", Style.SPOILER, "c"),
        ("2*3 ||4*5||", Style.SPOILER, "45"),
        ("*a* **b** _c_ 2 * 3", Style.ITALIC, "ac"),
        ("*a* **b** ***c***", Style.BOLD, "bc"),
    ],
)
def test_styles(post, style, found):
    assert styled(post, style) == found


def test_any_post_is_read_as_a_client_draws_it():
    for post in posts(1, 3000):
        assert "".join(span.text for span in markdown.read(post)) == post
        seen = drawn(post)
        for style in (Style.QUOTE, Style.CODE):
            expected = letters(each for each, styles in seen if style.name.lower() in styles)
            assert letters(styled(post, style)) == expected, post
        assert hidden(post) >= letters(under_spoilers(post)), post
        if in_the_clear(post).count("||") < 2:
            assert hidden(post) == letters(under_spoilers(post)), post


def test_escaped_text_hides_just_what_the_text_hid():
    for post in posts(2, 1000):
        for escaped in (text.escape(post), "\n".join(text.quoted(text.paragraphs(post)))):
            assert letters(under_spoilers(escaped)) == hidden(post), post
            assert letters(in_the_clear(escaped)) == letters(post) - hidden(post), post
        assert letters(spoilers.masked(post)) == letters(post) - hidden(post)


def test_no_neighbour_in_a_sentence_uncovers_a_spoiler():
    for name, post in zip(posts(3, 1000), posts(4, 1000), strict=True):
        name = "".join(filter(str.isascii, name))
        sentence = f"{spoilers.sealed(name)}: “{spoilers.sealed(post)}”, {spoilers.sealed(name)}"
        assert letters(under_spoilers(text.escape(sentence))) == hidden(post), (name, post)


def test_no_cut_uncovers_a_spoiler():
    chance = random.Random(5)
    for post in posts(5, 2000):
        limit = chance.randint(1, len(post))
        short, clipped = names.shorten(post, limit), text.clip(text.paragraphs(post), limit)
        assert max(len(short), len(clipped)) <= limit
        sealed = names.shorten(spoilers.sealed(post), limit)
        for shown in (text.escape(short), text.escape(sealed), clipped):
            assert not letters(in_the_clear(shown)) & hidden(post), (post, limit)


@pytest.mark.parametrize("filler", ["x ", "x", "x| ", "x*", "\\x", "xxxxx\n", "| ", "`", "\\"])
def test_a_spoiler_longer_than_a_field_is_closed_in_each(filler):
    embed = text.embed("", [text.paragraphs(f"{'b' * 2000} ||{(filler * 2400)[:2400]}x|| c")])
    assert embed.fields and max(map(text.length, embed.fields)) <= 1024
    assert not any("x" in in_the_clear(each) for each in (embed.description, *embed.fields))


def test_a_thicket_of_marks_hides_no_less():
    for post in posts(6, 300):
        shown = text.paragraphs("* a " * 401 + f"\n{post}")
        assert not letters(in_the_clear(shown[2000:])) & hidden(post), post


def test_a_list_is_parted_inside_a_spoiler_too():
    assert spoilers.split("a; b ||c; d|| e", ";") == ["a", " b ||c||", "||d|| e"]


@pytest.mark.parametrize(
    "unit",
    ["`", "` ``", "*", "**a", "*a ", "* ", "_", "__a_", "~~_", "|", "||a", " ", "\n> ", "\\"],
)
def test_the_longest_post_is_read_quickly(unit):
    began = time.process_time()
    markdown.read(f"*{unit * 4000}"[:4000] + "a")
    assert time.process_time() - began < 0.25
