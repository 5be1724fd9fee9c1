"""`/privacy export`: giving a member what an erasure would take away."""

import asyncio
import io
from collections.abc import Iterator
from itertools import chain

import msgspec
from msgspec.structs import replace

from bot.game.game import Game
from bot.game.secrecy import effect_for_players, is_hidden, may_see, roll_for_players
from bot.model import keys
from bot.model.bestiary import Keeper
from bot.model.records import (
    Attack,
    Character,
    Check,
    Claim,
    Effect,
    KnownEffect,
    Monster,
    Npc,
    Roll,
)
from bot.play.amend.erasure.footprint import Footprint
from bot.play.amend.erasure.searching import footprint_at, own_characters, places_holding
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.transfer.exporting import without_secrets
from bot.play.transfer.packing import File, pack
from bot.store import bestiaries
from bot.store.archive import LONG_LEDGER, Archive
from bot.words.details import with_detail


@query
async def export(turn: Turn, everywhere: bool, upload_limit: int) -> list[File]:
    store = turn.store
    places = await places_holding(turn, everywhere)
    entries = sum([(await store.tables.get(id)).last_entry for id in chain(*places.values())])
    servers = []
    async with store.room_for_bulk(large=entries > LONG_LEDGER):
        for server_id, table_ids in places.items():
            server = await store.servers.get(server_id)
            own = own_characters(server, turn.member_id)
            tables = []
            for table_id in table_ids:
                archive, footprint = await footprint_at(turn, server_id, table_id, own)
                if found := await asyncio.to_thread(_own_data, archive, footprint):
                    tables.append(found)
            made = [each.name for each in server.all(Character) if each.made_by == turn.member_id]
            # Who made a character for them is another member's data.
            own = [replace(each, made_by="") for each in own]
            held: dict[str, object] = {"characters": own, "made_for_others": made, "tables": tables}
            if kept := await bestiaries.creatures(store, Keeper(server_id, turn.member_id)):
                held["bestiary"] = list(map(msgspec.Raw, kept))
            servers.append({"server": str(server_id), **held})
        data = {"member": turn.member_id, "servers": servers}
        return await asyncio.to_thread(_write, data, upload_limit)


def _own_data(archive: Archive, footprint: Footprint) -> dict[str, object] | None:
    """Whatever erasing would touch, less what is secret from them."""
    game, member_id = archive.game, footprint.member_id
    if not game.has_table:
        return None
    is_gm = game.is_gm(member_id)
    visible = archive if is_gm else without_secrets(archive)
    state = visible.game.state
    rolls = (
        state.find(Roll, roll.id)
        or (roll_for_players(game, roll) if may_see(game, member_id, roll) else None)
        for roll in game.state.all(Roll)
    )
    effects = (
        state.find(Effect, each.id) or _own_secret(game, member_id, each)
        for each in game.state.all(Effect)
    )
    found = {
        "npcs": list(filter(footprint.touches, state.all(Npc))),
        "attacks": list(filter(footprint.touches, state.all(Attack))),
        "monsters": list(filter(footprint.touches, state.all(Monster))),
        "rolls": list(filter(footprint.touches, rolls)),
        "claims": list(filter(footprint.touches, state.all(Claim))),
        "checks": list(filter(footprint.touches, state.all(Check))),
        "effects": list(filter(footprint.touches, effects)),
        "known_effects": list(filter(footprint.touches, state.all(KnownEffect))),
        "ledger": list(map(with_detail, filter(footprint.touches, visible.ledger))),
    }
    return (
        {"table": game.table.name, "gm": is_gm, **found} if is_gm or any(found.values()) else None
    )


def _own_secret(game: Game, member_id: str, effect: Effect) -> Effect | None:
    is_own = effect.by.id == member_id and keys.on_players_side(effect.maker.key)
    is_known = is_own and not is_hidden(game, effect.who.key)
    return effect_for_players(game, effect) if is_known else None


def _write(data: object, upload_limit: int) -> list[File]:
    file = io.BytesIO()
    for piece in _indented(data, b"\n"):
        file.write(piece)
    return pack(File("storyfate-my-data.json", file.getvalue()), upload_limit)


def _indented(value: object, newline: bytes) -> Iterator[bytes]:
    """JSON a record at a time, since one call for all of it would hold up every other thread."""
    if not (value and isinstance(value, dict | list)):
        yield msgspec.json.format(msgspec.json.encode(value)).replace(b"\n", newline)
        return
    is_dict = isinstance(value, dict)
    before, inner = b"{" if is_dict else b"[", newline + b"  "
    for item in value:
        yield before + inner + (b'"%s": ' % item.encode() if is_dict else b"")
        yield from _indented(value[item] if is_dict else item, inner)
        before = b","
    yield newline + (b"}" if is_dict else b"]")
