"""Who acts, and who may act for whom."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from bot.model import names
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import Character, Combatant
from bot.play.engine.turn import Turn
from bot.play.finding import choosing, creatures, labels
from bot.play.finding.combatants import combatant_here
from bot.rules import tables

Playable = TypeVar("Playable", Creature, Character)


def matching(text: str, candidates: Sequence[Playable]) -> list[Playable]:
    """Those of the player that it mentions, or else those with this name."""
    # In that order, so that nobody catches another's awards by taking a mention as a name.
    player = names.mentioned(text)
    theirs = [each for each in candidates if player and each.player == player]
    return theirs or names.named(text, candidates)


def any_character(turn: Turn, text: str) -> Character:
    return choosing.character(turn, text)


def known_actors(turn: Turn) -> list[Creature]:
    """Seated characters and saved NPCs, as far as the caller knows of them."""
    npcs = [turn.npc(npc) for npc in turn.npcs() if turn.by_gm or not npc.hidden]
    return [*turn.party(), *npcs]


def fighting(turn: Turn) -> list[Creature]:
    """Everyone whom a battle's card lists."""
    fighters = (turn.creature(each.who) for each in turn.state.all(Combatant))
    return [actor for actor in fighters if actor and not actor.hidden]


def seated(turn: Turn, text: str) -> Creature:
    return creatures.find(turn, text, ["pc"])


def with_pool(turn: Turn, text: str) -> Creature:
    """A seated character or a saved NPC."""
    return creatures.find(turn, text, creatures.WITH_POOLS)


def own_actors(turn: Turn) -> list[Creature]:
    return played_by(turn, turn.member_id)


def played_by(turn: Turn, member_id: str) -> list[Creature]:
    return [turn.pc(seat) for seat in turn.seats_of(member_id) if seat.present]


def acting_character(turn: Turn, character: str | None) -> Creature:
    """The caller's seated character, or the one named if they may act for it (T5)."""
    if character:
        actor = creatures.find(turn, character, ["pc"], prefer=partial(controls, turn))
        require_control(turn, actor)
        return actor
    if turn.by_gm:
        raise Refusal("A GM has no character here. Say who acts with the character option.")
    if own := own_actors(turn):
        return own[0]
    raise Refusal("You have no character seated here. Press Join, or use /session join.")


def acting(turn: Turn, character: str | None = None, npc: str | None = None) -> Creature:
    """As `acting_character`, but a GM may be an NPC, and is the GM by default."""
    if character and npc:
        raise Refusal("Give either character or npc, not both.")
    if npc:
        turn.require_gm("act for an NPC")
        return npc_or_label(turn, npc)
    return turn.gm() if turn.by_gm and not character else acting_character(turn, character)


def npc_or_label(turn: Turn, text: str) -> Creature:
    return labels.find_or_label(turn, text, creatures.FOES)


def anyone(turn: Turn, text: str, *, likely_new: bool = False) -> Creature:
    """A character or a saved NPC; for a GM, also a label."""
    if not turn.by_gm:
        return with_pool(turn, text)
    actor = labels.find_or_label(turn, text, creatures.ANYONE, likely_new=likely_new)
    if not likely_new and actor.has_hit_points:
        # Whose hit points these are may take a question, which cannot wait for the dice.
        combatant_here(turn, actor)
    return actor


def controls(turn: Turn, actor: Creature) -> bool:
    return tables.may_act_for(actor.player, turn.member_id, turn.gms)


def require_control(turn: Turn, actor: Creature) -> None:
    if not controls(turn, actor):
        raise Refusal(
            "{name} is not your character. Only their player or a GM can do that.", name=actor.name
        )
