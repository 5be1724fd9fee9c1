"""An age is never more than the truth, however the host's clock is wrong."""

import random

import pytest

from bot.store.admin.ages import DAY, Age, ClockReading, count


def age(folder, now):
    return count(folder / "game.db", "things", {"thing": Age()}, now)["thing"]


@pytest.mark.parametrize("seed", range(30))
def test_an_age_is_never_too_great_and_never_under_the_time_spent_running(tmp_path, seed):
    rng = random.Random(seed)
    began = true = 1_000 * DAY
    wrong_from = rng.randrange(12)
    wrong = range(wrong_from, wrong_from + rng.choice([1, 1, 3, 99]))
    error = rng.choice([-400 * DAY, -31 * DAY, -DAY // 2, DAY // 2, 2 * DAY, 366 * DAY])
    running = 0
    for run in range(12):
        uptime = heard = 0
        for _ in range(3):
            now = ClockReading(true + error * (run in wrong), str(run), uptime, heard)
            assert running <= age(tmp_path, now) <= true - began
            step = rng.choice([DAY // 24, DAY // 2])
            heard = rng.choice([heard, heard, true + step // 2])
            true, uptime, running = true + step, uptime + step, running + step
        running -= step
        true += rng.choice([0, DAY // 3, 9 * DAY])


@pytest.mark.parametrize("spoil", [b"", b"[]", b'{"last": 1}'])
def test_a_damaged_count_starts_again(tmp_path, spoil):
    age(tmp_path, ClockReading(0, "run", 0))
    (tmp_path / "game.db.ages-of-things").write_bytes(spoil)
    assert age(tmp_path, ClockReading(40 * DAY, "run", 40 * DAY)) == 0
    assert age(tmp_path, ClockReading(41 * DAY, "run", 41 * DAY)) == DAY


def test_nothing_is_kept_of_what_no_longer_waits(tmp_path):
    age(tmp_path, ClockReading(0))
    count(tmp_path / "game.db", "things", {}, ClockReading(1))
    assert not list(tmp_path.iterdir())
