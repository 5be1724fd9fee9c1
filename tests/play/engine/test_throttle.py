import pytest

from bot.play.engine.throttle import Throttle


def test_a_burst_passes_then_the_rate_holds_for_that_key_alone():
    now = [100.0]
    throttle = Throttle(1500, 10, lambda: now[0])
    assert not any(throttle.wait("flood") for _ in range(1500))
    assert throttle.wait("flood") == pytest.approx(0.1)
    assert throttle.wait("flood", cost=5) == pytest.approx(0.5)
    assert throttle.wait("other") == 0
    now[0] += 1
    assert [throttle.wait("flood") for _ in range(11)].count(0) == 10
    now[0] += 10_000
    assert [throttle.wait("flood") for _ in range(2000)].count(0) == 1500
