"""A locked roster, at which a GM approves each Join."""

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.messages import Message, say
from bot.model.records import Character, JoinRequest
from bot.play.engine.referee import action, server_action
from bot.play.engine.turn import Turn
from bot.play.table import seating


def needs_approval(turn: Turn) -> bool:
    """A co-GM who sits out takes one seat freely, as they could have approved it just before."""
    if turn.rules.roster == "open" or turn.by_gm:
        return False
    has_sat = any(seat.dealt for seat in turn.seats_of(turn.member_id))
    return has_sat or turn.member_id not in turn.sitting_out


def why_no_request(turn: Turn) -> Message | None:
    """A member asks once, so that nobody can keep pinging the GMs."""
    requests = turn.state.all(JoinRequest)
    own = next((each for each in requests if each.by.id == turn.member_id), None)
    if own and own.denied:
        return say(
            "A GM has turned down your request for this session. Only a GM can seat you now."
        )
    if own and _asked_for(turn, own):
        return say("You have asked for a seat already, and a GM has yet to answer.")
    if sum(not each.denied for each in requests) >= limits.JOIN_REQUESTS_PER_TABLE:
        return say("Too many are waiting for a seat. Ask a GM to answer some, from /pending.")
    return None


def request(turn: Turn, character: Character) -> JoinRequest:
    if (seat := turn.seat_of(character)) and seat.present:
        raise seating.seated_already(character)
    if any(each.player != turn.member_id for each in seating.namesakes(turn, character.name)):
        raise seating.name_is_taken(character)
    if reason := why_no_request(turn):
        raise Refusal.saying(reason)
    caller = turn.caller
    seating.drop_requests(turn, turn.member_id)
    made = turn.put(JoinRequest(turn.next_entry, character.id, caller.member, caller.channel))
    turn.record("join_request", text=character.name)
    return made


@server_action
async def approve(turn: Turn, request_id: int) -> Entry:
    asked = waiting(turn, request_id)
    character = _asked_for(turn, asked)
    if character is None:
        raise Refusal("That character has been deleted. Their player can ask again with another.")
    seated = await seating.take_seat(turn, character, as_asked=asked)
    return turn.record("join", *(actor.party for actor in seated), member=asked.by)


@action
async def deny(turn: Turn, request_id: int) -> Entry:
    asked = turn.change(waiting(turn, request_id), denied=True)
    return turn.record("join_deny", member=asked.by)


def waiting(turn: Turn, request_id: int) -> JoinRequest:
    turn.require_gm("decide who joins")
    asked = turn.state.find(JoinRequest, request_id)
    if asked is None or asked.denied:
        raise Refusal("That request no longer waits. A GM seats anyone with /session join.")
    return asked


async def may_return(turn: Turn, character: Character) -> bool:
    """For `party:voice`: being in the channel must not get anyone past the lock."""
    if turn.rules.roster == "open":
        return True
    # Every seat of theirs, or deleting the unseated character would bring back an earlier one.
    standings = [seat.standing for seat in turn.seats_of(character.player)]
    return turn.seat_of(character) is not None and "unseated" not in standings


def _asked_for(turn: Turn, asked: JoinRequest) -> Character | None:
    character = turn.server.find(Character, asked.character_id)
    return character if character and not character.deleted else None
