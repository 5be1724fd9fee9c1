"""What a player may see: no secret roll but their own, and no hidden NPC."""

from msgspec.structs import replace

from bot.rules import keys
from bot.rules.game import Game
from bot.rules.ledger import Entry
from bot.rules.records import Npc, Party, Roll

# No NPC has this number, so the stand-in has no pool to give away.
UNSEEN = Party(keys.npc(999_999_999), "Someone unseen")


def is_hidden(game: Game, key: str) -> bool:
    """An NPC whose making was undone has left no record, and may have been hidden."""
    if keys.kind(key) != "npc":
        return False
    npc = game.state.find(Npc, keys.number(key))
    return npc is None or npc.hidden


def may_see(game: Game, member_id: str, roll: Roll) -> bool:
    return not roll.secret or roll.by.id == member_id or game.is_gm(member_id)


def mask(game: Game, party: Party) -> Party:
    # A label that has since become an NPC spends that NPC's dice, so it hides with it.
    actor = game.actor(party) if keys.kind(party.key) == "mob" else None
    return UNSEEN if actor and actor.hidden else _on_a_roll(game, party)


def mask_roll(game: Game, roll: Roll) -> Roll:
    """The roll without the names of hidden NPCs."""
    if not game.state.all(Npc):
        return roll
    return replace(
        roll,
        owner=mask(game, roll.owner),
        steps=tuple(replace(step, who=mask(game, step.who)) for step in roll.steps),
        strike=roll.strike and replace(roll.strike, on=mask(game, roll.strike.on)),
    )


def for_players(game: Game, entry: Entry) -> Entry | None:
    """The entry as players see it, or None if they do not. Its `secret` must be up to date."""
    if entry.secret:
        return _withheld(entry)
    if entry.roll is not None:
        # The roll's card is public, so its history is too, with the same stand-in.
        who = tuple(_on_a_roll(game, party) for party in entry.who)
    else:
        who = tuple(party for party in entry.who if not is_hidden(game, party.key))
    about = entry.detail if entry.kind == "undo" else entry.kind
    if len(who) < len(entry.who) and about != "battle_start":
        return _withheld(entry)
    movements = tuple(move for move in entry.movements if not is_hidden(game, move.pool))
    if entry.roll is not None:
        called = {party.key: party.name for party in who if keys.kind(party.key) == "npc"}
        movements = tuple(replace(m, name=called.get(m.pool, m.name)) for m in movements)
    return replace(entry, who=who, movements=movements)


def _on_a_roll(game: Game, party: Party) -> Party:
    """An NPC goes by its present name, since it may have been hidden under the one it had."""
    if keys.kind(party.key) != "npc":
        return party
    npc = game.state.find(Npc, keys.number(party.key))
    return UNSEEN if npc is None or npc.hidden else Party(party.key, npc.name)


def _withheld(entry: Entry) -> Entry | None:
    """That the GM undid something is always public, even if what it was is not."""
    if entry.kind != "undo":
        return None
    return Entry(entry.id, entry.session, entry.at, "undo", entry.by, undoes=entry.undoes)
