"""The effects in the busy tables' fights, and what an export must show of them."""

from collections.abc import Iterable
from dataclasses import dataclass

from tests.wire.interactions import Interaction
from tests.wire.tables import NAMES, Table, accepted
from tests.wire.world import Json

PARTY = NAMES[:3]
GOBLINS = tuple(f"Goblin {number}" for number in range(1, 7))
ORDER = (*PARTY, "Goblin")


@dataclass(frozen=True)
class Spell:
    """It lasts one round, and has several holders so that a part of it could be lost."""

    name: str
    holders: tuple[str, ...]
    gives: str
    # The move that it counts in, how many rolls that move makes, and their own bonus.
    move: str
    rolls: int
    bonus: int

    def cast(self, table: Table) -> Interaction:
        on = ", ".join(self.holders)
        return table.gm.slash("effect add", name=self.name, on=on, gives=self.gives, rounds="1")


SPELLS = {
    spell.name: spell
    for spell in (
        Spell("Guidance", PARTY, "+1d4 checks", move="roll", rolls=1, bonus=2),
        Spell("Bane", GOBLINS, "-1d4 attacks", move="attack", rolls=len(GOBLINS), bonus=4),
    )
}


async def begin_turns(table: Table) -> None:
    for place, who in enumerate(ORDER):
        await accepted(table.gm.slash("battle move", who=who, initiative=20 - place))
    await accepted(table.gm.slash("battle next"))


def audit_spells(export: Json, moves: Iterable[str]) -> None:
    """Plays the stored moves again, in order, and compares the turn, the effects and the rolls."""
    turn = 0
    ends: dict[str, int] = {}
    modifiers: list[tuple[Spell, list[str]]] = []
    for move in moves:
        if move == "turn":
            turn += 1
            ends = {name: end for name, end in ends.items() if end > turn}
        elif move in SPELLS:
            ends[move] = turn + len(ORDER)
        for spell in SPELLS.values():
            if move == spell.move:
                modifiers += [(spell, [spell.name] if spell.name in ends else [])] * spell.rolls

    (battle,) = export["battles"]
    rounds, place = divmod(turn, len(ORDER))
    stands = battle["round"], battle["turn"]["who"]["name"].split()[0]
    assert stands == (rounds + 1, ORDER[place]), f"The turn is {stands}, after {turn} turns"

    held = sorted((effect["name"], effect["who"]["name"]) for effect in export["effects"])
    due = sorted((name, holder) for name in ends for holder in SPELLS[name].holders)
    assert held == due, f"The effects in force are {held}; the ledger implies {due}"

    # A spend with no open roll is stored as a roll of real dice, which has no working.
    rolls = [roll for roll in export["rolls"] if roll["working"] and not roll["role"]]
    for roll, (spell, names) in zip(rolls, modifiers, strict=True):
        counted = [modifier["name"] for modifier in roll["modifiers"]]
        assert counted == names, f"Roll {roll['id']} counts {counted}; the ledger implies {names}"
        added = sum(modifier["amount"] for modifier in roll["modifiers"])
        assert roll["base"] == roll["natural"] + spell.bonus + added, roll["working"]


def count_spells(export: Json) -> dict[str, int]:
    """How much an audit had to look at."""
    changes = [(entry["kind"], entry.get("effects")) for entry in export["ledger"]]
    return {
        "effects were given": sum(kind == "effect" for kind, _ in changes),
        "turns ended an effect": sum(kind != "effect" and bool(ended) for kind, ended in changes),
        "rolls counted an effect": sum(bool(roll["modifiers"]) for roll in export["rolls"]),
    }
