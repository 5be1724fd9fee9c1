"""Who runs a table: adding and removing GMs, handing over, taking over and sitting out."""

from bot.model import limits
from bot.model.entry_kinds import Kind
from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.records import Member, Table
from bot.play.engine.referee import action, query
from bot.play.engine.turn import Turn
from bot.play.table import seating


@query
async def listing(turn: Turn) -> Table:
    return turn.table


@action
async def add(turn: Turn, member: Member) -> Entry:
    turn.require_gm("add a GM")
    gms = turn.table.gms
    if member.id in turn.sitting_out:
        raise Refusal("{name} is a GM here again once this session ends.", name=member.name)
    if member.id in gms:
        raise Refusal("{name} is a GM here already.", name=member.name)
    if len(gms) >= limits.GMS_PER_TABLE:
        raise Refusal("A table can have {most} GMs. Remove one first.", most=limits.GMS_PER_TABLE)
    return await _appoint(turn, "gm_add", member, gms)


@action
async def remove(turn: Turn, member: Member) -> Entry:
    turn.require_gm("remove a GM")
    gms = turn.table.gms
    if member.id not in gms:
        raise Refusal("{name} is not a GM here. /table gm lists them.", name=member.name)
    if turn.gms == (member.id,):
        raise Refusal("A table needs a GM. Hand it over instead, or use /table delete.")
    turn.change(turn.table, gms=tuple(gm for gm in gms if gm != member.id))
    _update_sitters(turn, member)
    return turn.record("gm_remove", member=member)


@action
async def hand_over(turn: Turn, member: Member) -> Entry:
    turn.require_gm("hand it over")
    if member.id == turn.member_id:
        raise Refusal("The table is yours already. Name the member who takes it on.")
    staying = tuple(gm for gm in turn.table.gms if gm not in (turn.member_id, member.id))
    return await _appoint(turn, "hand_over", member, staying)


@action
async def take_over(turn: Turn) -> Entry:
    """For a table whose GMs have gone: the caller becomes its only one."""
    if turn.table.gms == turn.gms == (turn.member_id,):
        raise Refusal("You are this table's only GM already.")
    if not turn.caller.manages_server:
        raise Refusal("Taking over a table needs Manage Server. Ask its GM to hand it over.")
    return await _appoint(turn, "take_over", turn.caller.member, ())


@action
async def sit_out(turn: Turn) -> Entry:
    step_down(turn)
    return turn.record("sit_out")


def step_down(turn: Turn) -> None:
    """Make the caller a player until the session ends."""
    if turn.member_id in turn.sitting_out:
        raise Refusal("You are a player for this session already. Press Join to take a seat.")
    turn.require_gm("sit out as a player")
    session = turn.require_session()
    if len(turn.gms) == 1:
        raise Refusal("A session needs a GM, and you are its only one. Add one with /table gm.")
    turn.change(session, sitting_out=(*session.sitting_out, turn.member_id))


def _update_sitters(turn: Turn, member: Member) -> None:
    """One who has just been appointed or removed sits out no longer."""
    if session := turn.session:
        others = (gm for gm in turn.sitting_out if gm != member.id)
        turn.change(session, sitting_out=tuple(others))


async def _appoint(turn: Turn, kind: Kind, member: Member, others: tuple[str, ...]) -> Entry:
    """A GM seats no character (T2), so theirs steps out, keeping its dice."""
    seats = [seat for seat in turn.seats_of(member.id) if seat.present]
    for seat in seats:
        await seating.leave_seat(turn, seat)
    seating.drop_requests(turn, member.id)
    turn.change(turn.table, gms=(*others, member.id))
    _update_sitters(turn, member)
    return turn.record(kind, *(turn.pc(seat).party for seat in seats), member=member)
