"""What a creature rolls for a called check (D7)."""

from collections.abc import Sequence

from bot.game.game import Game
from bot.model import limits, names
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import NamedRoll
from bot.model.roll_kinds import AMOUNTS, is_d20
from bot.play.rolls import named_rolls
from bot.play.rolls.planning import PlannedLine
from bot.readers.typed_rolls import with_extras
from bot.rules.checks import rolls_called
from bot.rules.notation import Expression, parse
from bot.words.entries import list_names


def line_for(game: Game, actor: Creature, what: str) -> PlannedLine | None:
    """A Heal that heals is not the skill."""
    usable = [each for each in named_rolls.in_play(game, actor.sheet) if is_a_test(each)]
    names_for = rolls_called(what)
    # A stat block lists only the saves that are better than the ability.
    names_for += [] if actor.character else [names_for[-1].removesuffix(" save")]
    saved = next(filter(None, (named_rolls.called(usable, each) for each in names_for)), None)
    line = as_line(saved) if saved else None
    return line if line and may_be_a_test(game, line.expression) else None


def may_be_a_test(game: Game, dice: Expression) -> bool:
    """D1: another game may test with any dice."""
    return dice.has_d20 or not is_d20(game.rules.system)


def require_dice(game: Game, without: Sequence[Creature], what: str) -> None:
    """D1: a plain d20 stands in for a roll that a sheet lacks only in a d20 game."""
    if without and not is_d20(game.rules.system):
        raise Refusal(
            "The bot does not know your game's dice for {what}, and has none for {who}. Roll "
            "them with /roll, or keep them under that name with /sheet add.",
            what=what,
            who=list_names([each.name for each in without]),
        )


def is_a_test(named: NamedRoll) -> bool:
    return (
        named.kind not in ("attack", *AMOUNTS)
        and bool(named.dice)
        and not (named.routine or named.save)
    )


def as_line(saved: NamedRoll) -> PlannedLine:
    first = with_extras(saved)[0]
    return PlannedLine(first.expression, names.shorten(first.label, limits.TEXT_LENGTH), saved.kind)


def bare(what: str) -> PlannedLine:
    return PlannedLine(parse("1d20"), what, None)
