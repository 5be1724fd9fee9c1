"""Whose a right-clicked post is, and whether the caller may use it."""

from typing import NamedTuple

from bot.model import keys, names
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import say
from bot.model.name_index import NameIndex, is_first_name
from bot.model.records import Member
from bot.model.spelling import is_blank, spell
from bot.play.engine.turn import Turn
from bot.play.finding import actors, choosing, creatures, labels, monster_kinds
from bot.readers import proxy_names
from bot.rules.kinds import is_sort_of_damage, kind_in_words


class Writing(NamedTuple):
    """A post, as a right-click gives it."""

    message_id: int
    content: str
    # A proxy has only the name that it posts under, and no id.
    author: Member


def characters_behind(
    turn: Turn, writing: Writing, verb: str, known: list[Creature]
) -> list[Creature]:
    """Those of the `known` characters whose post it could be. None at all if it is a GM's."""
    author = writing.author
    if not author.id:
        return _behind_proxy(turn, author.name, verb, known)
    if author.id != turn.member_id and not turn.by_gm:
        raise Refusal(
            "That post is {name}'s. Only its author or a GM can {verb}.",
            name=author.name,
            verb=verb,
        )
    if turn.is_gm(author.id):
        return []
    theirs = [each for each in known if each.player == author.id]
    if turn.by_gm and author.id in turn.sitting_out:
        # It may be from before they sat out.
        offered = [*(Answer(each.name, each.key) for each in theirs), Answer("A GM", keys.GM)]
        meant = turn.ask("writer", say("As whom did {name} write that?", name=author.name), offered)
        return [each for each in theirs if each.key == meant]
    if theirs:
        return theirs
    if author.id == turn.member_id:
        raise Refusal("You have no character seated here. Press Join, or use /session join.")
    raise Refusal(
        "{name} has no character seated here. They can use /session join.", name=author.name
    )


def foes_behind(turn: Turn, writing: Writing) -> list[Creature]:
    """The NPC, or the monsters of a kind, under whose name a GM's proxy posts."""
    name = writing.author.name
    if writing.author.id or is_blank(name) or spell(name).whole in creatures.RESERVED:
        return []
    name = _foe_in(turn, name) or name
    if pack := monster_kinds.named(turn, name, or_character=False):
        return monster_kinds.standing(pack)
    known = [each for each in creatures.named(turn, name) if not each.character]
    if not known and turn.npc_names().partial(untagged := proxy_names.pieces(name)[0]):
        # Part of an NPC's name may mean that NPC, whose own dice would pay, so this asks.
        return [labels.find_or_label(turn, untagged, creatures.FOES)]
    return known[:1] or [monster_kinds.as_saved(turn, name) or turn.label_called(name)]


def called(turn: Turn, name: str, theirs: list[Creature]) -> list[Creature]:
    """Whom a post names before a colon: `theirs` or a companion, or in a GM's post anyone."""
    # "Will: +3" is a save, even at a table with a William.
    is_label = len(name) < 3 or kind_in_words(name, has_d20=True) or is_sort_of_damage(name)
    if theirs:
        index = NameIndex(theirs)
        meant = index.exact(name) or ([] if is_label else index.partial(name))
        companions = [x for owner in theirs for x in turn.companions_of(owner.key)]
        if not (meant or is_label) and (own := names.named(name, companions)):
            return own
        if not (meant or is_label) and (others := NameIndex(turn.party()).exact(name)):
            raise Refusal(
                "Only a post by {name}'s player or a GM can roll for them.", name=others[0].name
            )
        return meant and [choosing.one_of(turn, name, meant, creatures.offer)]
    is_whole = creatures.named(turn, name) or turn.monster_called(name)
    if is_label and not is_whole:
        return []
    if pack := monster_kinds.named(turn, name):
        return monster_kinds.standing(pack)
    if is_whole:
        return [actors.anyone(turn, name)]
    is_part = creatures.could_be_named(turn, monster_kinds.with_space(turn, name))
    return [creatures.find(turn, name, creatures.ANYONE)] if is_part else []


def _foe_in(turn: Turn, name: str) -> str:
    """The name of a foe whom the caller knows of, in one that may have a tag."""
    for each in (name, proxy_names.pieces(name)[0]):
        is_monster = turn.by_gm and turn.monster_called(each)
        if is_monster or any(not actor.character for actor in creatures.named(turn, each)):
            return each
    # Grukk the Terrible is Grukk, but a Goblin King is not the goblins.
    npcs = NameIndex(each for each in actors.known_actors(turn) if not each.character)
    return max((each.name for each in _held_in(name, npcs)), key=len, default="")


def _held_in(name: str, index: NameIndex[Creature]) -> list[Creature]:
    """Ana's wolf is not Ana, and nor is "Bo | Team Ana"."""
    untagged = proxy_names.pieces(name)[0]
    if _is_possessive(untagged):
        return []
    held = index.within(untagged)
    return [each for each in index.within(name) if each in held or is_first_name(each.name, name)]


def _is_possessive(name: str) -> bool:
    return "'s " in spell(name).whole


def _behind_proxy(turn: Turn, name: str, verb: str, known: list[Creature]) -> list[Creature]:
    """A proxy may add a tag or a title to the name, or use only part of it."""
    index = NameIndex(known)
    exact, foe = index.exact(name), _foe_in(turn, name)
    held = _held_in(name, index)
    # "Ana Bell 🌙" holds Ana's name too, so the longest that it holds decides.
    longest = max(map(len, (foe, *(each.name for each in held))))
    meant = exact or [each for each in held if len(each.name) == longest]
    meant = meant if meant or foe else index.partial(proxy_names.pieces(name)[0])
    if turn.by_gm and foe and not meant:
        return []
    likely = meant if meant or foe else _may_be(name, index)
    own = [each for each in likely if actors.controls(turn, each)]
    if own and (exact or (own == meant and not turn.by_gm)):
        return own
    if not (own or turn.by_gm):
        raise Refusal(
            "That post is by “{name}”, and you have no character of that name seated here. Only "
            "its author or a GM can {verb}.",
            name=name,
            verb=verb,
        )
    by_key = {each.key: each for each in (*own, *(known if turn.by_gm else ()))}
    offered = [Answer(each.name, each.key) for each in by_key.values()]
    if turn.by_gm:
        offered.insert(len(own), Answer("An NPC of mine", keys.GM))
    chosen = by_key.get(turn.ask("writer", say("Who is “{name}”?", name=name), offered))
    return [chosen] if chosen else []


def _may_be(name: str, index: NameIndex[Creature]) -> list[Creature]:
    """For a tag that comes first or has nothing to set it off, and for a name run together."""
    found: list[Creature] = []
    for piece in proxy_names.pieces(name):
        words = spell(piece).words.split()
        if words and not _is_possessive(piece):
            found += index.within(piece)
            found += (
                each
                for each in index.things
                if spell(each.name).words.split()[0] in words
                or spell(each.name).words.replace(" ", "") == "".join(words)
            )
    return list(dict.fromkeys(found))
