"""What each entry says of the seats that it names: who chose them, and that they were played.

It is noted on the seat, so that nobody need search a long ledger for it. No undo takes it back.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.model import keys
from bot.model.ledger import Entry
from bot.model.records import PLAYED_STRIDE, Seat, Standing
from bot.play.engine.turn import Turn
from bot.store.attendance import PLAYING


def follow(turn: Turn) -> None:
    entry = turn.entry
    if entry is None or (entry.traits.is_imposed and entry.kind != "leave"):
        return
    for place, party in enumerate(entry.who):
        if not keys.is_character(party.key):
            continue
        seat = turn.state.find(Seat, keys.number(party.key))
        if seat and _may_change(seat, entry):
            turn.put(_noted(turn, seat, entry, place))


def of_imported(seats: Iterable[Seat], ledger: Iterable[Entry]) -> dict[int, Seat]:
    """A file can name anyone, so nobody in it chose their seat."""
    by_key = {keys.pc(seat.id): seat for seat in seats}
    for entry in ledger:
        for place, party in enumerate(entry.who):
            if seat := by_key.get(party.key):
                standing = _standing(entry, place, by_player=False) or seat.standing
                near = _played_near(seat, entry)
                by_key[party.key] = replace(seat, standing=standing, played_near=near)
    return {seat.id: seat for seat in by_key.values()}


def _may_change(seat: Seat, entry: Entry) -> bool:
    """Most rolls tell nothing new, and must not cost a write."""
    is_settled = seat.standing == "chose" and entry.kind not in ("join", "leave")
    return not is_settled or _played_near(seat, entry) != seat.played_near


def _noted(turn: Turn, seat: Seat, entry: Entry, place: int) -> Seat:
    character = turn.character_in(seat)
    # A GM who approves a Join does it for the member who asked.
    asker = entry.member if entry.kind == "join" and entry.member else entry.by
    by_player = asker.id == character.player
    standing = _standing(entry, place, by_player=by_player) or seat.standing
    by_maker = entry.by.id == character.made_by and turn.by_gm and entry.kind != "leave"
    entrusted = seat.entrusted or standing == "chose" or by_maker
    near = _played_near(seat, entry)
    noted = replace(seat, standing=standing, entrusted=entrusted, played_near=near)
    return seat if noted == seat else noted


def _standing(entry: Entry, place: int, *, by_player: bool) -> Standing | None:
    """A join names the newcomer, then whom they replace."""
    if entry.kind == "leave" or (entry.kind == "join" and place):
        return "left" if by_player else "unseated"
    # Whoever ends a turn does not act as the one whose turn begins.
    if by_player and place == 0 and entry.kind not in ("turn", "round"):
        return "chose"
    return "given" if entry.kind == "join" else None


def _played_near(seat: Seat, entry: Entry) -> int:
    is_stale = not seat.played_near or entry.id > seat.played_near + PLAYED_STRIDE
    return entry.id if is_stale and entry.kind in PLAYING else seat.played_near
