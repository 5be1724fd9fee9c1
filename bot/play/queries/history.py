"""Looking back, and looking at what still waits."""

import asyncio
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.game.counters import waiting_fumbles
from bot.game.game import Game
from bot.game.secrecy import for_players, keeps_own_secret
from bot.model import keys, names
from bot.model.entry_kinds import GROUPS
from bot.model.errors import Answer, Refusal
from bot.model.name_index import NameIndex
from bot.model.records import Character, Check, Claim, Party, Roll, Session
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.rolls.fumbles import waits_on
from bot.play.rolls.open_rolls import find_roll
from bot.play.table import actors, choosing, creatures
from bot.rules import checks, saved_attacks, story_dice
from bot.store import finders
from bot.store.history import Logged, scan
from bot.store.store import Store
from bot.words import amounts
from bot.words.entries import in_use

PAGE = 10


class Filter(NamedTuple):
    key: str = ""
    session: int = 0
    kind: str = ""


class Page(NamedTuple):
    """Newest first."""

    entries: list[Logged]
    filter: Filter
    has_newer: bool
    has_older: bool
    # Read upwards from its oldest entry, which must therefore be on the card.
    upwards: bool = False


class Waiting(NamedTuple):
    game: Game
    task: Literal["fumble", "claim", "attack", "narration", "secret", "answer", "check"]
    subject: Roll | Claim | Check
    # For a check, those of whom the caller is to know that they have yet to answer.
    who: tuple[Party, ...] = ()


@query
async def search(
    turn: Turn, character: str | None = None, session: int | None = None, kind: str | None = None
) -> Page:
    table = turn.table
    if session is not None and not 1 <= session <= table.last_session:
        raise Refusal(
            f"This table has had {amounts.plural(table.last_session, 'session')}. Pick one."
        )
    key = _key_of(turn, character) if character else ""
    return await _page(turn, Filter(key, session or 0, kind or ""), None, newer=False)


@query
async def turn_page(turn: Turn, filter: Filter, beyond: int, newer: bool) -> Page:
    return await _page(turn, filter, beyond, newer=newer)


@query
async def pending(turn: Turn) -> list[Waiting]:
    """Across all the caller's tables on this server, since play-by-post players have several."""
    store, server = turn.store, turn.server
    own = [each.id for each in server.all(Character) if each.player == turn.member_id]
    table_ids = set(await finders.tables_seating(store, server.id, own))
    table_ids |= {
        t.id for t in await finders.tables_on(store, server.id) if turn.member_id in t.gms
    }
    waiting = []
    for table_id in sorted(table_ids):
        state = await store.tables.get(table_id)
        game = Game(await store.servers.get(server.id), state)
        if session := game.session:
            waiting += await _waiting_at(turn, game, session)
            await asyncio.sleep(0)
    return waiting


@query
async def recall(
    turn: Turn, kind: type[Roll] | type[Claim] | type[Check], id: int
) -> Roll | Claim | Check:
    """Something that waits, to show its card again where the first is lost or far away."""
    if kind is Roll:
        return await find_roll(turn, id)
    if kind is Check:
        if check := turn.state.find(Check, id):
            await turn.load_lines(id)
            return check
        raise Refusal("That check is no longer waiting. /pending lists what is.")
    turn.require_gm("decide a claim")
    claim = turn.state.find(Claim, id)
    if claim is None:
        raise Refusal("That claim is no longer waiting. /pending lists what is.")
    return claim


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
    if is_own and keeps_own_secret(turn, turn.member_id, (*entry.who, keys.THE_GM)[0]):
        entry = replace(entry, secret=False)
    shown = for_players(turn, entry)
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
        prefer=[turn.actor],
    ).key


async def _page(turn: Turn, filter: Filter, beyond: int | None, *, newer: bool) -> Page:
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
    if newer:
        return Page(page[::-1], filter, has_newer=more, has_older=True, upwards=True)
    return Page(page, filter, has_newer=beyond is not None, has_older=more)


def _may_answer(game: Game, member_id: str, roll: Roll) -> bool:
    if roll.owner == keys.ANY_PLAYER:
        return any(seat.present for seat in game.seats_of(member_id))
    if not keys.on_players_side(roll.owner.key):
        return game.is_gm(member_id)
    return member_id in waits_on(game, roll)


async def _waiting_at(turn: Turn, game: Game, session: Session) -> list[Waiting]:
    me = turn.member_id
    waiting = []
    for roll in reversed(game.open_rolls()) if game.rules.fate else ():
        if waiting_fumbles(game, roll) and _may_answer(game, me, roll):
            waiting.append(Waiting(game, "fumble", roll))
    waiting += await _checks_waiting(turn, game)
    if not game.is_gm(me):
        return waiting
    waiting += [
        Waiting(game, "secret", roll)
        for roll in reversed(game.open_rolls())
        if roll.secret and not game.is_gm(roll.by.id)
    ]
    if game.rules.fate:
        waiting += [Waiting(game, "claim", claim) for claim in game.state.all(Claim)]
    for roll in await rolls_awaiting_gm(turn.store, game.state.id, session.id):
        if roll.strike or game.rules.story:
            waiting.append(Waiting(game, "attack" if roll.strike else "narration", roll))
    return waiting


async def _checks_waiting(turn: Turn, game: Game) -> list[Waiting]:
    """A player's to answer; a GM's for as long as anyone has yet to, or the DC is secret."""
    own = {keys.pc(seat.id) for seat in game.seats_of(turn.member_id) if seat.present}
    waiting = []
    for check in reversed(game.open_checks()):
        lines = await finders.rolls_of_action(turn.store, game.state.id, check.id)
        silent = tuple(filter(game.actor, checks.yet_to_answer(check, lines)))
        if game.is_gm(turn.member_id) and (silent or check.secret):
            waiting.append(Waiting(game, "check", check, silent))
        elif mine := tuple(party for party in silent if party.key in own):
            waiting.append(Waiting(game, "answer", check, mine))
    return waiting


async def rolls_awaiting_gm(store: Store, table_id: int, session: int) -> list[Roll]:
    return [
        roll
        for roll in await finders.unfinished_rolls(store, table_id, session)
        if saved_attacks.awaits_gm(roll) or (roll.story and story_dice.awaits_gm(roll.story))
    ]
