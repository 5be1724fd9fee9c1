"""Ledger entries: what happened, which dice moved, and how to reverse it."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.model import limits
from bot.model.damage import Adjust
from bot.model.entry_kinds import Kind, KindTraits, kind_traits
from bot.model.records import (
    Body,
    Character,
    Count,
    Face,
    Key,
    LongText,
    Member,
    Milliseconds,
    Name,
    Narration,
    Number,
    Opposed,
    Party,
    PostLink,
    Serial,
    Value,
)
from bot.model.roll_kinds import Role, RollKind

Outcome = Literal["success", "failure", "near_miss", "mostly_success", "mostly_failure"]
# The fields of a saved attack or a named roll that can hold words, besides its name.
AttackText = Literal["to_hit", "damage", "effect", "near_damage", "near_effect", "save", "gives"]
ATTACK_TEXTS: tuple[AttackText, ...] = get_args(AttackText)

# An import may swap every roll of a sheet, and a level-up may name every seat.
_MOST_CHANGES = max(50 + 2 * limits.NAMED_ROLLS, limits.SEATS_PER_TABLE)


class Movement(Value, frozen=True):
    pool: Key
    name: Name
    change: Annotated[int, Meta(ge=-(10**9), le=10**9)]


class HpChange(Value, frozen=True):
    """What an entry did to one creature's hit points, and how many that left."""

    body: Body
    who: Party
    change: Number
    left: Number | None = None
    # The same for temporary hit points.
    temp_change: Number = 0
    temp_left: Count = 0
    # In 5e, wounds past a lowered maximum. They go with the next change, and are no part of it.
    forgiven: Number = 0

    @property
    def crosses_zero(self) -> bool:
        """Whether they went down, or got up again."""
        return self.left is not None and (self.left <= 0) != (self.left - self.change <= 0)


class EffectChange(Value, frozen=True, omit_defaults=True):
    """An effect that an entry brought into force on one creature, or took out of it."""

    effect: Serial
    name: Name
    who: Party
    began: bool = False
    secret: bool = False


class Changed(Value, frozen=True):
    """A field that was edited. A list, such as the statements, is given with neither value."""

    field: Name
    before: LongText | Number | bool | None = None
    after: LongText | Number | bool | None = None


class Line(Value, frozen=True, omit_defaults=True):
    """A further roll of an action, as an entry left it."""

    roll: Serial
    total: Number | None = None
    outcome: Outcome | None = None
    kind: RollKind | None = None
    role: Role | None = None
    counts: bool = True
    story: bool = False
    # How much of a new roll's total came from fate dice that its post ordered.
    fate: Count = 0


class Facts(Value, frozen=True, omit_defaults=True):
    """What only some kinds of entry have to tell."""

    # settings, character_edit, npc_edit, sheet, monster_save. For level_up, one for each of `who`.
    changes: Annotated[tuple[Changed, ...], Meta(max_length=_MOST_CHANGES)] = ()
    # npc_edit: it came out of hiding, and what it was until then is not told.
    revealed: bool = False
    # ac: the die did not beat the bonus that was there.
    bonus_stood: bool = False
    # heal
    full_round: bool = False
    # resolve: the roll that it opened, that roll's total unless it is secret, and the effect.
    damage_roll: Serial | None = None
    damage: Number | None = None
    effect: LongText = ""
    # Any entry about a roll: the other rolls of its action that it made or changed.
    lines: Annotated[tuple[Line, ...], Meta(max_length=limits.ROLLS_PER_ACTION)] = ()
    # check, check_close: the DC, once anyone may know it.
    dc: Number | None = None
    # roll: how many more monsters of the roller's kind took part.
    other_rollers: Count = 0
    # counter, fumble: the die that was rolled against the fumble.
    opposed: Opposed | None = None
    # narrate, award, and whatever rolling a post enters: the post that it came from.
    post: PostLink | None = None
    # attack_save, a foe's sheet: where the roll that it saved over keeps its earlier words.
    kept: Annotated[tuple[AttackText, ...], Meta(max_length=len(ATTACK_TEXTS))] = ()
    # A foe's sheet: it only put back what an import had replaced.
    puts_back: bool = False
    # What the same post rolled under a spoiler, as an action of its own.
    secret_lines: Annotated[tuple[Line, ...], Meta(max_length=limits.ROLLS_PER_ACTION)] = ()
    # hp: the change was to temporary hit points.
    temporary: bool = False
    # blow: what it was made, and by how much less. Neither puts it back as it was rolled.
    adjust: Adjust | None = None
    less: Count = 0
    # session_start: it also ended the session before, whose battles and effects went on.
    refreshed: bool = False
    # The checks that the same post also called, each on a card of its own.
    calls: Annotated[tuple[Serial, ...], Meta(max_length=limits.CALLS_PER_POST)] = ()
    # fumble: how a standing order answered it at once.
    answer: Literal["countered", "passed"] | None = None


class Entry(Value, frozen=True):
    """Facts as they were. `who` begins with whoever acted.

    `text` is what a user wrote. `detail` is a roll's working, a narration's consequence, a claim's
    trigger or the kind that was undone. An entry from before `facts` has their words there too,
    which are shown and never read.

    `total` and `outcome` are the roll's after this entry, and `turned` says that the entry changed
    the outcome, or for a saved attack that it replaced another.
    """

    id: Serial
    session: Count
    at: Milliseconds
    kind: Kind
    by: Member
    who: tuple[Party, ...] = ()
    movements: tuple[Movement, ...] = ()
    text: Narration = ""
    detail: LongText = ""
    member: Member | None = None
    roll: Serial | None = None
    secret: bool = False
    die: Face | None = None
    faces: tuple[Face, ...] = ()
    total: Number | None = None
    outcome: Outcome | None = None
    turned: bool = False
    undoes: Serial | None = None
    facts: Facts | None = None
    hit_points: tuple[HpChange, ...] = ()
    effects: tuple[EffectChange, ...] = ()
    # Whose turn began, if the action also ended its roller's.
    turn_to: tuple[Party, ...] = ()

    @property
    def reference(self) -> str:
        """For a button or a suggestion. After a restore, its number alone may be another's."""
        return f"{self.id}@{self.at}"

    @property
    def traits(self) -> KindTraits:
        return kind_traits(self.kind)


class Edit(Value, frozen=True, array_like=True):
    """How one record changed: the old values of the fields that did, or None if it was new."""

    kind: str
    id: int | str
    before: dict[str, Any] | None
    removed: bool = False


class Trace(Value, frozen=True, array_like=True):
    """What undo needs: the edits an entry made, and the records it relied on."""

    edits: tuple[Edit, ...]
    needs: tuple[tuple[str, int | str], ...]


def changes_between(before: Struct, after: Struct) -> tuple[Changed, ...]:
    before, after = _as_told(before), _as_told(after)
    return tuple(
        Changed(field) if isinstance(old, tuple) else Changed(field, old, getattr(after, field))
        for field in before.__struct_fields__
        if (old := getattr(before, field)) != getattr(after, field)
    )


def _as_told(record: Struct) -> Struct:
    if not (isinstance(record, Character) and record.untold):
        return record
    unknown: dict[str, Any] = dict.fromkeys(record.untold)
    return replace(record, untold=(), **unknown)
