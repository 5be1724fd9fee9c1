"""Effects in words. What `write_gives` gives, the reader takes back."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from bot.model.damage import ABILITIES
from bot.model.effects import EffectTerm, Gives, RollModifier
from bot.model.ledger import EffectChange
from bot.model.records import Effect, Party
from bot.model.roll_kinds import System, is_d20
from bot.model.spoilers import sealed
from bot.rules import conditions, effects, kinds
from bot.words import amounts
from bot.words.creatures import in_ranges
from bot.words.damage import write_defence, write_parts

_EDGES = {"adv": "advantage", "dis": "disadvantage", "fails": "fails outright"}
_PLAIN_NAMES = {*kinds.usual_checks("3.5"), *kinds.usual_checks("5e"), "Death save", "CMB"}
_PLAIN_NAMES -= {"Concentration", "Insight"}


def write_gives(gives: Gives, system: System, *, skip: str = "skip") -> str:
    pieces = (
        *gives.conditions,
        *(_term(each, system) for each in gives.terms),
        *(write_defence(each, system) for each in gives.defences),
        f"{gives.hp:+} hp" * bool(gives.hp),
        skip * gives.skip,
        "concentration" * gives.concentration,
    )
    return ", ".join(filter(None, pieces))


def in_full(effect: Effect, system: System, *, only_conditions: bool = False) -> str:
    """With what each of its conditions does, and their reminders."""
    write = partial(write_gives, system=system, skip="loses its turns")
    said = ["" if only_conditions else write(replace(effect.gives, conditions=()))]
    for name, rule, _ in effects.influences([effect], system)[1:]:
        does = (write(rule.gives), "flat-footed" * rule.is_flat_footed)
        told = ". ".join(filter(None, (", ".join(filter(None, does)), rule.reminder)))
        is_its_name = name.casefold() == effect.name.casefold()
        said.append(told if is_its_name else ": ".join(filter(None, (name, told))))
    return "; ".join(filter(None, said))


def with_conditions(effect: Effect) -> str:
    """Such as "Hold person (paralyzed)"."""
    others = [each for each in effect.gives.conditions if each != effect.name.casefold()]
    return f"{effect.name} ({', '.join(others)})" if others else effect.name


def lasting(rounds: int | None) -> str:
    if rounds is None:
        return ""
    return amounts.plural(rounds, "round") if rounds else "this turn"


def edges(modifiers: Sequence[RollModifier]) -> list[str]:
    """Such as "advantage (Reckless)"."""
    by_way = {way: [x.name for x in modifiers if x.does == way] for way in _EDGES}
    return [
        _EDGES[way] + (f" ({', '.join(map(sealed, filter(None, names)))})" if any(names) else "")
        for way, names in by_way.items()
        if names
    ]


def reminders(modifiers: Sequence[RollModifier], system: System) -> list[str]:
    named = {each.name.lower() for each in modifiers if each.does == "reminds"}
    return [
        f"{each.capitalize()}: {conditions.rule_for(each, system).reminder}"
        for each in conditions.of_system(system)
        if each in named
    ]


def show_changes(changes: Iterable[EffectChange]) -> str:
    """Such as "Bless ends for Ana, Bo"."""
    alike: dict[tuple[str, bool], list[Party]] = {}
    for each in changes:
        alike.setdefault((each.name, each.began), []).append(each.who)
    return "; ".join(
        f"{sealed(name)} {'begins' if began else 'ends'} for {in_ranges(holders)}"
        for (name, began), holders in alike.items()
    )


def _term(term: EffectTerm, system: System) -> str:
    sort = write_parts([term.damage], system) if term.damage else ""
    # Insight is also a skill.
    bonus_type = "insight bonus" if term.type == "insight" else term.type
    # Without its "and", "attacks against" would be one subject.
    subjects = (" and " if "against" in term.subjects else " ").join(term.subjects)
    subjects = subjects if is_d20(system) else subjects.replace("AC", "defence")
    targets = " and ".join(filter(None, (subjects, *map(_roll_name, term.rolls))))
    return " ".join(filter(None, (term.dice or term.does, bonus_type, sort, targets)))


def _roll_name(name: str) -> str:
    """A bare ability would read as a score, and a sheet's own name as anything at all."""
    if name in ABILITIES:
        return f"{name} checks"
    return name if name in _PLAIN_NAMES else '"{}"'.format(name.replace('"', '""'))
