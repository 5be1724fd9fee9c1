"""Whose a right-clicked post is, and whether the caller may use it."""

from typing import NamedTuple

from bot.model import keys, names
from bot.model.actor import Actor
from bot.model.errors import Answer, Refusal
from bot.model.name_index import NameIndex
from bot.model.records import Member, Party
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.play.table import actors, creatures


class Writing(NamedTuple):
    """A post, as a right-click gives it."""

    message_id: int
    content: str
    # A proxy has only the name that it posts under, and no id.
    author: Member


def characters_behind(turn: Turn, writing: Writing, verb: str, known: list[Actor]) -> list[Actor]:
    """Those of the `known` characters whose post it could be. None at all if it is a GM's."""
    author = writing.author
    if not author.id:
        return _behind_proxy(turn, author.name, verb, known)
    if author.id != turn.member_id and not turn.by_gm:
        raise Refusal(f"That post is {author.name}'s. Only its author or a GM can {verb}.")
    if turn.is_gm(author.id):
        return []
    if theirs := [each for each in known if each.player == author.id]:
        return theirs
    if author.id == turn.member_id:
        raise Refusal("You have no character seated here. Press Join, or use /session join.")
    raise Refusal(f"{author.name} has no character seated here. They can use /session join.")


def foe_behind(turn: Turn, writing: Writing) -> Actor | None:
    """The NPC under whose name a GM's proxy posts."""
    if writing.author.id:
        return None
    name = names.tidy_name(writing.author.name)
    known = [each for each in creatures.named(turn, name) if not each.character]
    return known[0] if known else turn.gm(Party(keys.mob(name), name))


def _behind_proxy(turn: Turn, name: str, verb: str, known: list[Actor]) -> list[Actor]:
    """A proxy may add a tag or a title to the name, or use only part of it."""
    index = NameIndex(known)
    if exact := index.exact(name):
        meant = exact
    elif turn.by_gm and (creatures.named(turn, name) or turn.monster_called(name)):
        return []
    else:
        meant = [] if "'s " in spell(name).whole else index.within(name) or index.partial(name)
    own = [each for each in meant if actors.controls(turn, each)]
    if own and (exact or not turn.by_gm):
        return own
    if not turn.by_gm:
        raise Refusal(
            f"That post is by “{name}”, and you have no character of that name seated here. Only "
            f"its author or a GM can {verb}."
        )
    by_key = {each.key: each for each in (*own, *known)}
    offered = [Answer(each.name, each.key) for each in by_key.values()]
    offered.insert(len(own), Answer("An NPC of mine", keys.GM))
    chosen = by_key.get(turn.ask("writer", f"Who is “{name}”?", offered))
    return [chosen] if chosen else []
