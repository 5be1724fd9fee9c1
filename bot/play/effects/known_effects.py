"""What a name gives: people say it once, and the table remembers (E4, E5)."""

from collections.abc import Iterable, Sequence

from bot.model import limits, names
from bot.model.creature import Creature
from bot.model.effects import Gives
from bot.model.records import KnownEffect, NamedRoll
from bot.play.engine.turn import Turn
from bot.readers.effects import condition_called, read_gives
from bot.rules.effects import tests_on


def known_to_caller(turn: Turn) -> list[KnownEffect]:
    """The latest first."""
    known = (each for each in turn.state.all(KnownEffect) if turn.by_gm or not each.secret)
    return sorted(known, key=lambda each: -each.id)


def recalled(turn: Turn, name: str, *, is_secret: bool) -> Gives:
    """With nothing to go by it is a reminder. For their own side a GM's secret one comes first."""
    known = names.named(name, known_to_caller(turn))
    if likely := min(known, key=lambda each: each.secret != is_secret, default=None):
        return likely.gives
    return with_its_condition(name, Gives())


def with_its_condition(name: str, gives: Gives) -> Gives:
    """A Poisoned that says nothing else is the condition."""
    condition = condition_called(name)
    is_bare = gives in (Gives(), Gives(concentration=True))
    return (
        Gives(concentration=gives.concentration, conditions=(condition,))
        if condition and is_bare
        else gives
    )


def of_named_roll(turn: Turn, named: NamedRoll, *, is_secret: bool) -> Gives:
    if named.gives:
        return with_its_condition(named.name, read_gives(named.gives))
    return recalled(turn, named.name, is_secret=is_secret)


def remember(turn: Turn, name: str, gives: Gives, *, is_secret: bool) -> None:
    same = [x for x in names.named(name, turn.state.all(KnownEffect)) if x.secret == is_secret]
    if [each.gives for each in same] == [gives]:
        return
    for each in same:
        turn.remove(each)
    if gives != with_its_condition(name, Gives()):
        turn.put(KnownEffect(turn.next_serial(), name, gives, turn.caller.member, is_secret))
    for each in sorted(turn.state.all(KnownEffect), key=lambda x: -x.id)[
        limits.KNOWN_EFFECTS_PER_TABLE :
    ]:
        turn.remove(each)


def is_the_gms_own(turn: Turn, maker: Creature, holders: Sequence[Creature]) -> bool:
    """What foes give each other may be a defence, which players are not to look up."""
    return turn.by_gm and not any(each.on_players_side for each in (maker, *holders))


def roll_names(turn: Turn, holders: Iterable[Creature]) -> tuple[str, ...]:
    """Those that a term may be for, of the sheets that the caller may know."""
    seen = (each for each in holders if turn.by_gm or each.on_players_side)
    return tests_on((each.sheet for each in (*turn.party(), *seen)), turn.rules.system)
