"""Starting, joining, leaving and ending a session (T3, T4, S1, F1, G1)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from bot.model import keys, names
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry
from bot.model.messages import say
from bot.model.records import Character, Claim, Combatant, Health, JoinRequest, Seat, Session
from bot.play.engine.referee import Request, T, action, query, server_action
from bot.play.engine.turn import Turn, no_session
from bot.play.finding import actors
from bot.play.table import admissions, dealing, gms, loose_ends, seating
from bot.play.table.check_closing import close_check
from bot.play.table.recap import Recap, recap
from bot.play.table.tables import open_table
from bot.rules import tables


class Started(NamedTuple):
    session: Session
    # Members in the voice channel who still have to choose or make a character.
    invited: list[str]


class Choose(NamedTuple):
    """Join cannot go ahead until the caller picks one of these, or makes a character."""

    characters: list[Character]


@server_action
async def start(
    turn: Turn,
    name: str | None = None,
    party: str | None = None,
    new_adventure: bool = False,
    in_voice: Sequence[str] | None = None,
    sees_voice: bool = True,
) -> Started:
    title = names.tidy(name, "session name")
    if not turn.has_table:
        await open_table(turn)
    _check_change(turn, "start")
    party = party or turn.rules.party
    if party == "voice" and in_voice is None:
        otherwise = "add party:last" if turn.rules.party == "voice" else "leave out party:voice"
        if not sees_voice:
            raise Refusal(
                "This server has only the bot's commands, so it cannot see who is in voice. Invite "
                "the bot itself, or {otherwise}.",
                otherwise=otherwise,
            )
        raise Refusal(
            "You are in no voice channel. Join one first, or {otherwise}.", otherwise=otherwise
        )

    invited = await _seat_party(turn, party, in_voice or ())
    session = await dealing.open_session(turn, title, new_adventure=new_adventure)
    turn.record("session_start", *(actor.party for actor in turn.party()), text=title)
    return Started(session, invited)


def to_end(turn: Turn) -> Session:
    """The running session, if the caller may end it."""
    # If the last GM has erased their data, those who sit out must still be able to end it.
    if turn.gms or turn.member_id not in turn.sitting_out:
        _check_change(turn, "end")
    return turn.require_session()


@action
async def end(turn: Turn) -> Recap:
    session = to_end(turn)
    summary = await recap(turn, session)
    for check in turn.open_checks():
        await close_check(turn, check, "session")
    await loose_ends.close_rolls(turn, session)
    for claim in turn.state.all(Claim):
        turn.change(claim, status="lapsed")
    for record in (*turn.state.all(Combatant), *turn.state.all(JoinRequest)):
        turn.remove(record)
    for health in turn.state.all(Health):
        if keys.kind(health.id) == "foe":
            turn.change(health, gone=True)
    for battle in turn.battles():
        turn.change(battle, ended=True)
    for seat in turn.seats():
        if turn.character_in(seat).player in turn.sitting_out:
            turn.change(seat, present=False)
    dealing.close_session(turn, session)
    turn.record("session_end", session=session.id, text=session.name)
    return summary


@server_action
async def join(
    turn: Turn, character: str | None = None, character_id: int | None = None
) -> Entry | Choose | JoinRequest:
    turn.require_session()
    if character:
        chosen = actors.any_character(turn, character)
    elif character_id is not None:
        chosen = _character_numbered(turn, character_id)
    elif _is_co_gm(turn):
        return await _play_instead(turn, _likely_characters(turn, turn.member_id))
    elif not tables.may_be_seated(turn.member_id, turn.gms):
        raise Refusal(
            "A GM seats no character of their own. To seat a player's, name it in /session join."
        )
    elif given := seating.given_to_caller(turn):
        chosen = given[0]
    elif own := actors.own_actors(turn):
        raise Refusal(
            "{name} is seated already. To swap, name another in /session join.", name=own[0].name
        )
    elif admissions.needs_approval(turn) and (reason := admissions.why_no_request(turn)):
        raise Refusal.saying(reason)
    else:
        options = _likely_characters(turn, turn.member_id)
        if len(options) != 1:
            return Choose(options)
        chosen = options[0]
    if chosen.player != turn.member_id:
        turn.require_gm("seat someone else's character")
    elif _is_co_gm(turn):
        return await _play_instead(turn, [chosen])
    elif admissions.needs_approval(turn) and chosen not in seating.given_to_caller(turn):
        return admissions.request(turn, chosen)
    seated = await seating.take_seat(turn, chosen)
    return turn.record("join", *(actor.party for actor in seated))


@action
async def leave(turn: Turn, character: str | None = None) -> Entry:
    """It also works between sessions, so that a player is not dealt in next time."""
    if not turn.has_table:
        turn.require_session()
    actor = actors.acting_character(turn, character)
    seat = turn.state.find(Seat, keys.number(actor.key))
    assert seat is not None
    await seating.leave_seat(turn, seat)
    return turn.record("leave", actor.party)


@query
async def look(turn: Turn) -> Session:
    return turn.require_session()


@query
async def pools(turn: Turn) -> Session:
    """It serves both systems, so it works with either one off."""
    if not (turn.rules.fate or turn.rules.story):
        turn.require_fate()
    return turn.require_session()


def during(session_id: int, request: Request[T]) -> Request[T]:
    """For a button: the request holds only in the session that the button was made for."""

    async def guarded(turn: Turn) -> T:
        session = turn.session
        if session is None or session.id != session_id:
            raise ended_session(session_id)
        # The number may be that of an undone session, but then the message is older.
        if (turn.caller.pressed_message or session.since) < session.since:
            raise Refusal("That is from a session that was undone. Use the current board.")
        turn.require_home()
        return await request.run(turn)

    return Request(request.name, request.scope, guarded)


def ended_session(session_id: int) -> Refusal:
    return Refusal(
        "That is from session {number}, which has ended, so nothing was spent or changed. Use "
        "a card from the current session.",
        number=session_id,
    )


def _check_change(turn: Turn, change: Literal["start", "end"]) -> None:
    running = turn.session is not None
    match tables.why_no_session_change(change, by_gm=turn.by_gm, running=running):
        case None:
            return
        case "not_gm":
            turn.require_gm(f"{change} a session")
        case "not_running":
            raise no_session()
        case "running":
            number = turn.require_session().id
            raise Refusal(
                "Session {number} is still running. End it with /session end first.", number=number
            )
        case unknown:
            assert_never(unknown)


def _is_co_gm(turn: Turn) -> bool:
    return turn.by_gm and len(turn.gms) > 1


async def _play_instead(turn: Turn, options: list[Character]) -> Entry | Choose:
    prompt = say(
        "You are a GM here. Sit out as a player? Until this session ends you will have no GM's "
        "powers and see no secrets."
    )
    turn.ask("sit_out", prompt, [Answer("Sit out and play", "yes")])
    gms.step_down(turn)
    if len(options) != 1:
        turn.record("sit_out")
        return Choose(options)
    return turn.record("sit_out", (await seating.take_seat(turn, options[0]))[0].party)


def _character_numbered(turn: Turn, id: int) -> Character:
    for character in turn.characters():
        if character.id == id:
            return character
    raise Refusal("That character has been deleted. Press Join again.")


def _likely_characters(turn: Turn, member_id: str) -> list[Character]:
    """Whom the member played here this session, or else ever, or else all that they have."""
    own = turn.characters_of(member_id)
    seats = turn.seats_of(member_id)
    for wanted in ({s.character_id for s in seats if s.dealt}, {s.character_id for s in seats}):
        if known := [each for each in own if each.id in wanted]:
            return known
    return own


async def _seat_party(turn: Turn, party: str, in_voice: Sequence[str]) -> list[str]:
    """Decide who is present. Returns those in voice who could not be seated."""
    if party == "last":
        return []
    for seat in turn.seats():
        if party == "none" or turn.character_in(seat).player not in in_voice:
            turn.change(seat, present=False)
    invited = []
    for member_id in in_voice if party == "voice" else ():
        is_seated = any(seat.present for seat in turn.seats_of(member_id))
        if is_seated or not tables.may_be_seated(member_id, turn.gms):
            continue
        options = _likely_characters(turn, member_id)
        is_clear = len(options) == 1 and not seating.namesakes(turn, options[0].name)
        is_clear = is_clear and not await seating.is_at_too_many_tables(turn, options[0])
        if is_clear and await admissions.may_return(turn, options[0]):
            turn.change(seating.seat_for(turn, options[0]), present=True)
        else:
            invited.append(member_id)
    return invited
