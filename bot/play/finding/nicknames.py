"""What a GM has said that a doubtful name means, so that they are asked only once."""

from bot.model import keys, limits
from bot.model.creature import Creature
from bot.model.records import Nickname
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.play.finding.choosing import MOST_OFFERED
from bot.rules.monsters import split_number


def remember(turn: Turn, label: str, meant: str, rivals: list[Creature]) -> None:
    if turn.state.count(Nickname) >= limits.NICKNAMES_PER_TABLE:
        turn.remove(next(iter(turn.state.all(Nickname))))
    id = _family(label) if meant == keys.mob(label) else spell(label).whole
    turn.put(Nickname(id, meant, tuple(each.key for each in rivals)))


def recall(turn: Turn, label: str, rivals: list[Creature]) -> str:
    """The key of whom it means. Blank if that was never said, or a new rival has come since."""
    whole = spell(label).whole
    nickname = turn.state.find(Nickname, whole) or turn.state.find(Nickname, _family(label))
    if nickname is None or not turn.by_gm:
        return ""
    fresh = [each for each in rivals[:MOST_OFFERED] if each.key not in nickname.among]
    if nickname.id == whole and nickname.key != keys.mob(label):
        return "" if fresh else nickname.key
    # A creature of its own is none of the labels that come and go with every fight.
    is_doubtful = any(not each.uses_gms_dice or nickname.id != whole for each in fresh)
    return "" if is_doubtful else keys.mob(label)


def _family(label: str) -> str:
    """If "Goblin 1" is a new creature, so is "Goblin 2"."""
    kind, number = split_number(spell(label).whole)
    return kind if number is None else f"{kind} #"
