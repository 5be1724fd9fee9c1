"""The loopback Discord is as strict as the real one, or the other tests here would prove little."""

import pytest

from tests.wire.interactions import (
    COMMAND,
    COMPONENT,
    DEADLINE,
    DEFERRED_MESSAGE,
    DEFERRED_UPDATE,
    MESSAGE,
    Interaction,
)
from tests.wire.world import EPHEMERAL, ApiError, Channel, Guild, Message

PRIVATE = {"content": "Secret", "flags": EPHEMERAL}


@pytest.fixture
def command():
    return Interaction(COMMAND, Channel(2, Guild(1)), None, {})


def test_an_answer_after_the_deadline_is_refused(command):
    command.sent_at -= DEADLINE + 0.01

    with pytest.raises(ApiError, match="Unknown interaction"):
        command.acknowledge(MESSAGE, {"content": "Late"}, {})
    with pytest.raises(ApiError, match="Unknown Webhook"):
        command.follow_up({"content": "Late"}, {})


def test_a_second_acknowledgement_is_refused(command):
    command.acknowledge(DEFERRED_MESSAGE, {}, {})

    with pytest.raises(ApiError, match="already been acknowledged"):
        command.acknowledge(MESSAGE, {"content": "Again"}, {})


def test_visibility_is_fixed_at_the_defer_for_the_first_followup_only(command):
    command.acknowledge(DEFERRED_MESSAGE, {}, {})

    assert not command.follow_up(PRIVATE, {}).private
    assert command.follow_up(PRIVATE, {}).private


def test_the_original_of_a_deferred_click_is_the_clicked_message():
    card = Message(Channel(2, Guild(1)), content="A roll")
    click = Interaction(COMPONENT, card.channel, card, {})

    click.acknowledge(DEFERRED_UPDATE, {"flags": EPHEMERAL}, {})
    click.edit("@original", PRIVATE, {})

    assert (card.text, card.private) == ("Secret", False)
