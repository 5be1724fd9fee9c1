"""What the controls on a sheet's panel do, for the creature whose sheet it is."""

from bot.game import order
from bot.model.actor import Actor
from bot.model.errors import Answer, Refusal
from bot.model.messages import say
from bot.model.records import Character, Monster, Npc
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.fate import boosts
from bot.play.finding import actors, choosing, monster_kinds
from bot.play.rolls import named_rolls, rolling
from bot.play.rolls.open_rolls import RollEvent
from bot.play.roster import sheets
from bot.play.story import story_rolls
from bot.play.table import character_access
from bot.rules import gm

_NOBODY = Answer("No target", "-")


@action
async def roll(turn: Turn, is_npc: bool, id: int, name: str) -> RollEvent | rolling.PlainRoll:
    holder = holder_of(turn, is_npc, id)
    saved = named_rolls.called(named_rolls.on_sheet(holder.sheet), name) if holder.sheet else None
    if saved is None:
        raise Refusal(
            "That is no longer on {name}'s sheet. /sheet show has it as it is.", name=holder.name
        )
    is_monster = isinstance(holder, Monster)
    actor = monster_kinds.label(turn, holder.name) if is_monster else sheets.at_table(turn, holder)
    on = _foe(turn, actor) if actor and saved.kind == "attack" else None
    character, npc = _options(turn, holder)
    return await rolling.roll(saved.name, character=character, npc=npc, on=on).run(turn)


@action
async def spend(turn: Turn, is_npc: bool, id: int) -> RollEvent:
    character, npc = _options(turn, holder_of(turn, is_npc, id))
    return await boosts.spend(character=character, npc=npc, from_board=True).run(turn)


@action
async def story_roll(turn: Turn, id: int, dice: int) -> RollEvent:
    """With no dice it asks how many, and for a statement."""
    story_rolls.require_story(turn)
    turn.require_session()
    actor = actors.acting_character(turn, _options(turn, holder_of(turn, False, id))[0])
    dice, statement = (dice, None) if dice else story_rolls.ask_what_to_spend(turn, actor)
    return story_rolls.spend(turn, actor, dice, None, statement)


def holder_of(turn: Turn, is_npc: bool, id: int) -> sheets.Holder:
    if is_npc:
        turn.require_gm("act for an NPC")
        if (npc := turn.state.find(Npc, id)) and not npc.removed:
            return npc
        if monster := turn.state.find(Monster, id):
            return monster
    else:
        found = turn.server.find(Character, id)
        if found and not found.deleted and character_access.may_open(turn, found):
            return found
    raise Refusal("That sheet is gone, or no longer yours. Open another with /sheet show.")


def _options(turn: Turn, holder: sheets.Holder) -> tuple[str | None, str | None]:
    """`character` and `npc`, as a command would give them."""
    if isinstance(holder, Npc | Monster):
        return None, holder.name
    if turn.session is None:
        return choosing.character_label(holder, numbered=True).value, None
    if sheets.at_table(turn, holder) is None:
        raise Refusal(
            "{name} is not seated here. Their player can use /session join.", name=holder.name
        )
    return holder.name, None


def _foe(turn: Turn, actor: Actor) -> str | None:
    """A menu has no `on` option, so in a battle it asks."""
    battle = turn.battle_in(turn.caller.channel)
    fighters = order.fighters(turn, battle) if battle else []
    foes = [f.actor for f in fighters if not f.is_down and gm.are_opposed(actor.key, f.actor.key)]
    if not foes:
        return None
    by_key = {each.key: each.name for each in foes[: choosing.MOST_OFFERED]}
    offered = [*(Answer(name, key) for key, name in by_key.items()), _NOBODY]
    return by_key.get(turn.ask("on", say("Against whom?"), offered))
