import pytest

from bot.play.engine import dice


@pytest.mark.parametrize("sides", [1, 4, 20, 100])
def test_the_system_roller_gives_every_face_and_no_other(sides):
    assert {dice.system_roller(sides) for _ in range(10_000)} == set(range(1, sides + 1))
