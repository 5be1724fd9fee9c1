import pytest

from bot.play.engine import dice


@pytest.mark.parametrize("sides", [1, 4, 20, 100])
def test_the_system_roller_gives_every_face_and_no_other(sides):
    assert {dice.system_roller(sides) for _ in range(10_000)} == set(range(1, sides + 1))


def test_words_that_would_favour_low_faces_are_thrown_away(monkeypatch):
    last_fair = 2**32 - 2**32 % 20 - 1
    monkeypatch.setattr(dice, "_words", iter([2**32 - 1, last_fair + 1, last_fair]))
    assert dice.system_roller(20) == 20
