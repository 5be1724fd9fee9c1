"""The pages of `/history`."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.game.secrecy import for_players, keeps_own_secret
from bot.model import keys, names
from bot.model.entry_kinds import GROUPS
from bot.model.errors import Answer, Refusal
from bot.model.name_index import NameIndex
from bot.model.records import Check, Party, Roll
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.finding import actors, choosing, creatures
from bot.store.history import Logged, scan
from bot.words import amounts
from bot.words.entries import in_use, story_rolls_in

PAGE = 10


class Filter(NamedTuple):
    key: str = ""
    session: int = 0
    kind: str = ""


class HistoryPage(NamedTuple):
    """Newest first."""

    entries: list[Logged]
    filter: Filter
    has_newer: bool
    has_older: bool
    # Read upwards from its oldest entry, which must therefore be on the card.
    upwards: bool = False


@query
async def search(
    turn: Turn, character: str | None = None, session: int | None = None, kind: str | None = None
) -> HistoryPage:
    table = turn.table
    if session is not None and not 1 <= session <= table.last_session:
        raise Refusal(
            "This table has had {sessions}. Pick one.",
            sessions=amounts.plural(table.last_session, "session"),
        )
    key = _key_of(turn, character) if character else ""
    return await _page(turn, Filter(key, session or 0, kind or ""), None, newer=False)


@query
async def turn_page(turn: Turn, filter: Filter, beyond: int, newer: bool) -> HistoryPage:
    """A `beyond` of 0 gives the newest page."""
    return await _page(turn, filter, beyond or None, newer=newer)


def as_seen(turn: Turn, logged: Logged) -> Logged | None:
    """The entry as the caller may see it, if at all."""
    entry = logged.entry
    if not in_use(entry, turn.rules):
        return None
    if turn.by_gm:
        return logged
    if entry.kind == "check_close" and logged.undone:
        # Its DC may be a secret again.
        entry = replace(entry, facts=None)
    # A roll that was undone has left no record of its roller, but its own entry says.
    roller = entry.by.id if entry.kind == "roll" else logged.roller
    is_own = entry.secret and roller == turn.member_id
    if is_own and keeps_own_secret(turn, turn.member_id, *entry.who):
        entry = replace(entry, secret=False)
    shown = for_players(turn, entry)
    has_own = entry.facts and entry.facts.secret_lines and entry.by.id == turn.member_id
    if shown and has_own and keeps_own_secret(turn, turn.member_id, *entry.who):
        shown = replace(shown, facts=entry.facts)
    return logged._replace(entry=replace(shown, secret=logged.entry.secret)) if shown else None


def ever_seated(turn: Turn) -> list[Party]:
    """Everyone whom the history can be filtered by."""
    past = [turn.pc(seat) for seat in turn.seats() if not seat.present]
    return [*(actor.party for actor in (*actors.known_actors(turn), *past)), keys.THE_GM]


def _key_of(turn: Turn, text: str) -> str:
    if creatures.means_the_gm(turn, text):
        return keys.GM
    if seats := turn.seats_of(names.mentioned(text) or "-"):
        return keys.pc(max(seats, key=lambda seat: seat.present).id)
    return choosing.choose(
        turn,
        text,
        NameIndex(ever_seated(turn)),
        "character at this table",
        lambda party: Answer(party.name, party.key),
        prefer=[turn.creature],
    ).key


async def _page(turn: Turn, filter: Filter, beyond: int | None, *, newer: bool) -> HistoryPage:
    entries = scan(
        turn.store,
        turn.table.id,
        beyond=beyond,
        oldest_first=newer,
        session=filter.session or None,
        kinds=GROUPS.get(filter.kind, ()),
        key=filter.key or None,
        batch=PAGE + 1,
    )
    shown = []
    async for logged in entries:
        seen = as_seen(turn, logged)
        # Matching on a name that is withheld would give it away.
        if seen and filter.key in ("", *(party.key for party in seen.entry.who)):
            shown.append(seen)
        if len(shown) > PAGE:
            break
    more, page = len(shown) > PAGE, shown[:PAGE]
    for id in (id for each in page for id in story_rolls_in(each.entry)):
        await turn.fetch(Roll, id)
    for id in (id for each in page if each.entry.facts for id in each.entry.facts.calls):
        await turn.fetch(Check, id)
    if newer:
        return HistoryPage(page[::-1], filter, has_newer=more, has_older=True, upwards=True)
    return HistoryPage(page, filter, has_newer=beyond is not None, has_older=more)
