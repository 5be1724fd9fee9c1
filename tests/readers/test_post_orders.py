import random
from contextlib import suppress

import pytest

from bot.model.errors import Refusal
from bot.readers.post_orders import InlineCheck, Order, read_check, read_order


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Fate", Order("fate")),
        ("two fate dice on a miss", Order("fate_if_short", 2)),
        ("fate 3 if needed", Order("fate_if_short", 3)),
        ("fate die on damage", Order("fate", on_damage=True, if_it_hits=True)),
        ("2 fate (only if it's a miss) # please", Order("fate_if_short", 2)),
        ("+1 fate point", Order("fate")),
        ("counter if the GM fumbles", Order("counter")),
        ("Fate on Grukk", None),
        ("counter if fumbled", Order("counter")),
        ("end my turn.", Order("end")),
        ("fate 1d20", None),
        ("1d6 fate", None),
        ("counterspell", None),
        ("rapier end", None),
    ],
)
def test_orders(text, order):
    assert read_order(text) == order


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("check Sense Motive DC15", InlineCheck("Sense Motive", 15)),
        ("/check what:Spot dc:15 who:Ana secret:True", InlineCheck("Spot", 15, "Ana", True)),
        ("check dex on Ana 2d6 fire, dc 9", InlineCheck("dex", 9, "Ana", damage="2d6 fire")),
        ("check secret doors", InlineCheck("secret doors")),
        ("check stealth +4", None),
        ("check traps 1d20+4", None),
        ("check d20", None),
        ("stealth check", None),
    ],
)
def test_checks(text, check):
    assert read_check(text) == check


def test_any_words_are_read_or_refused():
    chance, read = random.Random(29), 0
    words = [
        "fate",
        "if",
        "miss",
        "on",
        "damage",
        "2",
        "0",
        "999999999999",
        "dc",
        "vs",
        "secret",
        "who:",
        "2d6",
        ",",
        ":",
        "end",
        "Ana",
        "٣",
        "İ",
    ]
    for _ in range(20_000):
        text = " ".join(chance.choices(words, k=chance.randrange(6)))
        with suppress(Refusal):
            order, check = read_order(text), read_check(f"check {text}")
            assert order is None or order.dice >= 0
            assert check is None or check.dc is None or str(check.dc) in text or "0" in text
            read += bool(order) + bool(check)
    assert read > 5_000
