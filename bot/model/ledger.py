"""Ledger entries: what happened, which dice moved, and how to reverse it."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from bot.model.records import (
    Count,
    Face,
    Key,
    LongText,
    Member,
    Milliseconds,
    Name,
    Number,
    Party,
    Serial,
    Value,
)

Outcome = Literal["success", "failure", "near_miss", "mostly_success", "mostly_failure"]

Kind = Literal[
    "table_open",
    "link",
    "unlink",
    "gm_add",
    "gm_remove",
    "hand_over",
    "take_over",
    "settings",
    "session_start",
    "session_end",
    "join",
    "leave",
    "character_edit",
    "character_delete",
    "npc_add",
    "npc_edit",
    "npc_remove",
    "attack_save",
    "attack_delete",
    "battle_start",
    "battle_add",
    "battle_remove",
    "round",
    "battle_end",
    "story",
    "narrate",
    "roll",
    "attack",
    "resolve",
    "close",
    "reveal",
    "reassign",
    "boost",
    "help",
    "fumble",
    "counter",
    "pass",
    "ac",
    "heal",
    "award",
    "claim",
    "approve",
    "deny",
    "adjust",
    "undo",
]

# What `/history kind:` offers.
GROUPS: dict[str, tuple[Kind, ...]] = {
    "story": ("story", "narrate"),
    "roll": ("roll", "attack", "resolve", "close", "reveal", "reassign"),
    "spend": ("boost", "help", "fumble", "counter", "ac", "heal"),
    "fumble": ("fumble", "counter", "pass"),
    "award": ("award", "approve"),
    "claim": ("claim", "approve", "deny"),
    "battle": ("battle_start", "battle_add", "battle_remove", "round", "battle_end", "ac"),
    "session": ("session_start", "session_end", "join", "leave"),
    "character": ("character_edit", "character_delete", "npc_add", "npc_edit", "npc_remove"),
    "correction": ("adjust", "undo"),
    "table": (
        "table_open",
        "link",
        "unlink",
        "gm_add",
        "gm_remove",
        "hand_over",
        "take_over",
        "settings",
        "attack_save",
        "attack_delete",
    ),
}

# Being named in one of these is "doing or receiving something" (G1).
DEEDS: tuple[Kind, ...] = (*GROUPS["spend"], "story", "roll", "award", "claim", "adjust")


class Movement(Value, frozen=True):
    pool: Key
    name: Name
    change: Annotated[int, Meta(ge=-(10**9), le=10**9)]


class Entry(Value, frozen=True):
    """Facts as they were. `who` begins with whoever acted.

    `text` is what a user wrote, and `detail` what the bot worked out. `total` and `outcome` are
    the roll's after this entry, and `turned` says that the entry changed the outcome, or for a
    saved attack that it replaced another.
    """

    id: Serial
    session: Count
    at: Milliseconds
    kind: Kind
    by: Member
    who: tuple[Party, ...] = ()
    movements: tuple[Movement, ...] = ()
    text: LongText = ""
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
