"""`/table export`."""

import asyncio
import re
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.game.game import Game
from bot.game.secrecy import (
    effect_for_players,
    falls_for_players,
    for_players,
    is_hidden,
    is_seen,
    mask,
    roll_for_players,
)
from bot.model import keys
from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.records import (
    Attack,
    Battle,
    Character,
    Check,
    Combatant,
    Effect,
    Health,
    KnownEffect,
    Monster,
    Nickname,
    Npc,
    Place,
    Record,
    Roll,
    Session,
    Sheet,
)
from bot.model.state import State
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.transfer.chronicle import write_chronicle
from bot.play.transfer.document import write_json
from bot.play.transfer.packing import File, pack
from bot.play.transfer.spreadsheet import write_csv
from bot.rules import checks, hit_points, rolls
from bot.store.archive import LONG_LEDGER, Archive, read_archive

Placed = TypeVar("Placed", Combatant, Place)


class Export(NamedTuple):
    files: list[File]
    complete: bool
    importable: bool


@query
async def export(turn: Turn, format: str, upload_limit: int) -> Export:
    """A GM gets everything; anyone else, what players may see."""
    table = turn.table
    async with turn.store.room_for_bulk(large=turn.state.last_entry > LONG_LEDGER):
        archive = await read_archive(turn.store, table.server_id, table.id)
        if not archive.game.has_table:
            raise Refusal("That table has just been deleted.")
        complete = archive.game.is_gm(turn.member_id)
        files = await asyncio.to_thread(_write, archive, format, complete, upload_limit)
    return Export(files, complete, importable=complete and format == "json")


def without_secrets(archive: Archive) -> Archive:
    game = archive.game
    public = {roll.id for roll in game.state.all(Roll) if not roll.secret}
    undone = {entry.undoes for entry in archive.ledger}

    def as_shown(entry: Entry) -> Entry | None:
        if entry.kind == "check_close" and entry.id in undone:
            # Its DC may be a secret again.
            entry = replace(entry, facts=None)
        return for_players(game, replace(entry, secret=False) if entry.roll in public else entry)

    ledger = map(as_shown, archive.ledger)
    records = (_as_shown(game, record) for record in game.state if not _is_secret(game, record))
    state = State(game.state.id, records)
    server = State(game.server.id, map(_without_name_in_file, game.server))
    return Archive(Game(server, state), list(filter(None, ledger)))


def _with_falls(shown: Archive, whole: Archive) -> Archive:
    """B4: players always see who is down, so the chronicle is told that much and no number."""
    falls = {x.id: seen for x in whole.ledger if (seen := falls_for_players(whole.game, x))}
    return shown._replace(ledger=[replace(x, hit_points=falls.get(x.id, ())) for x in shown.ledger])


def _without_name_in_file(record: Record) -> Record:
    """The table knows a character by the name that their player chose for it."""
    if isinstance(record, Character) and record.sheet:
        return replace(record, sheet=replace(record.sheet, imported_as=None))
    return record


def _as_shown(game: Game, record: Record) -> Record:
    if isinstance(record, Combatant):
        return _place_as_shown(game, record)
    if isinstance(record, Monster) and record.sheet and _has_a_companion(game, record):
        return replace(record, sheet=replace(record.sheet, rolls=()))
    if isinstance(record, Effect):
        return effect_for_players(game, record)
    if isinstance(record, Session):
        # The screech may have been a secret. A check that they saw has its own DC.
        return replace(record, stun_dc=None, fall_dc=None)
    if isinstance(record, Npc | Monster) and record.sheet:
        return replace(record, sheet=_foes_sheet(game, record.sheet))
    if isinstance(record, Battle) and record.turn:
        return replace(record, turn=_place_as_shown(game, record.turn))
    if isinstance(record, Check):
        asked = tuple(mask(game, party) for party in record.asked)
        caller = record.caller and mask(game, record.caller)
        return replace(record, asked=asked, dc=checks.known_dc(record), caller=caller)
    return _roll_as_shown(game, record) if isinstance(record, Roll) else record


def _has_a_companion(game: Game, monster: Monster) -> bool:
    """B5: players see a companion's numbers."""
    fighting = (x.who for x in game.state.all(Combatant) if keys.is_companion(x.who.key))
    return any(game.monster_called(each.name) == monster for each in fighting)


def _place_as_shown(game: Game, place: Placed) -> Placed:
    """A modifier is a number from the sheet."""
    is_shown = hit_points.health_shown(place.who.key, game.rules) == "numbers"
    return replace(place, who=mask(game, place.who), modifier=place.modifier * is_shown)


def _foes_sheet(game: Game, sheet: Sheet) -> Sheet:
    """B4. Its named rolls are never shown."""
    if hit_points.health_shown(keys.GM, game.rules) == "numbers":
        return replace(sheet, rolls=())
    return Sheet(ac=sheet.ac if hit_points.shows_ac(keys.GM, game.rules) else None)


def _roll_as_shown(game: Game, roll: Roll) -> Roll:
    """A roll holds a copy of the GM's attack, of which players see only the name and outcome."""
    roll = roll_for_players(game, roll)
    if keys.on_players_side(roll.owner.key):
        return roll
    # The card of a miss does not show the damage that was typed with it.
    roll = replace(roll, typed="")
    if roll.attack is None:
        return roll
    missed_by = (roll.target or 0) - (rolls.total(roll) or 0)
    margin = missed_by if rolls.outcome(roll) == "near_miss" else 0
    attack = Attack(0, roll.attack.name, "", near_margin=margin)
    swing = roll.swing and replace(roll.swing, extra=(), label="", from_effects=())
    return replace(roll, attack=attack, swing=swing)


def _is_secret(game: Game, record: Record) -> bool:
    match record:
        case Roll():
            return record.secret
        case Check():
            host = game.state.find(Roll, record.action or 0)
            return host is not None and host.secret
        case Npc():
            return is_hidden(game, keys.npc(record.id))
        case Combatant():
            return is_hidden(game, record.who.key)
        case Monster():
            return not game.fighting_kinds().exact(record.name)
        case Effect():
            return not is_seen(game, record)
        case KnownEffect():
            return record.secret
        case Health():
            is_shown = hit_points.health_shown(record.who.key, game.rules) == "numbers"
            return not is_shown or is_hidden(game, record.who.key)
    return isinstance(record, Attack | Nickname)


def _write(archive: Archive, format: str, complete: bool, upload_limit: int) -> list[File]:
    whole = None if complete else archive.game
    if not complete:
        shown = without_secrets(archive)
        archive = _with_falls(shown, archive) if format == "markdown" else shown
    slug = re.sub(r"[^a-z0-9]+", "-", archive.game.table.name.lower()).strip("-") or "table"
    if format == "csv":
        file = File(f"storyfate-{slug}.csv", write_csv(archive))
    elif format == "markdown":
        file = File(f"storyfate-{slug}.md", write_chronicle(archive))
    else:
        file = File(f"storyfate-{slug}.json", write_json(archive, complete=complete, whole=whole))
    return pack(file, upload_limit)
