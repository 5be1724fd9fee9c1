"""One action in the making: the game as it will be, and the ledger entry that says why."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.game.concentration import blows_to_answer
from bot.game.game import Game
from bot.game.secrecy import is_hiding
from bot.model import keys, limits
from bot.model.creature import Creature
from bot.model.entry_kinds import Kind
from bot.model.errors import Answer, Question, Refusal
from bot.model.ledger import Entry, Facts, Movement, Trace
from bot.model.messages import Message, say
from bot.model.records import (
    SERVER_KINDS,
    Card,
    Character,
    Check,
    Health,
    Link,
    Party,
    Pool,
    Record,
    Roll,
    Server,
    Session,
    Table,
)
from bot.model.reversal import edits_of
from bot.model.state import Draft, R, State
from bot.play.engine.caller import Caller
from bot.play.engine.dice import system_roller
from bot.rules import tables
from bot.rules.notation import Roller
from bot.store.finders import rolls_of_action
from bot.store.layouts import Write
from bot.store.store import Store
from bot.words import refusals

_CHANNELS_NAMED = 10


class SheetReminder(NamedTuple):
    """What a creature's sheet lacks of its stat block, for the GM who has just named it."""

    name: str
    unread: Sequence[str]
    by_hand: Sequence[str]


class Turn(Game):
    """Nothing here is seen by anyone else until the referee commits it, so raising is safe."""

    server: Draft
    state: Draft

    def __init__(
        self,
        store: Store,
        roller: Roller,
        caller: Caller,
        server: Draft,
        state: Draft,
        server_locks: AsyncExitStack | None = None,
    ) -> None:
        super().__init__(server, state)
        self.store = store
        self.roller = roller
        self.caller = caller
        self.entry: Entry | None = None
        # Those that prepared the way for `entry`, each of which is undone apart from it.
        self.earlier_entries: list[tuple[Entry, Trace]] = []
        self.reminders: list[SheetReminder] = []
        self.visits: list[Turn] = []
        self.saved = False
        # Players must not see the command's options, as they point to a hidden NPC.
        self.names_a_secret = False
        # Who aims, once that is known: a label that two battles share is the one in theirs.
        self.aiming: Party | None = None
        # Messages other than cards that still offer to play at a table that this turn deletes.
        self.orphaned: list[Card] = []
        # What is left to do once the action has moved hit points and effects.
        self.afterwards: Callable[[], None] | None = None
        self.bulk_writes: list[Write] = []
        self._server_locks = server_locks
        self._movements: list[Movement] = []
        self._needs: set[tuple[str, int | str]] = set()
        # Records as the earlier entries left them.
        self._entered: dict[tuple[type[Record], int | str], Record | None] = {}

    # Who may, and when

    @property
    def member_id(self) -> str:
        return self.caller.member.id

    @property
    def by_gm(self) -> bool:
        return self.is_gm(self.member_id)

    def opens(self, character: Character) -> bool:
        """To their player, whose first roll here needs the sheet, and to the GM who made them."""
        is_maker = character.made_by == self.member_id and self.by_gm
        return bool(self.member_id) and (character.player == self.member_id or is_maker)

    def require_gm(self, to: str) -> None:
        if self.member_id not in self.table.gms:
            raise not_a_gm(to)
        if self.member_id in self.sitting_out:
            advice = (
                say("Ask its GM to {to}.", to=to)
                if self.gms
                else say("It has no GM, so use /session end.")
            )
            raise Refusal("You are a player until this session ends. {advice}", advice=advice)

    def require_session(self) -> Session:
        if session := self.session:
            return session
        raise no_session()

    def require_fate(self) -> None:
        if not self.rules.fate:
            raise Refusal("Fate dice are off at this table. A GM turns them on in /table settings.")

    def require_battles(self) -> None:
        if not self.has_battles:
            self.require_fate()

    def require_fate_session(self) -> Session:
        self.require_fate()
        return self.require_session()

    def begin(self) -> None:
        """What holds for any use case."""
        if self.caller.pressed_message and not self.caller.pressed_private:
            self.require_home()

    def require_home(self) -> None:
        """A button stays where it was posted, even once its table has left that channel."""
        nearest = tables.nearest_table(self.caller.places, self.server.by_id(Link))
        if self.caller.table_id and nearest != self.state.id:
            channels = [link.id for link in self.server.all(Link) if link.table_id == self.state.id]
            raise Refusal(
                "This channel is no longer part of {table}, so nothing was spent or changed. Use "
                "/session board or /pending where that table plays: {channels}",
                table=self.table.name,
                channels=" ".join(f"<#{id}>" for id in channels[:_CHANNELS_NAMED]),
            )

    def ask(self, topic: str, prompt: Message, answers: Sequence[Answer]) -> str:
        """The caller's answer. Until they have given one that still holds, this refuses."""
        given = self.caller.answers.get(topic)
        if given is None or all(answer.value != given for answer in answers):
            raise Question(topic, prompt, answers)
        return given

    # Records

    def put(self, record: R) -> R:
        return self._home(type(record)).put(record)

    def change(self, record: R, **fields: Any) -> R:
        return self._home(type(record)).put(replace(record, **fields))

    def remove(self, record: Record) -> None:
        self._home(type(record)).remove(record)

    async def fetch(self, kind: type[R], id: int | str) -> R | None:
        """A record even if it is no longer live, such as a closed roll."""
        if kind in SERVER_KINDS:
            return self.server.find(kind, id)
        if (record := self.state.find(kind, id)) is not None or self.state.has_touched(kind, id):
            return record
        just_closed = self.state.closed_rolls.by_id.get(id)
        if isinstance(just_closed, kind):
            return self.state.adopt(just_closed)
        stored = await self.store.fetch(kind, self.state.id, id)
        return stored and self.state.adopt(stored)

    async def load_lines(self, action: int) -> list[Roll]:
        """All of an action's rolls, which `lines_of` then has, whether they are open or not."""
        if action not in self.state.loaded_actions:
            for stored in await self._stored_lines(action):
                is_known = self.state.find(Roll, stored.id) is not None
                if not (is_known or self.state.has_touched(Roll, stored.id)):
                    self.state.adopt(stored)
            self.state.loaded_actions.add(action)
            lines = self.lines_of(action)
            await self._load_bodies(lines)
            for check in (id for roll in lines for id in roll.calls):
                await self.fetch(Check, check)
        return self.lines_of(action)

    async def _stored_lines(self, action: int) -> list[Roll]:
        if action in self.state.closed_rolls.whole_actions:
            return self.state.closed_rolls.lines_of(action)
        return await rolls_of_action(self.store, self.state.id, action)

    async def load_action(self, roll: Roll) -> list[Roll]:
        """Everything on this roll's card."""
        if roll.action is None:
            await self._load_bodies([roll])
            return [roll]
        if roll.called:
            await self.fetch(Check, roll.action)
        return await self.load_lines(roll.action)

    async def load_owed_saves(self) -> None:
        """The cards that may still call for a save to concentrate, for a private view to offer."""
        for id in blows_to_answer(self):
            if roll := await self.fetch(Roll, id):
                await self.load_action(roll)

    async def _load_bodies(self, rolls: Sequence[Roll]) -> None:
        """A card still tells how it left a monster that has since gone with its battle."""
        for body in {body for roll in rolls for body in roll.hurts}:
            await self.fetch(Health, body)

    @property
    def as_it_was(self) -> Game:
        """The table and its server before this turn."""
        return Game(self.server.original, self.state.original)

    def relies_on(self, record: Record) -> None:
        """While this action stands, whatever made `record` as it is cannot be undone."""
        self._needs.add((type(record).__name__, record.id))

    def server_record(self) -> Server:
        return self.server.find(Server, self.server.id) or self.put(Server(self.server.id))

    def next_serial(self) -> int:
        return self.change(self.table, last_serial=self.table.last_serial + 1).last_serial

    def begin_table(self, table: Table) -> None:
        self.server_record()
        self.state.id = table.id
        self.put(table)

    def end_table(self) -> None:
        """The database deletes whatever belongs to a table along with it."""
        self.state = Draft(State(self.state.id, [self.table]))
        self.remove(self.table)

    async def visit(self, table_id: int) -> "Turn":
        """Lock another table of this server, and change it in the same transaction."""
        # Only the holder of the server's lock takes a second table, so there is no deadlock.
        assert self._server_locks is not None, "only a server action may visit"
        for turn in (self, *self.visits):
            if turn.state.id == table_id:
                return turn
        await self._server_locks.enter_async_context(self.store.tables.lock(table_id))
        return self._beside(await self.store.tables.get(table_id))

    @asynccontextmanager
    async def rehearsal(self) -> AsyncIterator["Turn"]:
        """A copy of this turn so far, with dice of its own, which is never committed."""
        server, state = Draft(self.server.finish()), Draft(self.state.finish())
        caller = self.caller._replace(charge=lambda cost: None)
        async with AsyncExitStack() as locks:
            yield Turn(
                self.store, system_roller, caller, server, state, self._server_locks and locks
            )

    def visit_new(self) -> "Turn":
        """A turn with no table yet. It needs no lock, since nobody can reach it before commit."""
        return self._beside(State(0))

    def _beside(self, state: State) -> "Turn":
        turn = Turn(
            self.store, self.roller, self.caller, self.server, Draft(state), self._server_locks
        )
        self.visits.append(turn)
        return turn

    # Dice

    def move(self, pool: str, name: str, change: int) -> None:
        """The only way that a pool changes, so it always equals the sum of its movements."""
        if change:
            self.put(Pool(pool, self.dice(pool) + change))
            self._movements.append(Movement(pool, name, change))

    def move_gm(self, change: int) -> None:
        self.move(keys.GM, keys.THE_GM.name, change)

    def move_fate(self, actor: Creature, change: int) -> None:
        self.move(actor.pool, keys.THE_GM.name if actor.uses_gms_dice else actor.name, change)

    def pay(self, actor: Creature, dice: int) -> None:
        """Take fate dice, all or none (T6)."""
        check_dice(dice)
        if actor.owner:
            raise Refusal(
                "{name} has no dice. {owner} can add theirs to its rolls, and counter for it.",
                name=actor.name,
                owner=actor.owner.name,
            )
        held = self.dice(actor.pool)
        if not tables.can_pay(dice, held):
            raise Refusal.saying(refusals.too_few(actor, held, dice, self.rules.mirror))
        self.move_fate(actor, -dice)

    def spend(self, actor: Creature, dice: int = 1) -> tuple[int, ...]:
        """Pay for fate dice and roll them. Nothing may be refused after this."""
        self.pay(actor, dice)
        self.require_die(actor)
        return tuple(self.roller(actor.die) for _ in range(dice))

    def require_die(self, actor: Creature) -> None:
        if awaited := self.levels_awaited(actor):
            raise Refusal(
                "The size of this fate die goes by {name}'s level, which nobody has given yet. "
                "Press Finish character on the board, or use /character edit.{or_else}",
                name=awaited[0].name,
                or_else=say(" If they are away, /session leave unseats them.")
                if actor.uses_gms_dice
                else "",
            )

    # The ledger

    @property
    def next_entry(self) -> int:
        return self.state.last_entry + 1

    def record(self, kind: Kind, *who: Party, **facts: Any) -> Entry:
        """Write this action's one entry, with every movement made so far."""
        assert self.entry is None, "an action has one entry"
        session = self.session
        facts.setdefault("session", session.id if session else 0)
        # It stays secret once the NPC is revealed. An entry about a roll follows that roll.
        if facts.get("roll") is None and any(is_hiding(self, party.key) for party in who):
            facts["secret"] = True
        self.entry = Entry(
            id=self.next_entry,
            at=self.caller.at,
            kind=kind,
            by=self.caller.member,
            who=tuple(map(self.named_now, who)),
            movements=tuple(self._movements),
            **facts,
        )
        self._movements.clear()
        self.state.last_entry += 1
        for party in who:
            if record_kind := _RECORD_OF.get(keys.kind(party.key)):
                self._needs.add((record_kind, keys.number(party.key)))
        return self.entry

    def add_facts(self, **facts: Any) -> Entry:
        """For a use case that builds on another, once that one has written the entry."""
        assert self.entry is not None
        self.entry = replace(self.entry, facts=replace(self.entry.facts or Facts(), **facts))
        return self.entry

    def finish_entry(self) -> None:
        """Makes way for another entry. Both are committed, or neither."""
        assert self.entry is not None and not self.server.changes()
        self.earlier_entries.append((self.entry, self.trace()))
        self._entered = {(each.kind, each.id): each.after for each in self.state.changes()}
        self.entry = None
        self._needs.clear()

    def trace(self) -> Trace:
        """Of the characters that changed, only those with a seat here are this table's to undo."""
        assert not self._movements, "dice moved outside the ledger"
        shared = (
            change
            for change in self.server.changes()
            if not isinstance(change.after, Character) or self.seat_of(change.after)
        )
        changes = [*shared, *self.state.changes()]
        if entered := self._entered:
            changes = [x._replace(before=entered.get((x.kind, x.id), x.before)) for x in changes]
        return Trace(edits_of(changes), tuple(self._needs))

    def _home(self, kind: type[Record]) -> Draft:
        if kind in SERVER_KINDS:
            assert self._server_locks is not None, "only a server action may change the server"
            return self.server
        return self.state


_RECORD_OF = {"pc": "Seat", "npc": "Npc"}


def not_a_gm(to: str) -> Refusal:
    return Refusal("Only a GM of this table can {to}. /table gm shows who they are.", to=to)


def no_session() -> Refusal:
    return Refusal("No session is running here. A GM starts one with /session start.")


def check_dice(dice: int) -> None:
    if not 1 <= dice <= limits.DICE_AT_ONCE:
        raise Refusal("Choose from 1 to {most:,} dice.", most=limits.DICE_AT_ONCE)
