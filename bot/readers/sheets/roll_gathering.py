"""Gathers a creature's named rolls, and names any that the bot could not store or roll."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits
from bot.model.damage import ABILITIES, Condition, Save
from bot.model.errors import Refusal
from bot.model.names import one_line, shorten
from bot.model.records import NamedRoll
from bot.model.roll_kinds import RollKind, System
from bot.model.spelling import is_blank, spell, spell_name
from bot.readers.effects import read_duration
from bot.readers.named_rolls import read_named_roll, read_routine
from bot.readers.roll_calls import steps_of
from bot.readers.roll_index import roll_index
from bot.readers.saves import read_save
from bot.readers.sheets.damage_types import DamageParts
from bot.readers.sheets.fields import CriticalRange
from bot.readers.sheets.model import Gap, Subject
from bot.readers.typed_rolls import expanded
from bot.rules.kinds import SAVES
from bot.rules.notation import parse
from bot.rules.saved_attacks import DICE_IN_TEXT
from bot.words.damage import write_parts, write_save

_USUAL_CRITICAL = CriticalRange()
_BRACKETS = re.compile(r" *[(\[][^][()]*[)\]]")
PHRASE_LENGTH = 120
# When a sheet has more rolls than it can hold, the last of these go first.
_KEPT_FIRST: tuple[RollKind | None, ...] = ("attack", "damage", None, "save", "check")


class Outcome(NamedTuple):
    """What an action or a hit brings. With a save, the conditions are for whoever fails it."""

    save: Save | None = None
    conditions: tuple[Condition, ...] = ()
    # As `/sheet add` takes it: "1d4", "1 minute" or "1 end". Blank is until someone ends it.
    rounds: str = ""


class RoutineStep(NamedTuple):
    """One roll of a routine, by the name that adding it gave back."""

    name: str
    # With None it is rolled as it stands, 1 makes only its first attack, and more repeats it.
    times: int | None = None


_NO_OUTCOME = Outcome()


@dataclass
class RollGathering:
    source: str
    system: System | None
    _rolls: dict[str, NamedRoll] = field(default_factory=dict, init=False)
    _routines: list[tuple[str, Sequence[RoutineStep]]] = field(default_factory=list, init=False)
    _unread: dict[Gap, None] = field(default_factory=dict, init=False)

    def unread(self, phrase: str, about: Subject | None = None) -> None:
        """Names something for the preview, such as "Net: its damage"."""
        self._unread[Gap(shorten(one_line(phrase), PHRASE_LENGTH), about)] = None

    def save(self, which: str, bonus: int | None) -> None:
        """`which` starts as a save's or an ability's name does: "Ref", "DEX", "Wisdom"."""
        for name in (*SAVES["3.5"], *SAVES["5e"]):
            if bonus is not None and name[:3].casefold() == which[:3].casefold():
                self._add_test(name, bonus, "save")

    def ability(self, which: str, modifier: int | None) -> None:
        for name in ABILITIES:
            if modifier is not None and name[:3].casefold() == which[:3].casefold():
                self._add_test(name, modifier, "check")

    def skill(self, name: str, bonus: int | None) -> None:
        if bonus is not None:
            self._add_test(name, bonus, "check")

    def maneuver(self, bonus: int | None) -> None:
        """Pathfinder's CMB, which is aimed at CMD by its name."""
        if bonus is not None:
            self._add("CMB", f"{bonus:+}", "attack")

    def attack(
        self,
        name: str,
        bonuses: Sequence[int],
        parts: DamageParts,
        critical: CriticalRange = _USUAL_CRITICAL,
        effect: str = "",
        *,
        is_touch: bool = False,
        outcome: Outcome = _NO_OUTCOME,
    ) -> str:
        """One bonus for each roll to hit. With none, it is a roll of damage alone.

        `effect`, such as "grab", is shown on a hit. Gives the name that it was kept by, if it was.
        """
        damage = self._written(name, parts)
        if bonuses:
            dice = "/".join(f"{each:+}" for each in bonuses) + " touch" * is_touch
            printed = f"{critical.threat}-20/x{critical.multiplier}"
            return self._add(name, dice, "attack", damage, printed, effect, outcome)
        if outcome.save:
            self.unread(f"{name}: its save, {write_save(outcome.save, self.system)}")
            outcome = _NO_OUTCOME
        return damage and self._add(name, damage, "damage", outcome=outcome)

    def save_action(self, name: str, outcome: Outcome) -> str:
        """A breath or a gaze, with no roll to hit. Its damage is that of the outcome's save."""
        assert outcome.save is not None
        damage = self._written(name, outcome.save.damage)
        if outcome.save.damage and not damage:
            return ""
        bare = outcome._replace(save=outcome.save._replace(damage=()))
        # With no kind, a flat 100 would be taken for a bonus to hit.
        return self._add(name, damage, "damage" if damage else None, outcome=bare)

    def routine(self, name: str, steps: Sequence[RoutineStep]) -> None:
        """It is kept whole or named as a gap, as when a step's roll was not kept."""
        self._routines.append((name, steps))

    def untyped(self, name: str) -> None:
        """The roll kept by this name deals damage of no type, so nobody is asked for one."""
        if named := self._rolls.get(key := spell_name(name).whole):
            self._rolls[key] = replace(named, said_type="untyped")

    def _finished_rolls(self) -> tuple[NamedRoll, ...]:
        for name, steps in self._routines:
            self._add_routine(name, steps)
        rolls = sorted(self._rolls.values(), key=lambda each: _KEPT_FIRST.index(each.kind))
        if over := rolls[limits.NAMED_ROLLS :]:
            self.unread(f"{len(over)} rolls past a sheet's {limits.NAMED_ROLLS}")
        return tuple(rolls[: limits.NAMED_ROLLS])

    def _written(self, name: str, parts: DamageParts) -> str:
        damage = write_parts(_with_bonuses_joined(parts), self.system)
        if len(damage) <= limits.TEXT_LENGTH and all(_can_be_rolled(x.dice) for x in parts):
            return damage
        self.unread(f"{name}: the damage “{damage}” cannot be rolled")
        return ""

    def _add_test(self, name: str, bonus: int, kind: RollKind) -> None:
        if named := _test(name, bonus, kind):
            self._keep(named)
        else:
            self._add(name, f"{bonus:+}", kind)

    def _add(
        self,
        name: str,
        dice: str,
        kind: RollKind | None,
        damage: str = "",
        critical: str = "",
        effect: str = "",
        outcome: Outcome = _NO_OUTCOME,
    ) -> str:
        name = fitted(name.replace(";", ","))
        if not name:
            self.unread(f"a roll of {dice} with no name" if dice else "a save with no name")
            return ""
        save = write_save(outcome.save, self.system) if outcome.save else ""
        if save and not _reads_as(save, outcome):
            self.unread(f"{name}: its save, {save}")
            if kind != "attack":
                return ""
            save, outcome = "", _NO_OUTCOME
        try:
            named = read_named_roll(name, dice, damage, kind, critical, save)
        except Refusal:
            self.unread(f"{name}: {dice or save} cannot be saved under that name")
            return ""
        effect = shorten(one_line(effect), limits.TEXT_LENGTH)
        if effect and all(map(_can_be_rolled, DICE_IN_TEXT.findall(effect))):
            named = replace(named, effect=effect)
        return self._keep(self._with_conditions(named, outcome))

    def _with_conditions(self, named: NamedRoll, outcome: Outcome) -> NamedRoll:
        if not (gives := ", ".join(dict.fromkeys(outcome.conditions))):
            return named
        try:
            if outcome.rounds:
                read_duration(outcome.rounds)
        except Refusal:
            self.unread(f"{named.name}: how long it lasts, {outcome.rounds}")
            return replace(named, gives=gives)
        return replace(named, gives=gives, rounds=outcome.rounds)

    def _add_routine(self, name: str, steps: Sequence[RoutineStep]) -> None:
        listed = [f"{x.times}x {x.name}" if x.times else x.name for x in steps]
        known = roll_index(tuple(self._rolls.values()))
        try:
            routine = read_routine(
                fitted(name), ("; " if any("," in x for x in listed) else ", ").join(listed)
            )
            called = [RoutineStep(x.matches[0].name, x.times) for x in steps_of(routine, known)]
            expanded(routine, "", known, lambda _, matches: matches[0])
        except Refusal:
            called = []
        if called and called == list(steps):
            self._keep(routine)
        else:
            self.unread(f"{name}: not all of its attacks could be read")

    def _keep(self, named: NamedRoll) -> str:
        """A repeat is dropped. Another roll of the same name gets a number."""
        if (earlier := self._rolls.setdefault(spell_name(named.name).whole, named)) is named:
            return earlier.name
        stem = shorten(named.name, limits.NAME_LENGTH - len(" (99)"))
        for name in (named.name, *(f"{stem} ({n})" for n in range(2, 10))):
            earlier = self._rolls.setdefault(spell(name).whole, replace(named, name=name))
            if replace(earlier, name=named.name, said_type=named.said_type) == named:
                return earlier.name
        self.unread(f"{named.name}: too many rolls have that name")
        return ""


# A bestiary has the same few saves and skills over and over.
@lru_cache(maxsize=8_192)
def _test(name: str, bonus: int, kind: RollKind) -> NamedRoll | None:
    try:
        return read_named_roll(fitted(name.replace(";", ",")), f"{bonus:+}", kind=kind)
    except Refusal:
        return None


def _reads_as(written: str, outcome: Outcome) -> bool:
    try:
        read = read_save(written)
    except Refusal:
        return False
    is_short = len(written) <= limits.TEXT_LENGTH
    return is_short and outcome.save is not None and read.dc == outcome.save.dc


def fitted(name: str) -> str:
    """A name that is too long loses its brackets first."""
    name = one_line(name)
    if len(name) > limits.NAME_LENGTH:
        name = _BRACKETS.sub("", name[: 10 * limits.NAME_LENGTH]).strip() or name
    return "" if is_blank(name) else shorten(name, limits.NAME_LENGTH)


def _with_bonuses_joined(parts: DamageParts) -> DamageParts:
    """A bare "plus 2" cannot be rolled, and would be dealt as the first part's type anyway."""
    joined = list(parts[:1])
    for part in parts[1:]:
        if part.types or part.track or "d" in part.dice:
            joined.append(part)
        else:
            joined[0] = replace(joined[0], dice=f"{joined[0].dice}+{part.dice}")
    return tuple(joined)


def _can_be_rolled(dice: str) -> bool:
    try:
        parse(dice, "damage")
    except Refusal:
        return False
    return True
