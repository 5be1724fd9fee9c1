"""Finding one member's id, names and words at one table, and taking them out."""

from collections.abc import Collection, Iterable
from itertools import accumulate
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from bot.model import keys
from bot.model.ledger import Entry, Facts, Movement
from bot.model.records import (
    Attack,
    Character,
    Check,
    Claim,
    Combatant,
    Member,
    Monster,
    Npc,
    Party,
    Roll,
    Seat,
    Session,
    Sheet,
    Story,
    Strike,
    Table,
)
from bot.rules.saved_attacks import SHENZI_SCREECH
from bot.store.archive import Archive

T = TypeVar("T")

NOBODY = Member("", "A former member")
FORMER_CHARACTER = "A former character"
_ERASED = "(erased)"
_COMPOUND = (tuple, msgspec.Struct)
# A long history holds the same few of these over and over.
_REPEATED = (Member, Party, Movement)

# Entries whose text is copied elsewhere.
_NAMING = ("table_open", "session_start", "claim", "attack_save", "monster_save", "sheet", "check")


class Footprint:
    """Words are copied into other people's entries, so this first finds what the member began."""

    def __init__(self, archive: Archive, member_id: str, lost_seats: Collection[int] = ()) -> None:
        """`lost_seats` were their characters', and the archive no longer says so."""
        game = archive.game
        self.member_id = member_id
        self._erased: dict[object, object] = {}
        own = [
            entry for entry in archive.ledger if entry.kind in _NAMING and entry.by.id == member_id
        ]
        seats = {seat.id for seat in game.seats_of(member_id)} | _undone_seats(archive, member_id)
        seats.update(lost_seats)
        self.pools = {key(seat) for seat in seats for key in (keys.pc, keys.story)}
        self._aliases = {key: Party(key, FORMER_CHARACTER) for key in self.pools}
        foes, self._respelt = _foes_named(archive, member_id)
        self._aliases |= foes
        self._named_table = any(entry.kind == "table_open" for entry in own)
        self._sessions = {(each.session, each.text) for each in own if each.kind == "session_start"}
        self._notes = {entry.text for entry in own if entry.kind == "claim"}
        self._attacks = {entry.text for entry in own if entry.kind == "attack_save"}
        self._monsters = {each.key for e in own if e.kind == "monster_save" for each in e.who}
        self._on_npcs = _named_for_npcs(own) | _imported_with_npcs(archive, member_id)
        self._roll_names = self._attacks | {name for _, name in self._on_npcs}
        self._called = {entry.text for entry in own if entry.kind == "check"}
        checks = {each.id for each in game.state.all(Check) if each.by.id == member_id}
        self._answers = {roll.id for roll in game.state.all(Roll) if roll.action in checks}
        self._answers.update(
            entry.roll
            for entry in archive.ledger
            if entry.roll
            and _begins_a_part(entry.text, self._called)
            and game.state.find(Roll, entry.roll) is None
        )
        self._rolls = {roll.id for roll in game.state.all(Roll) if self._is_their_roll(roll)}
        self._rolls.update(
            entry.roll
            for entry in archive.ledger
            if entry.roll and self._shows_their_roll(entry, game.state.find(Roll, entry.roll))
        )

    def saved(self, attack: Attack | Monster) -> bool:
        if isinstance(attack, Monster):
            return keys.mob(attack.name) in self._monsters
        return attack.name in self._attacks

    def touches(self, value: object) -> bool:
        return self.erase(value) != value

    def erase(self, value: T) -> T:
        """The same value without the member's id, names or words, however deep they lie."""
        if isinstance(value, tuple):
            return tuple(map(self.erase, value))  # type: ignore[return-value]
        if not isinstance(value, msgspec.Struct):
            return value
        if isinstance(value, _REPEATED):
            if value not in self._erased:
                self._erased[value] = replace(value, **self._blanks(value))
            return cast(T, self._erased[value])
        fields = {
            name: self.erase(field)
            for name in value.__struct_fields__
            if isinstance(field := getattr(value, name), _COMPOUND)
        }
        return replace(value, **fields | self._blanks(value))

    def _blanks(self, value: object) -> dict[str, Any]:
        match value:
            case Member() if value.id == self.member_id:
                return msgspec.structs.asdict(NOBODY)
            case Party(key=key) if key in self._aliases:
                return msgspec.structs.asdict(self._aliases[key])
            case Party() if value in self._respelt:
                return {"name": self._respelt[value]}
            case Movement(pool=key) if key in self._aliases:
                return {"name": self._aliases[key].name}
            case Entry() if self._is_their_entry(value):
                return _without_words(value)
            case Roll() if value.id in self._rolls:
                story = self.erase(value.story)
                # The card tells a free die from a paid one by there being a statement.
                story = story and replace(story, statement=story.statement and _ERASED)
                return _without_roll_words(value, self.erase(value.strike)) | {"story": story}
            case Roll() if value.id in self._answers:
                return {"label": "", "typed": ""}
            case Entry() if value.roll in self._answers and value.kind != "narrate":
                return {"text": ""}
            case Check() if value.by.id == self.member_id:
                return {"what": _ERASED}
            case Story(narrator=Member(id=self.member_id)):
                return {"narration": _ERASED, "consequence": "", "post": None}
            case Strike(attack=attack) if self.saved(attack):
                return {"attack": _nameless(attack)}
            case Claim() if self._is_theirs(value.by, value.who):
                return {"note": ""}
            case Combatant(who=Party(key=key)) if key in self._aliases:
                return {"id": keys.combatant(value.battle, self._aliases[key].key)}
            case Npc():
                return self._npc_blanks(value)
            case Monster():
                return self._without_their_rolls(keys.mob(value.name), value.sheet)
            case Session():
                is_theirs = (value.id, value.name) in self._sessions
                others = tuple(gm for gm in value.sitting_out if gm != self.member_id)
                return {"name": "" if is_theirs else value.name, "sitting_out": others}
            case Table():
                gms = tuple(gm for gm in value.gms if gm != self.member_id)
                return {"gms": gms, "name": "Table" if self._named_table else value.name}
        return {}

    def _npc_blanks(self, npc: Npc) -> dict[str, Any]:
        key = keys.npc(npc.id)
        blanks: dict[str, Any] = {"name": self._aliases[key].name} if key in self._aliases else {}
        return blanks | self._without_their_rolls(key, npc.sheet)

    def _without_their_rolls(self, key: str, sheet: Sheet | None) -> dict[str, Any]:
        if sheet is None:
            return {}
        others = tuple(r for r in sheet.rolls if (key, r.name) not in self._on_npcs)
        return {"sheet": replace(sheet, rolls=others)}

    def _is_theirs(self, by: Member, *who: Party) -> bool:
        return by.id == self.member_id or any(party.key in self.pools for party in who)

    def _names_their_attack(self, label: str) -> bool:
        return _begins_a_part(label, self._roll_names)

    def _shows_their_roll(self, entry: Entry, roll: Roll | None) -> bool:
        """An undone roll has only its entries, and one for damage has none that made it."""
        if entry.kind in ("roll", "story", "attack") and entry.by.id == self.member_id:
            return True
        return (entry.kind == "attack" or roll is None) and self._names_their_attack(entry.text)

    def _is_their_roll(self, roll: Roll) -> bool:
        may_be_named = not keys.on_players_side(roll.owner.key) and (roll.kind or roll.typed)
        from_attack = (roll.strike or roll.damage or may_be_named) and self._names_their_attack(
            roll.label
        )
        return bool(from_attack) or self._is_theirs(roll.by, roll.owner)

    def _is_their_entry(self, entry: Entry) -> bool:
        match entry.kind:
            case "session_start" | "session_end":
                return (entry.session, entry.text) in self._sessions
            case "attack_save" | "attack_delete":
                return entry.text in self._attacks
            case "narrate" | "check":
                # A GM may have taken the member's post as the narration.
                return self.member_id in (entry.by.id, entry.member and entry.member.id)
            case "check_close":
                return entry.text in self._called
            case "npc_edit" if any(party.key in self._aliases for party in entry.who):
                return True
            case "sheet" if not self._on_npcs.isdisjoint(_rolls_in(entry)):
                return True
            case "approve" | "deny" if entry.text in self._notes:
                return True
        if entry.roll is not None and entry.roll in self._rolls:
            return True
        return self._is_theirs(entry.by, *entry.who)


def _begins_a_part(label: str, names: Collection[object]) -> bool:
    """A label may join several parts, as in "Charge · Longsword damage"."""
    parts = label.split(" · ") if names else ()
    starts = (
        accumulate(" · ".join(parts[at:]).split(" "), "{} {}".format) for at in range(len(parts))
    )
    return any(start in names for each in starts for start in each)


def _without_words(entry: Entry) -> dict[str, Any]:
    traits = entry.traits
    blanks: dict[str, Any] = {"text": ""}
    if not traits.keeps_detail:
        facts = entry.facts or Facts()
        numbers = Facts(lines=facts.lines, opposed=facts.opposed)
        blanks |= {"detail": "", "facts": None if numbers == Facts() else numbers}
    return blanks | ({traits.needs: _ERASED} if traits.needs else {})


def _without_roll_words(roll: Roll, strike: Strike | None) -> dict[str, Any]:
    # A sheet's attack has no number, and unlike a saved one may be known only from this roll.
    if strike and not strike.attack.id and strike.attack != SHENZI_SCREECH:
        strike = replace(strike, attack=_nameless(strike.attack))
    critical = roll.critical
    return dict.fromkeys(("label", "working", "effect", "near_effect", "typed"), "") | {
        "source": None,
        "post": None,
        "strike": strike,
        "attack": roll.attack and _nameless(roll.attack),
        "critical": critical and replace(critical, working=str(critical.total)),
    }


def _nameless(attack: Attack) -> Attack:
    """With only what decides an outcome."""
    return Attack(0, _ERASED, "1d20", near_margin=attack.near_margin, threat=attack.threat)


def _rolls_in(entry: Entry) -> set[tuple[str, object]]:
    """The named rolls that an entry tells of, each with the key of the sheet that holds it."""
    changes = entry.facts.changes if entry.facts and entry.who else ()
    named = (name for each in changes if each.field == "roll" for name in (each.before, each.after))
    return {(entry.who[0].key, name) for name in named if name}


def _named_for_npcs(own: Iterable[Entry]) -> set[tuple[str, object]]:
    """What a GM put on a player's sheet is that player's, and stays."""
    saved = (
        e
        for e in own
        if e.kind in ("sheet", "monster_save") and e.facts and any(c.after for c in e.facts.changes)
    )
    return {each for e in saved for each in _rolls_in(e) if not keys.on_players_side(each[0])}


def _imported_with_npcs(archive: Archive, member_id: str) -> set[tuple[str, object]]:
    """An NPC's arrival is public, so its entry does not list the rolls that came with it."""
    added = {e.who[0].key for e in archive.ledger if e.kind == "npc_add" and e.by.id == member_id}
    sheets = ((keys.npc(npc.id), npc.sheet) for npc in archive.game.state.all(Npc))
    return {
        (key, roll.name)
        for key, sheet in sheets
        if sheet and key in added
        for roll in sheet.rolls
        if roll.imported
    }


def _undone_seats(archive: Archive, member_id: str) -> set[int]:
    """An undone arrival leaves no seat to say whose it was, so go by who asked, and by name."""
    game = archive.game
    called = {each.name for each in game.server.all(Character) if each.player == member_id}
    return {
        keys.number(party.key)
        for entry in archive.ledger
        for party in entry.who
        if keys.kind(party.key) == "pc"
        and (party.name in called or (entry.kind == "join" and entry.by.id == member_id))
        and game.state.find(Seat, keys.number(party.key)) is None
    }


def _foes_named(archive: Archive, member_id: str) -> tuple[dict[str, Party], dict[Party, str]]:
    """Whoever first uses a name typed it, whatever their entry says that they did.

    Returns stand-ins by key for the NPCs that the member named, and for their own spellings of
    another's label, that label. A label's key is made of its name.
    """
    aliases: dict[str, Party] = {}
    respelt: dict[Party, str] = {}
    first_names: dict[str, str] = {}
    renamings = _renamings(archive.ledger)
    seen: set[Party] = set()
    for entry in archive.ledger:
        for place, party in enumerate(entry.who, 1):
            if entry.by.id == member_id and (entry.id in renamings or party not in seen):
                if keys.kind(party.key) == "npc":
                    aliases[party.key] = Party(party.key, f"Unnamed NPC {keys.number(party.key)}")
                elif keys.kind(party.key) == "mob" and party.key in first_names:
                    respelt[party] = first_names[party.key]
                elif keys.kind(party.key) == "mob":
                    label = f"Unnamed foe {entry.id}.{place}"
                    aliases[party.key] = Party(keys.mob(label), label)
            first_names.setdefault(party.key, party.name)
            seen.add(party)
    return aliases, respelt


def _renamings(ledger: Iterable[Entry]) -> Collection[int]:
    """The edits that changed an NPC's name. Other entries may carry an outdated one."""
    called: dict[str, str] = {}
    earlier: dict[int, Party] = {}
    for entry in ledger:
        if entry.undoes is not None and (restored := earlier.get(entry.undoes)):
            called[restored.key] = restored.name
        for party in entry.who:
            name = called.setdefault(party.key, party.name)
            if entry.kind == "npc_edit" and name != party.name:
                earlier[entry.id] = Party(party.key, name)
            if entry.kind in ("npc_add", "npc_edit"):
                called[party.key] = party.name
    return earlier.keys()
