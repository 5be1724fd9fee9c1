"""Where one combatant stands in a battle's order (B2, B5, B6)."""

from bot.game.game import Game
from bot.model import keys
from bot.model.records import Battle, BlockTurn, Combatant, Party, Place
from bot.model.spelling import spell_name
from bot.rules import turns
from bot.rules.turns import Rank


def turn_leader(game: Game, combatant: Combatant) -> Combatant:
    """B5: a companion acts in its owner's turn."""
    key = turns.acts_with(combatant.who.key)
    if key == combatant.who.key:
        return combatant
    return game.state.find(Combatant, keys.combatant(combatant.battle, key)) or combatant


def unended(battle: Battle, combatant: Combatant) -> BlockTurn | None:
    """Their turn in the present block, until they have ended it."""
    for each in battle.block if battle.turn else ():
        if keys.pc(each.seat) == combatant.who.key and combatant.due_round <= each.round:
            return each
    return None


def rank_of(game: Game, standing: Combatant | Place) -> Rank:
    return game.of_cast(_rank, standing.who, standing.initiative, standing.modifier)


def _rank(game: Game, who: Party, initiative: int | None, modifier: int) -> Rank:
    is_player = keys.on_players_side(who.key)
    return turns.rank(initiative, modifier, is_player=is_player, tie=kin(game, who))


def kin(game: Game, party: Party) -> tuple[int, str]:
    """The same for labels of one kind, and different for everyone else."""
    if keys.kind(party.key) in ("pc", "npc"):
        return keys.number(party.key), ""
    if keys.is_companion(party.key):
        return 0, party.key
    return 0, spell_name(game.kind_of(party)).whole
