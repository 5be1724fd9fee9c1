"""Finding one member's id, names and words at a table, and taking them out."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from bot.model import keys
from bot.model.ledger import Entry, Facts, Movement
from bot.model.records import (
    Attack,
    Battle,
    Character,
    Check,
    Claim,
    Combatant,
    Effect,
    Health,
    KnownEffect,
    Member,
    Monster,
    Npc,
    Party,
    Roll,
    Seat,
    Session,
    Sheet,
    Table,
)
from bot.play.amend.erasure import erased_routines, numbers_only
from bot.play.amend.erasure.authors import Authors, Cast
from bot.play.amend.erasure.erased_effects import EffectWords
from bot.play.amend.erasure.erased_rolls import RollWords
from bot.play.amend.erasure.foe_authors import FoeName
from bot.play.amend.erasure.numbers_only import ERASED
from bot.play.amend.erasure.stand_in_names import StandIns
from bot.store.archive import Archive

T = TypeVar("T")

NOBODY = Member("", "A former member")
FORMER_CHARACTER = "A former character"
_COMPOUND = (tuple, msgspec.Struct)


class Footprint:
    """Words are copied into other people's entries, so this first reads who wrote each."""

    def __init__(
        self, archive: Archive, member_id: str, undone_seats: Mapping[int, int] | None = None
    ) -> None:
        """`undone_seats` has the character of each seat that only a trace remembers."""
        self.member_id = member_id
        self._game = archive.game
        self._authors = Authors(archive)
        seats = {seat.id for seat in self._game.seats_of(member_id)}
        seats |= _seats_once_taken(archive, member_id, undone_seats or {})
        self.pools = {key(seat) for seat in seats for key in (keys.pc, keys.story)}
        self._stand_ins = StandIns(archive, member_id)
        # No method, which would make a cycle and keep the whole history in memory.
        self._is_theirs = partial(_is_theirs, member_id, self.pools)
        self._effects = EffectWords(self._game, self._authors, self._stand_ins)
        self._rolls = RollWords(self._authors, self._stand_ins, self._effects, self._is_theirs)

    def touches(self, value: object) -> bool:
        return self.erase(value) != value

    def erase(self, value: T) -> T:
        """A record or an entry without the member's id, names or words, and with every number."""
        if not isinstance(value, msgspec.Struct):
            return value
        renamed = self._renamed(value, self._cast_of(value))
        blanks = self._blanks(value, renamed)
        erased: T = self._with_effects_renamed(replace(renamed, **blanks) if blanks else renamed)
        return erased

    def _with_effects_renamed(self, value: Any) -> Any:
        """They are on the rolls and entries of anyone who had the effect, whoever named it."""
        if isinstance(value, Roll):
            return self._effects.on_roll(value)
        return self._effects.in_entry(value) if isinstance(value, Entry) else value

    # Members and creatures, however deep they lie

    def _cast_of(self, value: object) -> Cast | None:
        """None for what is going on now, whose names mean what they do today."""
        authors = self._authors
        match value:
            case Entry():
                return authors.casts.get(value.id, {})
            case Roll():
                return self._authors.origin(value).cast
            case Check() if call := authors.checks.get(value.id):
                return call.cast
            case Health(gone=True):
                return authors.bodies.get(value.id, {})
            case Effect(ended=True):
                return authors.casts.get(value.entry, {})
            case Battle(ended=True) if value.turn:
                return authors.casts.get(value.turn.entry, {})
        return None

    def _renamed(self, value: Any, cast: Cast | None) -> Any:
        if isinstance(value, tuple):
            return value and tuple(self._renamed(each, cast) for each in value)
        if isinstance(value, Member):
            return NOBODY if value.id == self.member_id else value
        if isinstance(value, Party):
            return self._party(value, cast)
        if isinstance(value, Movement):
            return replace(value, name=self._party(Party(value.pool, value.name), cast).name)
        if isinstance(value, Facts) or not isinstance(value, msgspec.Struct):
            return value
        fields = {
            name: self._renamed(field, cast)
            for name in value.__struct_fields__
            if isinstance(field := getattr(value, name), _COMPOUND)
        }
        return replace(value, **fields)

    def _party(self, party: Party, cast: Cast | None) -> Party:
        if party.key in self.pools:
            return Party(party.key, FORMER_CHARACTER)
        foes = self._authors.foes
        found = foes.now(party) if cast is None else cast.get(party) or foes.last_seen(party)
        return self._foe(party, found) if found else party

    def _foe(self, party: Party, mention: FoeName) -> Party:
        name = self._stand_ins.name(mention.naming, party.key)
        if name is None:
            return party
        name += mention.number
        if keys.is_companion(party.key):
            return Party(keys.companion(keys.number(keys.principal(party.key)), name), name)
        return Party(party.key if mention.naming.noun == "NPC" else keys.mob(name), name)

    # Each kind's own words

    def _blanks(self, value: object, renamed: Any) -> dict[str, Any]:
        authors = self._authors
        match value:
            case Entry():
                return self._entry(value)
            case Roll():
                return self._rolls.on_roll(value, renamed)
            case Attack():
                return msgspec.structs.asdict(
                    self._stand_ins.roll(value, authors.named.attack(value.name))
                )
            case Effect() | KnownEffect():
                return self._effects.on_record(value)
            case Npc():
                return self._holder(Party(keys.npc(value.id), value.name), value.sheet)
            case Monster():
                return self._holder(Party(keys.mob(value.name), value.name), value.sheet)
            case Combatant() if renamed.who.key != value.who.key:
                return {"id": keys.combatant(value.battle, renamed.who.key)}
            case Check() if call := authors.checks.get(value.id):
                return {"what": self._stand_ins.name(call.naming) or value.what}
            case Claim() if self._is_theirs(value.by.id, value.who):
                return {"note": ""}
            case Session():
                is_theirs = self._stand_ins.name(authors.texts.get(value.first_entry)) is not None
                others = tuple(gm for gm in value.sitting_out if gm != self.member_id)
                return {"name": "" if is_theirs else value.name, "sitting_out": others}
            case Table():
                is_theirs = self._stand_ins.name(authors.table_name) is not None
                gms = tuple(gm for gm in value.gms if gm != self.member_id)
                return {"gms": gms, "name": "Table" if is_theirs else value.name}
        return {}

    def _holder(self, party: Party, sheet: Sheet | None) -> dict[str, Any]:
        return {"name": self._party(party, None).name, "sheet": sheet and self._sheet(party, sheet)}

    def _sheet(self, party: Party, sheet: Sheet) -> Sheet:
        saved = [self._authors.named.on_sheet(party, each.name) for each in sheet.rolls]
        rolls = list(map(self._stand_ins.roll, sheet.rolls, saved))
        renamed = {old.name: new.name for old, new in zip(sheet.rolls, rolls, strict=True)}
        for at, (was, now) in enumerate(zip(sheet.rolls, rolls, strict=True)):
            own = self._stand_ins.texts(saved[at])
            if now.routine:
                rolls[at] = erased_routines.relisted(now, sheet, renamed, is_theirs="to_hit" in own)
            else:
                rolls[at] = self._effects.given_by(now, was.name, is_theirs="gives" in own)
        return replace(sheet, rolls=tuple(rolls))

    def _entry(self, entry: Entry) -> dict[str, Any]:
        blanks = self._words_of(entry)
        facts = blanks.get("facts", entry.facts)
        is_theirs = entry.roll is None and self._is_theirs(entry.by.id, *entry.who)
        if is_theirs and facts and facts.post:
            # The post called a check, gave an effect or ended a turn.
            blanks["facts"] = replace(facts, post=None)
        return blanks

    def _words_of(self, entry: Entry) -> dict[str, Any]:
        authors, needs = self._authors, entry.traits.needs
        if entry.kind == "narrate":
            # A GM may have taken the member's post as the narration.
            is_theirs = (entry.member or entry.by).id == self.member_id
            return numbers_only.entry(entry) if is_theirs else {}
        if entry.kind in ("effect", "effect_end"):
            return {"text": self._effects.text_of(entry)}
        if entry.roll is not None:
            return self._rolls.in_entry(entry, self._game.state.find(Roll, entry.roll))
        if naming := authors.texts.get(entry.id):
            is_about_them = naming.noun == "note" and self._is_theirs("", *entry.who)
            text = "" if is_about_them else self._stand_ins.name(naming)
            return {} if text is None else {"text": text or (ERASED if needs == "text" else "")}
        if entry.id in authors.renamings:
            return self._change_to_a_foe(entry)
        if self._is_theirs("", *entry.who):
            # Their character's sheet is theirs, numbers and all.
            return numbers_only.entry(entry)
        return numbers_only.entry(entry, with_changes=True) if entry.by.id == self.member_id else {}

    def _change_to_a_foe(self, entry: Entry) -> dict[str, Any]:
        if entry.facts is None:
            cast = self._authors.casts.get(entry.id, {})
            gone = (party.name for party in cast if self._party(party, cast) != party)
            return {"detail": ERASED} if any(name in entry.detail for name in gone) else {}
        key, renamings = entry.who[0].key, self._authors.renamings[entry.id]
        changes = tuple(
            replace(
                each,
                before=self._stand_ins.name(before, key) or each.before,
                after=self._stand_ins.name(after, key) or each.after,
            )
            for each, (before, after) in zip(entry.facts.changes, renamings, strict=True)
        )
        return {"facts": replace(entry.facts, changes=changes)}


def _seats_once_taken(archive: Archive, member_id: str, traced: Mapping[int, int]) -> set[int]:
    """An undone arrival leaves no seat. With no trace either, go by who asked, and by name."""
    game = archive.game
    own = {each.id: each.name for each in game.server.all(Character) if each.player == member_id}
    untraced = {
        keys.number(party.key)
        for entry in archive.ledger
        for party in entry.who
        if keys.is_character(party.key)
        and (party.name in own.values() or (entry.kind == "join" and entry.by.id == member_id))
        and game.state.find(Seat, keys.number(party.key)) is None
    }
    return (untraced - traced.keys()) | {seat for seat, id in traced.items() if id in own}


def _is_theirs(member_id: str, pools: set[str], by: str, *who: Party | None) -> bool:
    return by == member_id or any(party and party.key in pools for party in who)
