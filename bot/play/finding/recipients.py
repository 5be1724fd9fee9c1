"""Those whom a GM names to be given something: a list of characters and NPCs, or everyone."""

from bot.model import limits
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.play.engine.turn import Turn
from bot.play.finding import actors, creature_lists, creatures


def named(turn: Turn, text: str) -> list[Creature]:
    """Each once, however often they are named."""
    names = creature_lists.listed(turn, text, all_known=True)
    if not 1 <= len(names) <= limits.SEATS_PER_TABLE:
        raise Refusal(
            "Name from 1 to {most} characters, parted by commas.", most=limits.SEATS_PER_TABLE
        )
    found: dict[str, Creature] = {}
    for name in dict.fromkeys(names):
        meant = turn.party() if is_everyone(turn, name) else [actors.with_pool(turn, name)]
        found |= {actor.key: actor for actor in meant}
    # One entry tells of them all, and it is either public or secret.
    hidden = [actor for actor in found.values() if actor.hidden]
    if hidden and len(hidden) < len(found):
        raise Refusal(
            "{name} is hidden, so name them in a command of their own.", name=hidden[0].name
        )
    return list(found.values())


def is_everyone(turn: Turn, text: str) -> bool:
    """With an Allan at the table, "all" is the start of his name."""
    if creatures.means_everyone(turn, text):
        return True
    return creatures.means_the_party(turn, text) and not creatures.could_be_named(turn, text)
