"""Dice notation as people type it, with scripted dice."""

import pytest

from bot.model.errors import Refusal
from bot.rules.notation import parse


def roll(text, faces):
    """The roll and the sides asked for. Every scripted face must be used."""
    calls = []

    def roller(sides):
        calls.append(sides)
        return faces[len(calls) - 1]

    rolled = parse(text).roll(roller)
    assert len(calls) == len(faces)
    return rolled, calls


# Spellings, the sides asked for, the faces given, the total.
ROLLS = [
    (["d20", "D20", " 1d20 "], [20], [12], 12),
    (["2D4+2"], [4, 4], [3, 1], 6),
    (["1d20 -3", "1d20−3", "1d20 – 3", "1d20—3"], [20], [14], 11),
    (["1d8 + -2"], [8], [5], 3),
    (["1d20++5", "1d20--5", "1d20\t+\n5", "1d20\u00a0+5", "1d20➕5"], [20], [8], 13),
    (["１ｄ２０＋１", "١d٢٠+١", "１Ｄ２０\u3000＋１"], [20], [9], 10),
    (["`1d20+5`", "```1d20+5```", "`1d20+5` stealth"], [20], [8], 13),
    (["1d20+3 khopesh"], [20], [9], 12),
    (["1d20+2 disarm"], [20], [9], 11),
    (["1d20+5 adv", "2d20kh1+5", "2d20kh+5", "5+d20 Advantage"], [20, 20], [4, 17], 22),
    (["1d20 adv +5", "1d20+5 stealth adv", "(1d20 adv)+5"], [20, 20], [4, 17], 22),
    (["1d20+5 dis", "2d20kl1+5", "1d20+5 disadvantage"], [20, 20], [4, 17], 9),
    (["1d4+1d20+1d6 adv"], [4, 20, 20, 6], [1, 4, 17, 2], 20),
    (["2d20kh1"], [20, 20], [1, 15], 15),
    (["4d6kh3", "4d6k3", "4d6dl1", "4d6pl1"], [6] * 4, [2, 6, 4, 5], 15),
    (["4d6kl3", "4d6dh1", "4d6ph1"], [6] * 4, [2, 6, 4, 5], 11),
    (["4d6dl1dh1"], [6] * 4, [2, 6, 4, 5], 9),
    (["1d6!", "1d6e6", "1d6e>5", "1d6!>=6"], [6] * 3, [6, 6, 2], 14),
    (["2d6!+1d4"], [6, 6, 6, 4], [6, 1, 2, 3], 12),
    (["2d6!kh1"], [6] * 3, [6, 1, 2], 6),
    (["2d6kh1!"], [6] * 3, [6, 1, 2], 8),
    (["2d6ro<3", "2d6ro<=2"], [6] * 3, [1, 5, 2], 7),
    (["1d6ro<3"], [6], [3], 3),
    (["1d6rr1", "1d6rr=1"], [6] * 3, [1, 1, 4], 4),
    (["1d20mi10"], [20], [3], 10),
    (["1d20ma10"], [20], [17], 10),
    (["3d6mi2ma5"], [6] * 3, [1, 3, 6], 10),
    (["d%"], [100], [100], 100),
    (["4dF"], [3] * 4, [1, 2, 3, 3], 1),
    (["1d8[fire]+2", "1d8 [fire] + 2"], [8], [5], 7),
    (["(1d6+1)*2", "(1d6+1)×2", "(1d6+1)x2", "(1d6+1) x 2"], [6], [3], 8),
    (["3d6/2", "3d6÷2"], [6] * 3, [1, 2, 4], 3),
    (["(1d4-4)/2"], [4], [1], -2),
    (["1d4-5"], [4], [1], -4),
    (["15", "3+4*3", "20-3-2", "120/4/2"], [], [], 15),
    (["0-3"], [], [], -3),
]


@pytest.mark.parametrize(
    ("text", "sides", "faces", "total"), [(text, *row) for texts, *row in ROLLS for text in texts]
)
def test_total_and_roller_calls(text, sides, faces, total):
    for spelling in (text, parse(text).text):
        rolled, calls = roll(spelling, faces)
        assert (rolled.total, calls) == (total, sides)


@pytest.mark.parametrize(
    ("text", "normalised", "label"),
    [
        ("D20", "1d20", ""),
        ("1d20+3 khopesh", "1d20+3", "khopesh"),
        ("1d20+2 disarm", "1d20+2", "disarm"),
        ("1d20 +5 to hit", "1d20+5", "to hit"),
        ("1d20 xbow", "1d20", "xbow"),
        ("1d20 2nd attack", "1d20", "2nd attack"),
        ("1d20 (Stealth) vs the guard", "1d20", "(Stealth) vs the guard"),
        ("1d20 Épée – 一撃 🧙\u200d♂️", "1d20", "Épée – 一撃 🧙\u200d♂️"),
        ("1d20 two\nlines", "1d20", "two lines"),
        ("1d20 adv +5", "2d20kh1+5", ""),
        ("1d20+5 stealth adv", "2d20kh1+5", "stealth"),
        ("1d20ro1 DIS Sneak", "2d20ro1kl1", "Sneak"),
        ("2d20kh1 with advantage", "2d20kh1", "with advantage"),
        ("1d20 # comment", "1d20", "comment"),
        ("1d20 # +1 sword adv", "1d20", "+1 sword adv"),
        ("`1d8[Fire] x 2` burn", "1d8[Fire]*2", "burn"),
    ],
)
def test_text_and_label(text, normalised, label):
    expression = parse(text)
    assert (expression.text, expression.label) == (normalised, label)


@pytest.mark.parametrize(
    ("text", "where", "why"),
    [
        ("1d20 5", 'position 6, "5"', "operator is missing"),
        ("1d2 0", 'position 5, "0"', "operator is missing"),
        ("1d20 2d6", '"2d6"', "operator is missing"),
        ("1d20 (1d4)", '"(1d4)"', "operator is missing"),
        ("1d20 \u200b+5", "position 6", "operator is missing"),
        ("1d20+", "the end", "dice or a number"),
        ("fireball", 'position 1, "fireball"', "dice or a number"),
        ("1d20 -dex", '"dex"', "dice or a number"),
        ("1d20zz", 'position 5, "zz"', "not dice notation"),
        ("1d20khopesh", '"khopesh"', "not dice notation"),
        ("1d20+1.5", '".5"', "not dice notation"),
        ("1d2²", '"²"', "not dice notation"),
        ("1d20#3", '"#3"', "not dice notation"),
        ("(1d6", 'position 1, "(1d6"', "never closed"),
        ("1d6)", '")"', "never opened"),
        ("(1d6 fire)", '"fire)"', "an operator or a )"),
        ("1d8[fire", '"[fire"', "a tag is plain words"),
        ("1d8[**x**]", '"[**x**]"', "a tag is plain words"),
        ("1d0", '"1d0"', "1 to 10,000 sides"),
        ("1d10001", '"1d10001"', "1 to 10,000 sides"),
        ("0d6", '"0d6"', "no dice"),
        ("1/0", 'position 2, "/0"', "divide by zero"),
        ("6/(1d6-3)", '"/(1d6-3)"', "divide by zero"),
        ("6/(1d6/2)", '"/(1d6/2)"', "divide by zero"),
        ("6/1dF", '"/1dF"', "divide by zero"),
        ("6/(7-1d6!)", '"/(7-1d6!)"', "divide by zero"),
        ("1000000000001", "position 1", "could pass"),
        ("1000000000000+1d2", '"+1d2"', "could pass"),
        ("-1d2*1000000000000", "position 5", "could pass"),
        ("1d1!", '"!"', "never stop"),
        ("1d6rr<7", '"rr<7"', "never stop"),
        ("1d6e>0", '"e>0"', "never stop"),
        ("1d2rr1rr2", '"rr2"', "already have"),
        ("9d6dl1dl1dl1", "position 10", "already have"),
        ("1d6e7", '"e7"', "no face matches"),
        ("1d6rr", '"rr"', "needs a number"),
        ("1d6mi7", '"mi7"', "from 1 to 6"),
        ("4d6kh>3", '"kh>3"', "plain number"),
        ("2d6kh3", '"kh3"', "more than the 2 rolled"),
        ("2d6dl2", '"dl2"', "keep none"),
        ("4dF!", '"!"', "only be kept or dropped"),
        ("5000000d6", '"5000000d6"', "1,000 dice"),
        ("1000d6+1d4", '"1d4"', "1,000 dice"),
        ("999d6+1d20 adv", '"adv"', "1,000 dice"),
        ("(" * 21 + "1" + ")" * 21, "position 21", "20 deep"),
        ("(" * 100 + "1d6" + ")" * 100, "203 characters", "200 or fewer"),
        ("1d20 " + "a" * 196, "201 characters", "200 or fewer"),
        ("1d20 fire + 1d6", '"+ 1d6"', "would not count"),
        ("1d20 and 2d6fire", '"2d6fire"', "would not count"),
        ("1d20 plus 5", '"plus 5"', "takes a sign"),
        ("1d8 crit ×2", '"×2"', "would not count"),
        ("4d6 stats kh3", '"kh3"', "would not count"),
        ("1d20 stealth adv check", '"adv check"', "would not count"),
        ("2d20 without advantage", '"advantage"', "would not count"),
        ("4d6 kh 3", '"kh 3"', "must touch its dice"),
        ("2 d 6", '"2 d 6"', "as in 2d6"),
        ("d6 adv", '"adv"', "2d6kh1"),
        ("1d20+1d20 dis", '"dis"', "single d20"),
        ("2d20kh1 adv", '"adv"', "single d20"),
        ("1d20 adv dis", '"dis"', "one adv or dis"),
        ("1d20\x00+5", "position 5", "U+0000"),
        ("1d20 \u202e5", "position 6", "U+202E"),
        ("1d20 \ud800", "position 6", "U+D800"),
        ("  ", "nothing to roll", "1d20+5"),
    ],
    ids=ascii,
)
def test_refusal_says_where_and_why(text, where, why):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert where in str(refusal.value)
    assert why in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "faces", "natural"),
    [
        ("1d20+5", [1], 1),
        ("1d20+1d4", [20, 1], 20),
        ("2d20kh1", [1, 15], 15),
        ("1d20 dis", [1, 15], 1),
        ("1d20mi10", [1], 1),
        ("1d20mi20", [3], 3),
        ("1d20mi10 adv", [1, 5], 5),
        ("1d20mi10 dis", [5, 1], 1),
        ("1d20ro1", [1, 12], 12),
        ("1d20!", [7], 7),
        ("1d20!", [20, 1], None),
        ("2d20", [1, 1], None),
        ("1d20-1d20", [1, 2], None),
        ("30-1d20", [1], None),
        ("-1d20", [1], None),
        ("5-(3-1d20)", [1], 1),
        ("2*1d20/3", [1], 1),
        ("1d20*0", [1], None),
        ("1d20/-1", [1], None),
        ("100/1d20", [1], None),
        ("1d6", [1], None),
        ("1", [], None),
    ],
)
def test_natural(text, faces, natural):
    assert roll(text, faces)[0].natural == natural


@pytest.mark.parametrize(
    ("text", "faces", "working"),
    [
        ("d20+5", [12], "1d20 (12) + 5"),
        ("1d20+5 adv", [4, 17], "2d20kh1 (17, dropped 4) + 5"),
        ("1d8[fire]+2", [5], "1d8 (5) [fire] + 2"),
        ("(1d6+1)*2", [3], "(1d6 (3) + 1) × 2"),
        ("1d6!", [6, 6, 2], "1d6! (6!, 6!, 2)"),
        ("2d6ro<3", [1, 5, 2], "2d6ro<3 (2, 5, rerolled 1)"),
        ("1d20mi10", [3], "1d20mi10 (3→10)"),
        ("4df", [1, 2, 3, 3], "4dF (-1, 0, 1, 1)"),
        ("-3*2", [], "-3 × 2"),
        ("30d6", [2] * 30, "30d6 (" + "2, " * 19 + "2 … 10 more, sum 60)"),
        ("+".join(["9d6"] * 15), [2] * 135, " + ".join(["9d6 (sum 18)"] * 15)),
    ],
)
def test_working(text, faces, working):
    assert roll(text, faces)[0].working == working


def test_a_working_too_long_even_as_sums_is_cut_between_terms():
    working = roll("+".join(["d6"] * 67), [4] * 67)[0].working
    assert working == " + ".join(["1d6 (4)"] * 27) + " … (too long to show)"


@pytest.mark.parametrize(
    ("text", "face", "total"), [("1d6!", 6, 6000), ("1d6rr1", 1, 1), ("1d6!+9d6", 6, 6000)]
)
def test_luck_stops_at_a_thousand_dice_and_says_so(text, face, total):
    rolled, _ = roll(text, [face] * 1000)
    assert rolled.total == total
    assert rolled.working.endswith("(stopped at 1,000 dice)")


def test_largest_roll_with_longest_label_stays_short():
    text = "1000d10000*100000 ".ljust(200, "w")
    rolled, calls = roll(text, [10_000] * 1000)
    assert (rolled.total, calls) == (10**12, [10_000] * 1000)
    assert parse(text).label == "w" * 182
    assert len(rolled.working) <= 300
    assert "stopped" not in rolled.working


@pytest.mark.parametrize("text", ["(" * 20 + "d6" + ")" * 20, "+".join(["d6"] * 67)])
def test_text_at_the_limits_parses_again(text):
    expression = parse(text)
    assert parse(expression.text).roll(lambda _: 3).total == 3 * text.count("d6")
