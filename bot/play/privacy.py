"""Giving a member their data, and erasing it while everyone else's dice still add up."""

import asyncio
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from bot.play.referee import query, server_action
from bot.play.transfer.exporting import without_secrets
from bot.play.transfer.packing import File, pack
from bot.play.turn import Turn
from bot.rules import keys
from bot.rules.game import Game
from bot.rules.ledger import Entry, Movement
from bot.rules.records import Character, Claim, Member, Party, Record, Roll, Seat, Session, Story
from bot.rules.secrecy import mask_roll
from bot.store.archive import Archive, drop_traces, places_naming, read_archive, write_history

T = TypeVar("T")

NOBODY = Member("", "A former member")
ERASED = "A former character"


class Footprint(NamedTuple):
    """One member's traces at one table: their id, and the keys of their characters' pools."""

    member_id: str
    keys: frozenset[str]

    @classmethod
    def of(cls, game: Game, member_id: str) -> "Footprint":
        seats = game.seats_of(member_id)
        return cls(member_id, frozenset(k(s.id) for s in seats for k in (keys.pc, keys.story)))

    def erase(self, value: T) -> T:
        """The same value without the member's id, names or words, however deep they lie."""
        if isinstance(value, tuple):
            return tuple(map(self.erase, value))  # type: ignore[return-value]
        if not isinstance(value, msgspec.Struct):
            return value
        fields = {name: self.erase(getattr(value, name)) for name in value.__struct_fields__}
        return replace(value, **fields | self._blanks(value))

    def _blanks(self, value: object) -> dict[str, Any]:
        match value:
            case Member() if value.id == self.member_id:
                return msgspec.structs.asdict(NOBODY)
            case Party(key=key) | Movement(pool=key) if key in self.keys:
                return {"name": ERASED}
            case Story(narrator=Member(id=self.member_id)):
                return {"narration": "(erased)", "consequence": ""}
            case Claim() if self._theirs(value.by, value.who):
                return {"note": ""}
            case Roll() if self._theirs(value.by, value.owner):
                story = value.story and replace(self.erase(value.story), statement="")
                return {"label": "", "working": "", "source": None, "story": story}
            case Entry() if self._theirs(value.by, *value.who):
                worded = value.kind in ("narrate", "character_edit", "roll")
                return {"text": "", "detail": "" if worded else value.detail}
        return {}

    def _theirs(self, by: Member, *who: Party) -> bool:
        return by.id == self.member_id or any(party.key in self.keys for party in who)


@query
async def export(turn: Turn, everywhere: bool, upload_limit: int) -> list[File]:
    servers = []
    async with turn.store.bulk_work:
        for server_id, table_ids in (await _places(turn, everywhere)).items():
            server = await turn.store.servers.get(server_id)
            own = [each for each in server.all(Character) if each.player == turn.member_id]
            tables = []
            for table_id in table_ids:
                archive = await read_archive(turn.store, server_id, table_id)
                if archive.game.has_table:
                    tables.append(await asyncio.to_thread(_own_data, archive, turn.member_id))
            servers.append({"server": str(server_id), "characters": own, "tables": tables})
        data = msgspec.json.encode({"member": turn.member_id, "servers": servers})
        file = File("storyfate-my-data.json", data)
        return await asyncio.to_thread(pack, file, upload_limit)


@query
async def servers_holding(turn: Turn) -> list[int]:
    async with turn.store.bulk_work:
        return list(await _places(turn, everywhere=True))


@server_action
async def forget(turn: Turn) -> None:
    """Erase the caller from this server. Numbers stay, so every pool still equals its ledger."""
    for table_id in (await _places(turn, everywhere=False)).get(turn.server.id, ()):
        await _erase_at(await turn.visit(table_id))
    for character in turn.server.all(Character):
        if character.player == turn.member_id:
            turn.put(Character(character.id, ERASED, "", deleted=True, only_at=character.only_at))


async def _places(turn: Turn, everywhere: bool) -> dict[int, list[int]]:
    return await places_naming(turn.store, turn.member_id, None if everywhere else turn.server.id)


def _own_data(archive: Archive, member_id: str) -> dict[str, object]:
    """Whatever erasing would touch, less what is secret from them."""
    game = archive.game
    footprint = Footprint.of(game, member_id)
    visible = archive if game.is_gm(member_id) else without_secrets(archive)
    rolls = {roll.id: roll for roll in visible.game.state.all(Roll)}
    for roll in game.state.all(Roll):
        if roll.by.id == member_id:
            rolls.setdefault(roll.id, mask_roll(game, roll))
    return {
        "table": game.table.name,
        "gm": game.is_gm(member_id),
        "rolls": [roll for _, roll in sorted(rolls.items()) if footprint.erase(roll) != roll],
        "claims": [each for each in game.state.all(Claim) if footprint.erase(each) != each],
        "ledger": [entry for entry in visible.ledger if footprint.erase(entry) != entry],
    }


async def _erase_at(turn: Turn) -> None:
    archive = await read_archive(turn.store, turn.server.id, turn.state.id)
    footprint = Footprint.of(turn, turn.member_id)
    records, ledger = await asyncio.to_thread(_erased, archive, footprint)
    # Undo keeps old values of whatever was changed, which may be theirs.
    turn.bulk_writes = [drop_traces(turn.state.id)]
    turn.bulk_writes += write_history(turn.state.id, [r for r in records if not r.live], ledger)
    for record in records:
        if record.live:
            turn.put(record)
    for seat in turn.state.all(Seat):
        if keys.pc(seat.id) in footprint.keys:
            turn.change(seat, present=False)
    turn.change(turn.table, gms=tuple(gm for gm in turn.table.gms if gm != turn.member_id))


def _erased(archive: Archive, footprint: Footprint) -> tuple[list[Record], list[Entry]]:
    """The records and entries that change, as they become."""
    state = archive.game.state
    records = [new for old in state if (new := footprint.erase(old)) != old]
    ledger = [entry for old in archive.ledger if (entry := footprint.erase(old)) != old]
    starts = {e.session for e in ledger if e.kind == "session_start" and e.by == NOBODY}
    records += [replace(each, name="") for each in state.all(Session) if each.id in starts]
    return records, ledger
