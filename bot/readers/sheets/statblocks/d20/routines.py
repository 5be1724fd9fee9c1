"""Full attacks: each alternative of a list of attacks is a routine."""

from collections.abc import Mapping, Sequence

from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.roll_gathering import RoutineStep
from bot.readers.sheets.statblocks.d20.attacks import ListedAttack
from bot.readers.sheets.statblocks.d20.qualities import NATURAL

_MOST = 9


def add_routines(
    found: Gathering,
    listed: Sequence[ListedAttack],
    rolls: Mapping[ListedAttack, tuple[str, int]],
) -> None:
    """`rolls` has the name that each was kept by, and how many attacks that roll makes."""
    routines = _alternatives(listed)
    if not any(map(_is_several, routines)):
        return
    kept: list[list[RoutineStep]] = []
    for before, routine, after in zip(
        [[], *routines], routines[:_MOST], [*routines[1:], []], strict=False
    ):
        steps = [_step(each, *rolls.get(each, ("", 0))) for each in routine]
        # A weapon in its name would make part of that weapon's name fit two rolls.
        name = f"Full Attack {len(kept) + 1}" if kept else "Full Attack"
        if _may_replace_one(before, routine):
            found.unread(f"Full Attack: what “or {routine[0].name}” stands in for")
        elif steps not in kept and (_is_several(routine) or not kept):
            kept.append(steps)
            found.routine(name, steps)
        if _may_share(routine, after):
            found.unread(f"Full Attack: whether {after[-1].name} goes with {routine[0].name}")


def _alternatives(listed: Sequence[ListedAttack]) -> list[list[ListedAttack]]:
    routines: list[list[ListedAttack]] = []
    for attack in listed:
        # Nobody both swings and shoots, unless an "and" says so.
        is_shot = attack.is_ranged and attack.joiner == "," and not NATURAL.search(attack.name)
        if not routines or attack.joiner == "or" or is_shot:
            routines.append([])
        routines[-1].append(attack)
    return routines


def _is_several(routine: Sequence[ListedAttack]) -> bool:
    return len(routine) > 1 or len(routine[0].bonuses) > 1 or routine[0].times != 1


def _step(attack: ListedAttack, name: str, made: int) -> RoutineStep:
    """One with no name makes its routine a gap."""
    if attack.bonuses and attack.times and made == len(attack.bonuses):
        return RoutineStep(name, attack.times if attack.times > 1 else None)
    return RoutineStep(name, 1) if len(attack.bonuses) == attack.times == 1 else RoutineStep("")


def _may_replace_one(before: Sequence[ListedAttack], routine: Sequence[ListedAttack]) -> bool:
    """In `bite +9 and 2 claws +4 or 2 slams +4`, the slams have a secondary attack's bonus."""
    if len(before) < 2 or len(routine) > 1 or routine[0].is_ranged or routine[0].is_set_apart:
        return False
    first, last, other = (each.bonuses[:1] for each in (before[0], before[-1], routine[0]))
    return bool(other) and other == last < first


def _may_share(routine: Sequence[ListedAttack], after: Sequence[ListedAttack]) -> bool:
    """In `sword +9 or mace +9 and bite +4`, the bite could go with either weapon."""
    if len(routine) > 1 or len(after) < 2 or routine[0].is_ranged or after[0].is_set_apart:
        return False
    is_natural = [bool(NATURAL.search(x.name)) for x in (routine[0], after[0], after[-1])]
    return is_natural == [False, False, True]
