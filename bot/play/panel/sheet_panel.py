"""What the controls on a panel do, for the creature whose sheet it is."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.model import keys
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import Battle, Character
from bot.play.combat import turns
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.fate import boosts
from bot.play.panel import panel_actions, whose_panel
from bot.play.panel.panel_actions import PanelAction, token_of
from bot.play.rolls import joining, rolling
from bot.play.rolls.open_rolls import RollEvent
from bot.play.rolls.rollers import Rollers, free_to_act
from bot.play.rolls.typed import meaning
from bot.play.story import story_rolls
from bot.rules import hits

# What a roll is made with: in 5e the first two, and in 3.5 the others.
Manner = Literal["", "adv", "dis", "flank", "ff"]
_WORDS: dict[Manner, str] = {"": "", "adv": "adv", "dis": "dis", "flank": "+2", "ff": "ff"}


class Picked(NamedTuple):
    """`action` is a token, or on a menu the name of one of the sheet's own."""

    is_foe: bool
    id: int
    action: str
    manner: Manner = ""
    times: int = 1


class Aiming(NamedTuple):
    """An action that has yet to be told whom it is on."""

    picked: Picked
    action: PanelAction
    targets: Sequence[Creature]
    likely: int
    # With no target, it is more damage for this roller's open hit.
    would_join: bool


@action
async def roll(
    turn: Turn, picked: Picked, on: Sequence[str] | None = None, asked_in: int = 0
) -> rolling.Rolled | Aiming:
    """`on` are the tokens of its targets. Without it, an action that could have any asks.

    The answer is stored as the interaction that `asked_in`, so that a double tap counts once.
    """
    if asked_in:
        turn.caller = turn.caller._replace(interaction_id=asked_in)
    await turn.load_owed_saves()
    chosen, who = _chosen(turn, picked)
    roller = who.creatures[0]
    aims = chosen.is_aimed and who.in_play
    known, likely = panel_actions.targets(turn, chosen, roller) if aims else ([], 0)
    if on is None and _is_worth_asking(chosen, known, likely):
        return Aiming(picked, chosen, known, likely, await _would_join(turn, chosen, roller))
    by_token = {token_of(each.key): each for each in known}
    if any(each not in by_token for each in on or ()):
        raise Refusal("Someone whom you chose has left or fallen. Press Back, and choose again.")
    options = meaning.Options(on=tuple(by_token[each] for each in on or ()))
    extras = _extras(chosen, picked)
    count = f"{picked.times}x " * (picked.times > 1)
    meant = meaning.of_chosen(turn, who.creatures, chosen.named, extras, picked.times, options.on)
    typed = f"{count}{chosen.named.name} {extras}".strip()
    return await rolling.roll_for(turn, who, meant, typed, options)


@action
async def spend(turn: Turn, is_foe: bool, id: int) -> RollEvent:
    await turn.load_owed_saves()
    who = whose_panel.rollers_for(turn, whose_panel.holder_of(turn, is_foe, id))
    return await boosts.spend_one(turn, boosts.Payer.among(turn, who.creatures))


@action
async def story_roll(turn: Turn, id: int, dice: int) -> RollEvent:
    """With no dice it asks how many, and for a statement."""
    story_rolls.require_story(turn)
    turn.require_session()
    await turn.load_owed_saves()
    (actor,) = whose_panel.rollers_for(turn, whose_panel.holder_of(turn, False, id)).creatures
    dice, statement = (dice, None) if dice else story_rolls.ask_what_to_spend(turn, actor)
    return story_rolls.spend(turn, actor, dice, None, statement)


@action
async def end_turn(turn: Turn, is_foe: bool, id: int, battle_id: int, after: int) -> Battle:
    turn.require_home()
    await turn.load_owed_saves()
    character = None if is_foe else turn.server.find(Character, id)
    seat = turn.seat_of(character) if character else None
    return await turns.next_turn(battle_id, after, keys.pc(seat.id) if seat else None).run(turn)


def _chosen(turn: Turn, picked: Picked) -> tuple[PanelAction, Rollers]:
    holder = whose_panel.holder_of(turn, picked.is_foe, picked.id)
    offered = panel_actions.offered(turn, whose_panel.shown(turn, holder))
    chosen = next((x for x in offered if picked.action in (x.token, x.title)), None)
    if chosen is None:
        raise Refusal(
            "That is no longer on {name}'s sheet. /sheet show has it as it is.", name=holder.name
        )
    who = whose_panel.rollers_for(turn, holder)
    if chosen.companions:
        who = Rollers(free_to_act(turn, list(chosen.companions)), as_a_kind=True)
    return chosen, who


def _is_worth_asking(chosen: PanelAction, known: Sequence[Creature], likely: int) -> bool:
    """A table that keeps nobody's numbers has no use for a target."""
    if chosen.named.save or chosen.named.has_effect:
        return bool(known)
    has_numbers = any(each.sheet.ac is not None or each.has_hit_points for each in known)
    return has_numbers or bool(likely and chosen.is_attack)


async def _would_join(turn: Turn, chosen: PanelAction, roller: Creature) -> bool:
    if chosen.named.kind != "damage" or chosen.named.save:
        return False
    latest = await joining.open_attacks(turn, roller.party, 1, secret=False, at=turn.caller.at)
    return latest is not None and any(map(hits.deals_damage, latest.made))


def _extras(chosen: PanelAction, picked: Picked) -> str:
    """A d20 of no kind may be an attack, so a +2 that was pressed is not dropped from it."""
    takes = ("adv", "dis") if chosen.sort else ("adv", "dis", "flank")
    is_taken = chosen.is_attack or (chosen.has_d20 and picked.manner in takes)
    return _WORDS[picked.manner] if is_taken else ""
