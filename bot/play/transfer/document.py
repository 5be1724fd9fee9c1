"""The JSON export: its shape, and how a table becomes one."""

import io
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType

from bot.game.game import Game
from bot.game.health import bearer, vitals_of
from bot.model import keys, limits, records
from bot.model.alignments import Alignment
from bot.model.copying import copied
from bot.model.creature import Creature
from bot.model.house_rules import HouseRules
from bot.model.ledger import Entry
from bot.model.records import (
    Attack,
    Battle,
    Check,
    Claim,
    Combatant,
    Count,
    Effect,
    Health,
    KnownEffect,
    Level,
    MemberId,
    Monster,
    Name,
    Npc,
    Record,
    Roll,
    Seat,
    Serial,
    Session,
    Statement,
    Untold,
    Value,
)
from bot.play.transfer.effect_facts import EffectFacts, effects_in_force
from bot.play.transfer.released_keys import released_keys
from bot.readers.sheet_facts import SheetFacts
from bot.rules import hit_points, rolls
from bot.store.archive import Archive
from bot.words.details import with_detail

FORMAT = 1
# Ids of Discord's channels and messages mean nothing elsewhere, and a file must not name any.
LOCAL_FIELDS = ("channel", "card", "since", "warned", "sitting_out")


class TableFacts(Value, frozen=True):
    name: Name
    last_session: Count
    last_roll: Count
    last_serial: Count


class GmPool(Value, frozen=True):
    fate_dice: Count
    fate_die: Count


class ExportedCharacter(Value, frozen=True):
    """A character with its seat, or an NPC. The four counts follow from the rest of the file."""

    name: Name
    npc: bool
    fate_dice: Count
    fate_die: Count
    story_dice: Count
    ac_bonus: Count
    id: Serial
    level: Level
    alignment: Alignment
    ecl: Level | None = None
    statements: Annotated[tuple[Statement, ...], Meta(max_length=limits.STATEMENTS)] = ()
    player: MemberId = ""
    hidden: bool = False
    first_seat: Count = 0
    present: bool = False
    dealt: bool = False
    story_dealt: bool = False
    gave_gm_die: bool = False
    sheet: SheetFacts = SheetFacts()
    untold: Untold = ()


class MonsterFacts(Value, frozen=True):
    id: Serial
    name: Name
    sheet: SheetFacts = SheetFacts()
    from_bestiary: bool = False


class CombatantFacts(Combatant, frozen=True):
    # It follows from the ledger. A file from before hit points has none.
    hp: int | UnsetType | None = UNSET
    # An older file does not say who has had their turn.
    due_round: Count | UnsetType = UNSET  # type: ignore[assignment]


def gm_pool(game: Game) -> GmPool:
    return GmPool(_count(game, keys.GM, game.rules.fate), game.gm().die)


def sheets(game: Game, *, gone: bool) -> list[ExportedCharacter]:
    """With `gone`, the deleted characters and removed NPCs, which history still names."""
    found = [_pc_sheet(game, s) for s in game.seats() if game.character_in(s).deleted == gone]
    npcs = sorted(game.state.all(Npc), key=lambda npc: npc.id)
    return found + [_npc_sheet(game, npc) for npc in npcs if npc.removed == gone]


def monsters(game: Game) -> list[MonsterFacts]:
    def facts(sheet: records.Sheet | None) -> SheetFacts:
        return SheetFacts.of(sheet, game.rules.system, sheet.max_hp) if sheet else SheetFacts()

    kept = sorted(game.state.all(Monster), key=lambda each: each.id)
    return [copied(MonsterFacts, each, sheet=facts(each.sheet)) for each in kept]


def hit_points_of(game: Game, combatant: Combatant) -> int | None:
    actor = bearer(game, combatant.who)
    state = actor and vitals_of(game, actor, combatant)
    return state.hp if state else None


def roll_summary(roll: Roll) -> dict[str, Any]:
    return {"total": rolls.total(roll), "open": roll.live, "outcome": rolls.outcome(roll)}


def write_json(archive: Archive, *, complete: bool, whole: Game | None = None) -> bytes:
    """One record to a line: it reads well, and no single call holds up the other threads.

    `whole` is the game with its secrets, for the outcome of a roll whose target is one of them.
    """
    game = archive.game
    table = game.table
    head: dict[str, object] = {
        "format": FORMAT,
        "complete": complete,
        "table": copied(TableFacts, table),
        "settings": table.rules,
        "gm_pool": gm_pool(game),
    }
    lists: dict[str, Iterator[object]] = {
        "characters": iter(sheets(game, gone=False)),
        "former_characters": iter(sheets(game, gone=True)),
        "monsters": iter(monsters(game)),
        "attacks": _portable(game, Attack),
        "sessions": _portable(game, Session),
        "battles": _portable(game, Battle),
        "combatants": _portable(game, Combatant, whole),
        "health": _portable(game, Health) if complete else iter(()),
        "effects": iter(effects_in_force(game, whole)),
        "effect_records": _in_order(game, Effect) if complete else iter(()),
        "known_effects": _in_order(game, KnownEffect),
        "claims": _portable(game, Claim),
        "checks": _portable(game, Check),
        "rolls": _portable(game, Roll, whole),
        "ledger": map(_portable_entry, archive.ledger),
    }
    encode = msgspec.json.encode
    file = io.BytesIO()
    file.write(b"{\n")
    file.write(b",\n".join(b'"%s": %s' % (key.encode(), encode(v)) for key, v in head.items()))
    for key, values in lists.items():
        file.write(b',\n"%s": [' % key.encode())
        count = 0
        for count, value in enumerate(values, 1):
            file.write((b",\n  " if count > 1 else b"\n  ") + encode(value))
        file.write(b"\n]" if count else b"]")
    file.write(b"\n}\n")
    return file.getvalue()


class Document(Value, frozen=True):
    """An export being read."""

    complete: bool
    table: TableFacts
    settings: HouseRules
    gm_pool: GmPool
    characters: list[ExportedCharacter]
    former_characters: list[ExportedCharacter]
    attacks: Annotated[list[Attack], Meta(max_length=limits.ATTACKS_PER_TABLE)]
    sessions: list[Session]
    battles: list[Battle]
    combatants: Annotated[list[CombatantFacts], Meta(max_length=limits.COMBATANTS_PER_TABLE)]
    claims: list[Claim]
    rolls: list[Roll]
    ledger: list[Entry]
    checks: list[Check] = msgspec.field(default_factory=list)
    monsters: list[MonsterFacts] = msgspec.field(default_factory=list)
    health: list[Health] = msgspec.field(default_factory=list)
    effects: list[EffectFacts] = msgspec.field(default_factory=list)
    effect_records: list[Effect] = msgspec.field(default_factory=list)
    known_effects: list[KnownEffect] = msgspec.field(default_factory=list)


def _in_order(game: Game, kind: type[Record]) -> Iterator[Record]:
    yield from sorted(game.state.all(kind), key=lambda each: each.id)


def _portable(game: Game, kind: type[Record], whole: Game | None = None) -> Iterator[object]:
    for record in _in_order(game, kind):
        fields = msgspec.structs.asdict(record)
        for name in LOCAL_FIELDS:
            fields.pop(name, None)
        if isinstance(record, Roll):
            summary = roll_summary((whole and whole.state.find(Roll, record.id)) or record)
            fields = {"id": record.id, **summary, **fields}
            fields |= {"action": record.action or record.id, **released_keys(record)}
        elif isinstance(record, Combatant):
            # A foe may have the same sheet as a companion, which players do see.
            is_shown = not whole or hit_points.health_shown(record.who.key, game.rules) == "numbers"
            fields["hp"] = hit_points_of(game, record) if is_shown else None
        yield fields


def _portable_entry(entry: Entry) -> dict[str, Any]:
    """One that uses no later field is written exactly as the first release wrote it."""
    fields = msgspec.structs.asdict(with_detail(entry))
    if entry.facts is None:
        del fields["facts"]
    for name in ("hit_points", "effects", "turn_to"):
        if not fields[name]:
            del fields[name]
    return fields


def _count(game: Game, pool: str | None, system_is_on: bool) -> int:
    return game.dice(pool) if system_is_on and game.session else 0


def _sheet_facts(game: Game, actor: Creature) -> SheetFacts:
    state = vitals_of(game, actor)
    hp, temp = (state.hp, state.temp) if state else (None, 0)
    return SheetFacts.of(actor.sheet, game.rules.system, hp, temp)


def _pc_sheet(game: Game, seat: Seat) -> ExportedCharacter:
    actor = game.pc(seat)
    assert actor.character is not None
    return copied(
        ExportedCharacter,
        actor.character,
        seat,
        npc=False,
        sheet=_sheet_facts(game, actor),
        fate_dice=_count(game, actor.pool, game.rules.fate),
        fate_die=actor.die,
        story_dice=_count(game, actor.story_pool, game.rules.story and seat.dealt),
        ac_bonus=game.ac_bonus(actor.key),
    )


def _npc_sheet(game: Game, npc: Npc) -> ExportedCharacter:
    actor = game.npc(npc)
    return copied(
        ExportedCharacter,
        npc,
        npc=True,
        sheet=_sheet_facts(game, actor),
        fate_dice=_count(game, actor.pool, game.rules.fate),
        fate_die=actor.die,
        story_dice=0,
        ac_bonus=game.ac_bonus(actor.key),
    )
