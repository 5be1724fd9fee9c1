"""Turning what was typed into who acts, and deciding who may act for whom."""

import re
from collections.abc import Sequence
from typing import TypeVar

from bot.play.turn import Turn
from bot.rules import keys, names
from bot.rules.errors import Refusal
from bot.rules.game import Actor
from bot.rules.records import Character, Combatant, Party

Playable = TypeVar("Playable", Actor, Character)

RESERVED = ("everyone", keys.GM, names.fold(keys.THE_GM.name))
_NEAR_MISS = 0.8


def matching(text: str, candidates: Sequence[Playable]) -> list[Playable]:
    """Those of the player that it mentions, or else those with this name."""
    # In that order, so that nobody catches another's awards by taking a mention as a name.
    player = names.mentioned(text)
    theirs = [each for each in candidates if player and each.player == player]
    return theirs or names.named(text, candidates)


def any_character(turn: Turn, text: str) -> Character:
    """A character of the server. Where names clash, this table's wins, then the caller's."""
    characters = turn.characters()
    matches = matching(text, characters)
    if not matches:
        raise names.not_found(text, characters, "character")
    if not turn.by_gm:
        matches = [each for each in matches if each.player == turn.member_id] or matches
    for preferred in (
        lambda each: (seat := turn.seat_of(each)) and seat.present,
        turn.seat_of,
        lambda each: each.player == turn.member_id,
    ):
        matches = [each for each in matches if preferred(each)] or matches
    if len(matches) > 1:
        raise Refusal(
            f"“{text}” could mean {len(matches)} characters. Give the exact name, or mention "
            "the player, or have the player choose with /session join."
        )
    return matches[0]


def known_actors(turn: Turn) -> list[Actor]:
    """Seated characters and saved NPCs, as far as the caller knows of them."""
    npcs = [turn.npc(npc) for npc in turn.npcs() if turn.by_gm or not npc.hidden]
    return [*turn.party(), *npcs]


def fighting(turn: Turn) -> list[Actor]:
    """Everyone whom a battle's card lists."""
    fighters = (turn.actor(each.who) for each in turn.state.all(Combatant))
    return [actor for actor in fighters if actor and not actor.hidden]


def seated(turn: Turn, text: str, among: Sequence[Actor] | None = None) -> Actor:
    candidates = turn.party() if among is None else among
    matches = matching(text, candidates)
    if len(matches) > 1 and names.mentioned(text):
        raise Refusal(f"That player has {' and '.join(m.name for m in matches)}. Name one.")
    if matches:
        return matches[0]
    if away := matching(text, turn.characters()):
        raise Refusal(f"{away[0].name} is not seated here. Their player can use /session join.")
    if names.mentioned(text):
        raise Refusal("That member has no character seated here. They can use /session join.")
    raise names.not_found(text, candidates, "character at this table")


def own_actors(turn: Turn) -> list[Actor]:
    return [turn.pc(seat) for seat in turn.seats_of(turn.member_id) if seat.present]


def acting_character(turn: Turn, character: str | None) -> Actor:
    """The caller's seated character, or the one named if they may act for it (T5)."""
    if character:
        actor = seated(turn, character)
        require_control(turn, actor)
        return actor
    if turn.by_gm:
        raise Refusal("A GM has no character here. Say who acts with the character option.")
    if own := own_actors(turn):
        return own[0]
    raise Refusal("You have no character seated here. Press Join, or use /session join.")


def acting(turn: Turn, character: str | None = None, npc: str | None = None) -> Actor:
    """As `acting_character`, but a GM may be an NPC, and is the GM by default."""
    if character and npc:
        raise Refusal("Give either character or npc, not both.")
    if npc:
        turn.require_gm("act for an NPC")
        return npc_or_label(turn, npc)
    return turn.gm() if turn.by_gm and not character else acting_character(turn, character)


def npc_or_label(turn: Turn, text: str) -> Actor:
    """A saved NPC, or any other label. A slip must not hand an important NPC the GM's dice."""
    label = names.tidy_name(text)
    saved = turn.npcs()
    if matches := names.named(label, saved):
        return turn.npc(matches[0])
    if matching(label, turn.party()):
        raise Refusal(f"{label} is a player's character, not an NPC. Use the character option.")
    if names.fold(label) in RESERVED:
        raise Refusal(f"“{label}” is not one NPC. Give a name, such as Goblin 2.")
    if not _is_label_in_play(turn, label):
        _refuse_near_miss(label, saved)
    return turn.gm(Party(keys.mob(label), label))


def anyone(turn: Turn, text: str) -> Actor:
    """A character or a saved NPC; for a GM, also a label that is not a slip for either."""
    known = known_actors(turn)
    if not turn.by_gm or matching(text, known):
        return seated(turn, text, known)
    if not _is_label_in_play(turn, text):
        if names.mentioned(text) or matching(text, turn.characters()):
            return seated(turn, text, known)
        _refuse_near_miss(text, known, cutoff=0.65)
    return npc_or_label(turn, text)


def controls(turn: Turn, actor: Actor) -> bool:
    return turn.by_gm or actor.player == turn.member_id


def require_control(turn: Turn, actor: Actor) -> None:
    if not controls(turn, actor):
        raise Refusal(f"{actor.name} is not your character. Only their player or a GM can do that.")


def _is_label_in_play(turn: Turn, label: str) -> bool:
    """One that is fighting or has an open roll is no slip, whatever it resembles."""
    parties = [each.who for each in turn.state.all(Combatant)]
    parties += [roll.owner for roll in turn.open_rolls()]
    return keys.mob(label) in {party.key for party in parties}


def _refuse_near_miss(
    label: str, known: Sequence[names.HasName], cutoff: float = _NEAR_MISS
) -> None:
    # "Goblin 2" is another goblin, not a slip for "Goblin 1".
    if re.search(r" #?[0-9]+$", label):
        return
    slips = [each.name for each in known if names.one_slip_apart(label, each.name)]
    if near := names.closest(label, known, cutoff) or slips[:3]:
        raise Refusal(
            f"Nobody here is called “{label}”. Closest: {', '.join(near)}. "
            f"For a different NPC, add a number, as in “{label} 1”."
        )
