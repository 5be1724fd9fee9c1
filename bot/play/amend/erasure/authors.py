"""Who wrote each of a table's words, read from its ledger in order.

An entry records who acted, and at that moment a name means just one thing. So each copy of a name,
in an entry or a roll, leads back to the entry that gave it, whatever else has had that name.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.model import keys
from bot.model.ledger import Entry, Facts
from bot.model.records import Attack, Check, Health, Party, Roll
from bot.play.amend.erasure.authored_names import Journal, Naming
from bot.play.amend.erasure.effect_authors import EffectAuthors
from bot.play.amend.erasure.foe_authors import FoeAuthors, FoeName
from bot.play.amend.erasure.roll_authors import Renaming, RollAuthors, SavedVersion
from bot.rules.kinds import roll_key
from bot.rules.saved_attacks import is_screech
from bot.store.archive import Archive

# Whom the names in an entry, or on the rolls of an action, meant at the time.
Cast = dict[Party, FoeName]

_NO_FACTS = Facts()
_ROLLER_FIRST = ("roll", "attack", "story", "reassign")
_OWN_DICE = re.compile(r"[0-9]*d[0-9][^;,]*", re.IGNORECASE)


@dataclass(slots=True)
class CheckOrigin:
    """A called check. One that was undone has no record."""

    naming: Naming
    asked: tuple[Party, ...]
    record: Check | None
    cast: Cast


@dataclass(slots=True)
class RollOrigin:
    """Where a roll's words came from. It is known even of a roll that was undone."""

    by: str
    owner: Party | None
    cast: Cast = field(default_factory=dict)
    saved: SavedVersion | None = None
    weapon: Attack | None = None
    call: CheckOrigin | None = None
    # All that the roller typed with the name of what was rolled, or None if that is not known.
    typed: str | None = None
    # Other named rolls whose words are among its own: its routine, or damage that was added to it.
    beside: Sequence[SavedVersion] = ()


class Authors:
    """Once it is made, `foes` and `named` are as the table stands now."""

    def __init__(self, archive: Archive) -> None:
        self._state = archive.game.state
        self._journal = Journal()
        self._undone = {entry.undoes for entry in archive.ledger}
        self.foes = FoeAuthors(self._journal, self._undone)
        self.named = RollAuthors(archive, self._journal, self.foes)
        self.effects = EffectAuthors(archive.game, self.named)
        # These three are by entry: whom it names, whose its text is, and whose its `changes` are.
        self.casts: dict[int, Cast] = {}
        self.texts: dict[int, Naming] = {}
        self.renamings: dict[int, list[Renaming]] = {}
        self.rolls: dict[int, RollOrigin] = {}
        self.checks: dict[int, CheckOrigin] = {}
        self.bodies: dict[str, Cast] = {}
        self._titles: dict[object, Naming] = {}
        self._open: dict[int, CheckOrigin] = {}
        beside = {id for entry in archive.ledger for id in (entry.facts or _NO_FACTS).calls}
        entered = (
            x for x in self._state.all(Check) if self._has_an_entry(x) and x.id not in beside
        )
        self._uncalled = deque(sorted(entered, key=lambda each: each.id))
        self._last_roll = 0
        for entry in archive.ledger:
            self._read(entry)
        self.effects.finish()

    @property
    def table_name(self) -> Naming | None:
        return self._titles.get("table")

    def origin(self, roll: Roll) -> RollOrigin:
        return self.rolls.get(roll.id) or RollOrigin(roll.by.id, roll.owner)

    def _has_an_entry(self, check: Check) -> bool:
        """A save on an action's card has none of its own, unless a GM called it for a screech."""
        host = self._state.find(Roll, check.follows or 0)
        return check.action is None or bool(host and host.attack and is_screech(host.attack))

    def _read(self, entry: Entry) -> None:
        self._journal.entry = entry.id
        if entry.undoes:
            self._journal.reverse(entry.undoes)
        origin = self.rolls.get(entry.roll or 0)
        cast = origin.cast if origin else self.casts.get(entry.undoes or 0, {})
        if entry.kind == "npc_edit" and entry.who and (npc := self.foes.npc(entry.who[0].key)):
            self._meet(cast, entry, Party(entry.who[0].key, npc.name))
        self.foes.begin(entry)
        moved = (Party(x.pool, x.name) for x in entry.movements if keys.is_npc(x.pool))
        self._meet(cast, entry, *entry.who, *moved, *(each.who for each in entry.hit_points))
        for each in entry.hit_points:
            self.bodies.setdefault(each.body, cast)
        if naming := self._text_of(entry, cast):
            self.texts[entry.id] = naming
        for id in (entry.facts or _NO_FACTS).calls:
            if check := self._state.find(Check, id):
                self._meet(cast, entry, *check.asked)
                self._call(-id, check.what, check.by.id, check.asked, check, cast)
        self._read_changes(entry, cast)
        self._read_rolls(entry, cast)
        self._read_effects(entry, cast)
        self.foes.end(entry)
        if cast:
            self.casts[entry.id] = cast

    def _read_effects(self, entry: Entry, cast: Cast) -> None:
        self.effects.read(entry)
        for effect in self.effects.made_in(entry):
            self._meet(cast, entry, effect.who, effect.maker)
        self._recognise(cast, *(each.who for each in entry.effects), *entry.turn_to)

    def _meet(self, cast: Cast, entry: Entry, *parties: Party) -> None:
        for party in parties:
            if party not in cast and (found := self.foes.meet(party, entry)):
                cast[party] = found

    def _recognise(self, cast: Cast, *parties: Party) -> None:
        """For those on a record, who may have been put there since, and be nobody yet."""
        for party in parties:
            found = self.foes.now(party)
            if found and (found.naming.noun != "NPC" or found.naming.name == party.name):
                cast.setdefault(party, found)

    def _text_of(self, entry: Entry, cast: Cast) -> Naming | None:
        """For the kinds whose text is copied to a record, or to another member's entry."""
        by = {entry.by.id}
        match entry.kind:
            case "table_open" | "table_rename":
                return self._give("table", Naming("table", entry.text, by))
            case "session_start":
                return self._give("session", Naming("session", entry.text, by))
            case "session_end":
                return self._titles.get("session")
            case "claim":
                return self._give(_claim(entry), Naming("note", entry.text, by))
            case "approve" | "deny":
                return self._titles.get(_claim(entry))
            case "attack_save":
                return self.named.save_attack(entry)
            case "attack_delete":
                return self.named.delete_attack(entry)
            case "check":
                record = None if entry.id in self._undone else self._next_called(entry)
                if record and record.action:
                    # The screech's own, which was taken in with its attack.
                    return Naming("check", entry.text, set())
                return self._call(entry.id, entry.text, entry.by.id, entry.who, record, cast).naming
            case "check_close":
                return self._close_check(entry)
        return None

    def _next_called(self, entry: Entry) -> Check | None:
        """One press calls a check for each screech on a card."""
        waiting = self._uncalled
        first = waiting.popleft() if waiting else None
        while first and first.action and waiting and _called_together(first, waiting[0], entry):
            waiting.popleft()
        return first

    def _call(
        self,
        id: int,
        what: str,
        by: str,
        asked: tuple[Party, ...],
        record: Check | None,
        cast: Cast,
    ) -> CheckOrigin:
        naming = Naming("check", what, {by})
        if record is None or record.caller:
            naming = self.named.save_called(what, by, record.caller if record else None)
        call = CheckOrigin(naming, asked, record, cast)
        self._journal.set(self._open, id, call)
        if record:
            self.checks[record.id] = call
            self._recognise(cast, *filter(None, [record.caller]), *record.asked)
        return call

    def _give(self, to: object, naming: Naming) -> Naming:
        self._journal.set(self._titles, to, naming)
        return naming

    def _close_check(self, entry: Entry) -> Naming | None:
        """Of two that are open under one name, its rolls tell which, or else that it is closed."""
        origins = (self.rolls.get(line.roll) for line in (entry.facts or _NO_FACTS).lines)
        answered = [each.call for each in origins if each]

        def likelihood(id: int) -> tuple[bool, bool, int]:
            call = self._open[id]
            return any(each is call for each in answered), not call.record or call.record.closed, id

        same = [id for id, call in self._open.items() if call.naming.name == entry.text]
        if not same:
            # It was on the card of an action that has been undone.
            return self.named.save_called(entry.text, "", None) if " vs " in entry.text else None
        naming = self._open[id := max(same, key=likelihood)].naming
        self._journal.set(self._open, id, None)
        return naming

    def _read_changes(self, entry: Entry, cast: Cast) -> None:
        if not entry.who or keys.on_players_side(entry.who[0].key):
            return
        changes = (entry.facts or _NO_FACTS).changes
        if entry.kind == "npc_add":
            self.named.add_npc(entry)
        elif entry.kind in ("sheet", "monster_save"):
            self.renamings[entry.id] = self.named.change_sheet(entry, changes)
        elif entry.kind == "npc_edit":
            called = {party.name: each.naming for party, each in cast.items()}
            self.renamings[entry.id] = [
                (called.get(str(each.before)), called.get(str(each.after)))
                if each.field == "name"
                else (None, None)
                for each in changes
            ]

    def _read_rolls(self, entry: Entry, cast: Cast) -> None:
        if entry.kind == "session_end" and entry.id not in self._undone:
            self._open.clear()
        made: list[Roll] = []
        for id in self._rolls_in(entry):
            self._last_roll = max(self._last_roll, id)
            if id not in self.rolls:
                roll = self._state.find(Roll, id)
                self.rolls[id] = self._origin(entry, roll, cast)
                made += [roll] if roll and not roll.is_answer else []
        if made and (entry.kind == "roll" or (entry.facts or _NO_FACTS).secret_lines):
            self._read_words_beside(made)
        if entry.roll and entry.who and entry.text and not self._state.find(Roll, entry.roll):
            self._read_undone_roll(entry, self.rolls[entry.roll])

    def _read_words_beside(self, made: Sequence[Roll]) -> None:
        origins, first = [self.rolls[each.id] for each in made], made[0]
        if keys.is_character(first.owner.key):
            return
        known = [each.saved.naming for each in origins if each.saved]
        added = {x for each in made if each.swing for x in each.swing.label.split(" plus ")}
        found = [self.named.behind_label(first.owner, x, or_attack=False) for x in added if x]
        beside = [*filter(None, found), *self.named.hinted_at(first.owner, first.typed, known)]
        for origin in origins if beside else ():
            origin.beside, origin.typed = beside, None

    def _rolls_in(self, entry: Entry) -> Iterator[int]:
        facts = entry.facts or _NO_FACTS
        yield from filter(None, (entry.roll, facts.damage_roll))
        yield from (line.roll for line in (*facts.lines, *facts.secret_lines))
        if entry.kind == "resolve" and entry.facts is None:
            # Before entries had facts, only its place tells of the damage that this one rolled.
            dealt = self._state.find(Roll, self._last_roll + 1)
            if dealt is None or (dealt.damage and dealt.at == entry.at):
                yield self._last_roll + 1

    def _origin(self, entry: Entry, roll: Roll | None, cast: Cast) -> RollOrigin:
        leader = self.rolls.get(entry.roll or 0)
        if roll is None:
            origin = RollOrigin(leader.by if leader else entry.by.id, None, cast)
            origin.saved = leader.saved if leader and entry.kind == "resolve" else None
            origin.call = self._open.get(entry.id)
            return origin
        for save in filter(None, (self._state.find(Check, id) for id in roll.calls)):
            # No entry has a negative number.
            self._call(-save.id, save.what, save.by.id, save.asked, save, cast)
        if call := self.checks.get(roll.check or 0):
            cast = call.cast
        self._recognise(cast, roll.owner, *roll.on, *(each.who for each in roll.guards))
        for wounds in filter(None, (self._state.find(Health, body) for body in roll.hurts)):
            self._recognise(self.bodies.setdefault(wounds.id, cast), wounds.who)
        origin = RollOrigin(roll.by.id, roll.owner, cast, weapon=roll.attack, call=call)
        is_rolled_for_them = roll.is_answer and roll.id != entry.roll
        is_called = entry.kind == "initiative" or (entry.kind == "check" and not roll.secret)
        if roll.resolution or is_rolled_for_them or is_called:
            origin.typed = ""
        elif entry.kind == "roll" and not roll.post:
            origin.typed = leader.typed if leader else roll.typed or None
        if roll.follows or entry.kind != "resolve":
            leader = None if roll.joined or roll.is_answer else self.rolls.get(roll.follows or 0)
        if leader:
            origin.saved, origin.weapon, origin.typed = leader.saved, leader.weapon, leader.typed
            origin.beside = leader.beside
        elif not (roll.source or _OWN_DICE.fullmatch(roll.typed)):
            origin.saved = self._saved_behind(roll, entry)
        return origin

    def _saved_behind(self, roll: Roll, entry: Entry) -> SavedVersion | None:
        owner = roll.owner
        if keys.is_npc(owner.key) and not self.foes.npc(owner.key) and entry.who:
            # It was still a label when it rolled.
            owner = entry.who[0]
        if roll.attack:
            return self.named.behind_weapon(owner, roll.attack)
        return self.named.behind_label(owner, roll.label, or_attack=roll.damage)

    def _read_undone_roll(self, entry: Entry, origin: RollOrigin) -> None:
        """Only its entries are left to go by."""
        if origin.owner or entry.kind in ("narrate", "undo"):
            return
        owner = origin.owner = entry.who[0 if entry.kind in _ROLLER_FIRST else -1]
        origin.saved = origin.saved or self.named.behind_label(owner, entry.text, or_attack=True)
        name = roll_key(entry.text.partition(" · ")[0])
        for call in () if origin.call else self._open.values():
            if roll_key(call.naming.name) == name and any(x.key == owner.key for x in call.asked):
                origin.call = call
        if origin.call is None and " vs " in entry.text:
            # It may have answered a save on the card of an action that has been undone too.
            naming = self.named.save_called(entry.text.partition(" · ")[0], "", None)
            origin.call = CheckOrigin(naming, (owner,), None, origin.cast)


def _called_together(first: Check, other: Check, entry: Entry) -> bool:
    is_alike = (other.action, other.kind, other.at) == (first.action, first.kind, first.at)
    return is_alike and other.follows != first.follows and other.asked[0] in entry.who


def _claim(entry: Entry) -> object:
    return tuple(party.key for party in entry.who), entry.detail, entry.text
