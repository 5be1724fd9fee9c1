"""Opening a battle, which a check that hurts monsters can do too (F13)."""

from bot.model import keys, limits
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import say
from bot.model.records import Battle, Combatant, Npc
from bot.play.engine.turn import Turn
from bot.play.finding.combatants import combatant_here, enlist_all
from bot.rules import combat
from bot.words.entries import list_names


def check_room(turn: Turn) -> None:
    if turn.battle_in(turn.caller.channel):
        raise Refusal("A battle is running here. End it first, or start this one in a thread.")
    if len(turn.battles()) >= limits.BATTLES_PER_TABLE:
        raise Refusal(
            "A table can run {most} battles. End one first.", most=limits.BATTLES_PER_TABLE
        )


def open_battle(turn: Turn, named: list[Creature], everyone: bool) -> tuple[Battle, list[Creature]]:
    """Returns it with all who are in it."""
    everyone = everyone or combat.takes_in_the_party(named)
    fighters = with_the_rest(turn, named) if everyone else named
    battle = turn.put(Battle(turn.next_serial(), turn.caller.channel, everyone=everyone))
    enlist_all(turn, battle, fighters)
    for actor in fighters:
        if actor.hidden and (npc := turn.state.find(Npc, keys.number(actor.key))):
            turn.relies_on(npc)
    return battle, fighters


def to_hurt(turn: Turn, asked: list[Creature]) -> Battle | None:
    """Offers one for a check with damage. Where a battle runs, rolling puts a monster in that."""
    mortal = [each for each in asked if each.uses_gms_dice and each.has_hit_points]
    loose = [each for each in mortal if not combatant_here(turn, each)]
    if not loose or turn.battle_in(turn.caller.channel):
        return None
    who = list_names([each.name for each in loose])
    why = say(
        "A monster's hit points are kept only in a battle, and none has {who} in it.", who=who
    )
    if len(loose) < len(mortal):
        raise Refusal("{why} Call the check in the channel of the others' battle.", why=why)
    offered = [Answer("Start the battle", "start"), Answer("Keep no hit points", "none")]
    if turn.ask("start_battle", say("{why} Start one here?", why=why), offered) == "none":
        return None
    check_room(turn)
    return open_battle(turn, loose, everyone=True)[0]


def with_the_rest(turn: Turn, named: list[Creature]) -> list[Creature]:
    """Everyone seated who is in no battle, and then those named."""
    busy = {each.who.key for each in turn.state.all(Combatant)} | {each.key for each in named}
    free = combat.free_to_fight(turn.party(), busy)
    if turn.party() and not free and not named:
        raise Refusal("Everyone seated is in a battle already. Use /battle remove there first.")
    return [*free, *named]
