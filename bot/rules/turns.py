"""Initiative, and whose turn comes next (B2)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.model import keys
from bot.model.records import BlockTurn, Roll
from bot.model.roll_kinds import System


class Rank(NamedTuple):
    """The lower goes first. Monsters that share one take their turn together."""

    has_not_rolled: bool
    initiative: int
    modifier: int
    is_foe: bool
    # Whatever the rules leave level, so that the order is the same every time.
    tie: tuple[int, str]


def rank(initiative: int | None, modifier: int, *, is_player: bool, tie: tuple[int, str]) -> Rank:
    """B2: the highest goes first. Ties go to the higher modifier, then to players."""
    return Rank(initiative is None, -(initiative or 0), -modifier, not is_player, tie)


def rank_in(turn: BlockTurn) -> Rank:
    """B6: a block's turns keep the places in which they began."""
    return rank(turn.initiative, turn.modifier, is_player=True, tie=(turn.seat, ""))


def modifier_of(roll: Roll) -> int:
    """B2: what was added to the d20. A fate die is no part of it."""
    return 0 if roll.base is None or roll.natural is None else roll.base - roll.natural


def can_act(hp: int | None, system: System) -> bool:
    """B2: in 3.5 one at exactly 0 still can, although the bot calls them down."""
    return hp is None or hp > 0 or (hp == 0 and system == "3.5")


def takes_a_turn(*, is_player: bool, hp: int | None, system: System) -> bool:
    """B2: defeated foes are skipped. A character who is down may still have a save to make."""
    return is_player or can_act(hp, system)


def is_over(rank: Rank, due_round: int, now: Rank | None, round: int) -> bool:
    """B2: each has one turn a round. A newcomer has missed it if their place has gone by."""
    if now is None or due_round == round:
        return False
    return due_round > round or rank < now


def due_once_moved(due_round: int, round: int) -> int:
    """B2: being moved neither gives a second turn in a round, nor takes the first away."""
    return max(due_round, round)


def is_delayed(now: Rank, moved_to: Rank, waiting: Sequence[Rank]) -> bool:
    """B2: moving whoever has the turn is a delay, if it lets anyone go before them."""
    return any(now < each < moved_to for each in waiting)


def acts_with(key: str) -> str:
    """B5: a companion acts in its owner's turn."""
    return keys.principal(key)


def ends_with_a_roll(rollers: Collection[str], on_turn: Collection[str]) -> bool:
    """B6: `end` in a roll also ends the turn, if that is the roller's own."""
    return any(key in on_turn for key in rollers)


def may_end_turn(*, by_gm: bool, is_theirs: bool) -> bool:
    """B2: a GM moves the battle on, and so does whoever's turn it is."""
    return by_gm or is_theirs
