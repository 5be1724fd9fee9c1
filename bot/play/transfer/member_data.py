"""Finding one member's id, names and words at a table, and taking them out."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from bot.model import keys, limits, names
from bot.model.ledger import ATTACK_TEXTS, AttackText, Entry, Facts, Movement
from bot.model.records import (
    Attack,
    Battle,
    Character,
    Check,
    Claim,
    Combatant,
    Health,
    Member,
    Monster,
    Npc,
    Party,
    Roll,
    Seat,
    Session,
    Sheet,
    Story,
    Table,
)
from bot.model.spelling import spell_name
from bot.play.transfer import wordless
from bot.play.transfer.authors import Authors, Cast, Origin
from bot.play.transfer.foe_authors import Mention
from bot.play.transfer.namings import Naming, Noun, stand_ins
from bot.play.transfer.roll_authors import Saved
from bot.play.transfer.wordless import ERASED
from bot.rules.kinds import roll_key
from bot.rules.monsters import split_number
from bot.store.archive import Archive

T = TypeVar("T")

NOBODY = Member("", "A former member")
FORMER_CHARACTER = "A former character"
_COMPOUND = (tuple, msgspec.Struct)
_LETTERED: tuple[Noun, ...] = ("foe", "attack", "roll", "check")
_WITH_A_WORKING = ("roll", "attack", "hp")
_NO_FACTS = Facts()
_DOT = " · "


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
        taken = {spell_name(each).whole for each in _names_in(archive)}
        self._unused = {noun: stand_ins(noun, taken) for noun in _LETTERED}
        self._stand_ins: dict[Naming, str | None] = {}

    def saved(self, attack: Attack | Monster) -> bool:
        return self.touches(attack)

    def touches(self, value: object) -> bool:
        return self.erase(value) != value

    def erase(self, value: T) -> T:
        """A record or an entry without the member's id, names or words, and with every number."""
        if not isinstance(value, msgspec.Struct):
            return value
        renamed = self._renamed(value, self._cast_of(value))
        blanks = self._blanks(value, renamed)
        erased: T = replace(renamed, **blanks) if blanks else renamed
        return erased

    # Members and creatures, however deep they lie

    def _cast_of(self, value: object) -> Cast | None:
        """None for what is going on now, whose names mean what they do today."""
        authors = self._authors
        match value:
            case Entry():
                return authors.casts.get(value.id, {})
            case Roll():
                return self._origin(value).cast
            case Check() if call := authors.checks.get(value.id):
                return call.cast
            case Health(gone=True):
                return authors.bodies.get(value.id, {})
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

    def _foe(self, party: Party, mention: Mention) -> Party:
        name = self._stand_in(mention.naming, party.key)
        if name is None:
            return party
        is_npc = mention.naming.noun == "NPC"
        return Party(
            party.key if is_npc else keys.mob(name + mention.number), name + mention.number
        )

    def _stand_in(self, naming: Naming | None, key: str = "") -> str | None:
        """None for a name that stays. An NPC's `key` gives all its names one stand-in."""
        if naming is None:
            return None
        if naming not in self._stand_ins:
            is_theirs = naming.is_only_by(self.member_id)
            self._stand_ins[naming] = self._new_stand_in(naming.noun, key) if is_theirs else None
        return self._stand_ins[naming]

    def _new_stand_in(self, noun: Noun, key: str) -> str:
        if noun != "NPC":
            return next(self._unused[noun]) if noun in self._unused else ""
        name = f"Unnamed NPC {keys.number(key)}"
        while any(keys.npc(each.id) != key for each in self._game.npc_names().exact(name)):
            name += "a"
        return name

    # Each kind's own words

    def _blanks(self, value: object, renamed: Any) -> dict[str, Any]:
        authors = self._authors
        match value:
            case Entry():
                return self._entry(value)
            case Roll():
                return self._roll(value, renamed)
            case Attack():
                return msgspec.structs.asdict(self._named(value, authors.named.attack(value.name)))
            case Npc():
                return self._holder(Party(keys.npc(value.id), value.name), value.sheet)
            case Monster():
                return self._holder(Party(keys.mob(value.name), value.name), value.sheet)
            case Combatant() if renamed.who.key != value.who.key:
                return {"id": keys.combatant(value.battle, renamed.who.key)}
            case Check() if call := authors.checks.get(value.id):
                return {"what": self._stand_in(call.naming) or value.what}
            case Claim() if self._is_theirs(value.by.id, value.who):
                return {"note": ""}
            case Session():
                is_theirs = self._stand_in(authors.texts.get(value.first_entry)) is not None
                others = tuple(gm for gm in value.sitting_out if gm != self.member_id)
                return {"name": "" if is_theirs else value.name, "sitting_out": others}
            case Table():
                is_theirs = self._stand_in(authors.table_name) is not None
                gms = tuple(gm for gm in value.gms if gm != self.member_id)
                return {"gms": gms, "name": "Table" if is_theirs else value.name}
        return {}

    def _is_theirs(self, by: str, *who: Party | None) -> bool:
        return by == self.member_id or any(party and party.key in self.pools for party in who)

    def _holder(self, party: Party, sheet: Sheet | None) -> dict[str, Any]:
        named = self._authors.named
        if sheet:
            rolls = (self._named(each, named.on_sheet(party, each.name)) for each in sheet.rolls)
            sheet = replace(sheet, rolls=tuple(rolls))
        return {"name": self._party(party, None).name, "sheet": sheet}

    def _named(self, roll: Attack, saved: Saved | None, also: Iterable[AttackText] = ()) -> Attack:
        if saved is None:
            return roll
        bare = wordless.attack(roll, {*self._written(saved), *also})
        return replace(bare, name=self._stand_in(saved.naming) or roll.name)

    def _written(self, saved: Saved | None) -> set[AttackText]:
        return (
            {text for text, by in saved.writers.items() if by == self.member_id} if saved else set()
        )

    def _entry(self, entry: Entry) -> dict[str, Any]:
        authors, needs = self._authors, entry.traits.needs
        if entry.kind == "narrate":
            # A GM may have taken the member's post as the narration.
            is_theirs = (entry.member or entry.by).id == self.member_id
            return _without_words(entry) if is_theirs else {}
        if entry.roll is not None:
            return self._about_a_roll(entry, authors.rolls[entry.roll])
        if naming := authors.texts.get(entry.id):
            is_about_them = naming.noun == "note" and self._is_theirs("", *entry.who)
            text = "" if is_about_them else self._stand_in(naming)
            return {} if text is None else {"text": text or (ERASED if needs == "text" else "")}
        if entry.id in authors.renamings:
            return self._change_to_a_foe(entry)
        return _without_words(entry) if self._is_theirs(entry.by.id, *entry.who) else {}

    def _change_to_a_foe(self, entry: Entry) -> dict[str, Any]:
        if entry.facts is None:
            cast = self._authors.casts.get(entry.id, {})
            gone = (party.name for party in cast if self._party(party, cast) != party)
            return {"detail": ERASED} if any(name in entry.detail for name in gone) else {}
        key, renamings = entry.who[0].key, self._authors.renamings[entry.id]
        changes = tuple(
            replace(
                each,
                before=self._stand_in(before, key) or each.before,
                after=self._stand_in(after, key) or each.after,
            )
            for each, (before, after) in zip(entry.facts.changes, renamings, strict=True)
        )
        return {"facts": replace(entry.facts, changes=changes)}

    # Rolls, whose words are partly the roller's and partly those of what was rolled

    def _origin(self, roll: Roll) -> Origin:
        return self._authors.rolls.get(roll.id) or Origin(roll.by.id, roll.owner)

    def _source(self, origin: Origin) -> Saved | None:
        """The member's own character's rolls go with the rest of what they typed."""
        return None if self._is_theirs("", origin.owner) else origin.saved

    def _roll(self, roll: Roll, renamed: Roll) -> dict[str, Any]:
        origin = self._origin(roll)
        is_theirs, saved = self._is_theirs(origin.by, origin.owner), self._source(origin)
        label = self._label(roll.label, origin, roll.typed)
        blanks: dict[str, Any] = {"label": label}
        if story := renamed.story:
            blanks["story"] = self._story(story, roll, is_theirs=is_theirs)
        if weapon := roll.weapon:
            # What is typed after a name is added to its dice.
            weapon = self._named(weapon, saved, ("to_hit", "damage") if is_theirs else ())
            if is_theirs and not saved:
                weapon = replace(wordless.attack(weapon, ATTACK_TEXTS), name="Attack")
            blanks["attack"] = roll.attack and weapon
            blanks["strike"] = renamed.strike and replace(renamed.strike, attack=weapon)
        if is_theirs or self._written(saved):
            critical = roll.critical
            blanks |= {
                "working": "" if roll.source else wordless.working(roll.working),
                "critical": critical
                and replace(critical, working=wordless.working(critical.working)),
                "effect": self._effect(roll.effect, origin),
                "near_effect": self._effect(roll.near_effect, origin),
            }
        if is_theirs or label != roll.label:
            blanks["typed"] = ""
        return blanks | ({"source": None, "post": None} if is_theirs else {})

    def _story(self, story: Story, roll: Roll, *, is_theirs: bool) -> Story:
        if is_theirs:
            # The card tells a free die from a paid one by there being a statement.
            story = replace(story, statement=story.statement and ERASED)
        if roll.story and roll.story.narrator and roll.story.narrator.id == self.member_id:
            story = replace(story, narration=ERASED, consequence="", post=None)
        return story

    def _about_a_roll(self, entry: Entry, origin: Origin) -> dict[str, Any]:
        roll = self._game.state.find(Roll, entry.roll or 0)
        blanks = _without_words(entry) if self._is_theirs(origin.by, origin.owner) else {}
        blanks["text"] = self._label(entry.text, origin, roll.typed if roll else "")
        if entry.kind == "resolve":
            facts = entry.facts
            blanks["facts"] = facts and replace(facts, effect=self._effect(facts.effect, origin))
            blanks["detail"] = self._effect(entry.detail, origin)
        elif entry.kind in _WITH_A_WORKING and self._written(origin.saved):
            blanks["detail"] = wordless.working(entry.detail)
        return blanks

    def _effect(self, rolled: str, origin: Origin) -> str:
        saved, weapon = self._source(origin), origin.weapon
        if saved is None:
            return wordless.effect(rolled) if self._is_theirs(origin.by, origin.owner) else rolled
        is_near = weapon and _letters(rolled) == _letters(weapon.near_effect) != _letters(
            weapon.effect
        )
        is_theirs = ("near_effect" if is_near else "effect") in self._written(saved)
        return wordless.effect(rolled) if is_theirs else rolled

    def _label(self, label: str, origin: Origin, typed: str) -> str:
        """It is the roller's own words, then a named roll's name, then the words after its dice."""
        is_theirs, saved = self._is_theirs(origin.by, origin.owner), self._source(origin)
        name = saved.naming.name if saved else ""
        at = re.search(rf"(?:^|(?<={_DOT})){re.escape(name)}(?= |$)", label) if name else None
        if not (saved and at):
            # A name that was cut short cannot be told from the roller's words.
            if is_theirs or (saved and (self._written(saved) or self._stand_in(saved.naming))):
                return ""
            return self._without_call(label, origin)
        written = self._written(saved)
        role, *later = label[at.end() :].split(_DOT)
        if role not in ("", " critical") and (is_theirs or {"damage", "near_damage"} & written):
            role = " damage"
        later = [x for x in later if not is_theirs and ("to_hit" not in written or x in typed)]
        own = "" if is_theirs else label[: at.start()]
        words = _DOT.join((own + (self._stand_in(saved.naming) or name) + role, *later))
        return names.shorten(words, limits.TEXT_LENGTH)

    def _without_call(self, label: str, origin: Origin) -> str:
        naming = origin.call and origin.call.naming
        if not (naming and (stand_in := self._stand_in(naming))):
            return label
        parts = (stand_in if roll_key(x) == roll_key(naming.name) else x for x in label.split(_DOT))
        return names.shorten(_DOT.join(parts), limits.TEXT_LENGTH)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _without_words(entry: Entry) -> dict[str, Any]:
    traits = entry.traits
    blanks: dict[str, Any] = {"text": ""}
    if not traits.keeps_detail:
        facts = entry.facts or _NO_FACTS
        texts = [x for x in facts.__struct_fields__ if isinstance(getattr(facts, x), str)]
        numbers = replace(facts, **{x: getattr(_NO_FACTS, x) for x in (*texts, "changes")})
        detail = wordless.working(entry.detail) if entry.kind in _WITH_A_WORKING else ""
        blanks |= {"detail": detail, "facts": None if numbers == _NO_FACTS else numbers}
    return blanks | ({traits.needs: ERASED} if traits.needs else {})


def _names_in(archive: Archive) -> Iterator[str]:
    """All that a stand-in could be mistaken for."""
    for name in {party.name for entry in archive.ledger for party in entry.who}:
        yield split_number(name)[0]
    for entry in archive.ledger:
        if entry.kind in ("attack_save", "check"):
            yield entry.text
        for each in entry.facts.changes if entry.facts else ():
            yield str(each.after)
    holders: list[Npc | Character] = [
        *archive.game.state.all(Npc),
        *archive.game.server.all(Character),
    ]
    for holder in holders:
        yield from (each.name for each in (holder.sheet.rolls if holder.sheet else ()))


def _seats_once_taken(archive: Archive, member_id: str, traced: Mapping[int, int]) -> set[int]:
    """An undone arrival leaves no seat. With no trace either, go by who asked, and by name."""
    game = archive.game
    own = {each.id: each.name for each in game.server.all(Character) if each.player == member_id}
    untraced = {
        keys.number(party.key)
        for entry in archive.ledger
        for party in entry.who
        if keys.kind(party.key) == "pc"
        and (party.name in own.values() or (entry.kind == "join" and entry.by.id == member_id))
        and game.state.find(Seat, keys.number(party.key)) is None
    }
    return (untraced - traced.keys()) | {seat for seat, id in traced.items() if id in own}
