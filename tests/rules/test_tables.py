import pytest

from bot.model.records import Link
from bot.rules import tables
from tests.rules.pieces import seat

THREAD, CHANNEL, CATEGORY = 1, 2, 3


@pytest.mark.parametrize(
    ("linked", "table"),
    [
        ({CHANNEL: 20}, 20),
        ({THREAD: 10, CHANNEL: 20}, 10),
        ({CATEGORY: 30, CHANNEL: 20}, 20),
        ({CATEGORY: 30}, 30),
        ({4: 40}, None),
    ],
)
def test_t1_a_thread_is_its_parents_unless_it_has_a_table_of_its_own(linked, table):
    links = {place: Link(place, id) for place, id in linked.items()}
    assert tables.nearest_table((THREAD, CHANNEL, CATEGORY), links) == table


def test_t2_no_gm_of_the_table_is_seated_there():
    assert tables.may_be_seated("7", ("1", "2"))
    assert not tables.may_be_seated("2", ("1", "2"))


@pytest.mark.parametrize(
    ("change", "by_gm", "running", "reason"),
    [
        ("start", True, False, None),
        ("start", True, True, "running"),
        ("start", False, False, "not_gm"),
        ("end", True, True, None),
        ("end", True, False, "not_running"),
        ("end", False, True, "not_gm"),
    ],
)
def test_t3_only_a_gm_starts_or_ends_the_one_session(change, by_gm, running, reason):
    assert tables.why_no_session_change(change, by_gm=by_gm, running=running) == reason


PLAYING = seat(1, dealt=True, present=True)
LEFT = seat(1, dealt=True)


def test_t4_a_first_arrival_inherits_nothing():
    assert tables.arrival(seat(1), [seat(1)], by_gm=False) == (None, None)


def test_t4_rejoining_keeps_the_seats_own_dice():
    assert tables.arrival(LEFT, [LEFT], by_gm=False) == (None, None)


def test_t4_a_swap_takes_over_the_hand_whether_or_not_its_holder_left_first():
    assert tables.arrival(seat(2), [PLAYING], by_gm=False) == (PLAYING, PLAYING)
    assert tables.arrival(seat(2), [LEFT], by_gm=False) == (None, LEFT)


def test_t4_only_a_gm_seats_a_second_character_and_never_a_third():
    assert (tables.seats_allowed(by_gm=False), tables.seats_allowed(by_gm=True)) == (1, 2)
    assert tables.arrival(seat(2), [PLAYING], by_gm=True) == (None, None)
    second = seat(2, dealt=True, present=True)
    assert tables.arrival(seat(3), [PLAYING, second], by_gm=True) is None


@pytest.mark.parametrize(
    ("member", "may", "names_both"), [("7", True, False), ("1", True, True), ("8", False, True)]
)
def test_t5_a_gm_acts_for_any_character_and_is_named_for_it(member, may, names_both):
    assert tables.may_act_for("7", member, gms=("1",)) == may
    assert tables.acts_by_proxy("7", member) == names_both


def test_t6_a_spend_is_all_or_nothing():
    assert [tables.can_pay(dice, held=2) for dice in (1, 2, 3)] == [True, True, False]
