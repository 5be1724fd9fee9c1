"""What holds for every expression, and for any text at all."""

import operator
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.errors import Refusal
from bot.rules.notation import parse

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def seeded(seed, calls):
    rng = random.Random(seed)

    def roller(sides):
        calls.append((sides, rng.randint(1, sides)))
        return calls[-1][1]

    return roller


# Each strategy gives notation together with a plain function that works out its total.
@st.composite
def dice(draw):
    number, sides = draw(st.integers(1, 6)), draw(st.sampled_from([2, 6, 20]))
    keep, floor = draw(st.integers(1, number)), draw(st.integers(1, sides))
    suffix, total = draw(
        st.sampled_from(
            [
                ("", sum),
                (f"kh{keep}", lambda faces: sum(sorted(faces)[-keep:])),
                (f"kl{keep}", lambda faces: sum(sorted(faces)[:keep])),
                (f"mi{floor}", lambda faces: sum(max(face, floor) for face in faces)),
            ]
        )
    )
    return f"{number}d{sides}{suffix}", lambda roller: total([roller(sides) for _ in range(number)])


@st.composite
def combined(draw, parts):
    (left, left_total), (right, right_total) = draw(parts), draw(parts)
    sign, apply = draw(
        st.sampled_from([("+", operator.add), (" − ", operator.sub), ("x", operator.mul)])
    )
    divisor = draw(st.sampled_from([1, 2, -3]))
    return (
        f"(({left}{sign}{right})/{divisor})",
        lambda roller: apply(left_total(roller), right_total(roller)) // divisor,
    )


numbers = st.integers(-20, 20).map(lambda n: (str(n), lambda _: n))
expressions = st.recursive(numbers | dice(), combined, max_leaves=5)


@quick
@given(expressions, st.integers(), st.sampled_from(["", "Stealth", "to hit", "disarm"]))
def test_agrees_with_plain_arithmetic(case, seed, label):
    text, total = case
    expression = parse(f"0+{text} {label}")  # Alone, a signed number is a bonus to a d20.
    calls, expected_calls = [], []
    assert expression.roll(seeded(seed, calls)).total == total(seeded(seed, expected_calls))
    assert calls == expected_calls
    assert expression.label == label


@quick
@given(expressions, st.sampled_from(["", " ", " fire ", " fire + ", ", ", " (", "\n"]))
def test_dice_after_an_expression_are_rolled_or_refused(case, between):
    try:
        expression = parse(f"{case[0]}{between}1d7")
    except Refusal as refusal:
        assert str(refusal).startswith("At ")
    else:
        calls = []
        expression.roll(seeded(0, calls))
        assert calls[-1][0] == 7


def check(text):
    """Text is refused in words or rolls within every limit. True if it rolled."""
    try:
        expression = parse(text)
    except Refusal as refusal:
        assert 20 < len(str(refusal).encode()) < 400
        return False
    again = parse(expression.text)
    assert (again.text, again.label) == (expression.text, "")
    calls, calls_again = [], []
    rolled, rolled_again = expression.roll(seeded(1, calls)), again.roll(seeded(1, calls_again))
    assert calls == calls_again
    assert len(calls) <= 1000
    assert (rolled.total, rolled.natural) == (rolled_again.total, rolled_again.natural)
    assert rolled.natural is None or (20, rolled.natural) in calls
    for result in (rolled, expression.roll(lambda _: 1), expression.roll(lambda sides: sides)):
        assert abs(result.total) <= 10**12
        assert 0 < len(result.working) <= 300
        assert not set(result.working) & set("*_~`|\\\n")
    return True


@quick
@given(st.text(st.characters(), max_size=20))
def test_any_text_after_dice_is_a_result_or_a_refusal(text):
    if check(f"1d20 {text}") and parse(f"1d20 {text}").text == "1d20":
        kept = parse(f"1d20 {text}").label
        assert [c for c in kept if c.isalpha()] == [c for c in text if c.isalpha()]


VALUES = ["d20", "1d20", "4d6", "2d2", "300d10000", "d%", "3dF", "0", "7", "999999", "(1d4-2)"]
SUFFIXES = [""] * 9 + ["kh1", "dl1", "!", "e>1", "rr<2", "ro1", "mi2", "ma1", "[fire]", " adv"]
NOISE = [*"()[]+-*/x!#`<>=.,_dk019 \t\0−×２٣²İß\u200b", " dis", " word", "9" * 30]


def fuzzed(rng):
    text = rng.choice(["+", "-", "*", "/", " + "]).join(
        rng.choice(VALUES) + rng.choice(SUFFIXES) + rng.choice(SUFFIXES)
        for _ in range(rng.choice([1, 1, 2, 3, 12]))
    )
    for _ in range(rng.choice([0, 0, 1, 3])):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(NOISE) + text[at + rng.randint(0, 1) :]
    return text


def test_fuzzed_text_is_a_result_or_a_refusal():
    rng = random.Random(20)
    rolled = sum(check(fuzzed(rng)) for _ in range(4000))
    assert 500 < rolled < 3500, "the fuzz must reach both outcomes often"
