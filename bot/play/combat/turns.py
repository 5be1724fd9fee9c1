"""Initiative, and taking turns (B2)."""

from collections.abc import Sequence

from bot.game import blocks, order, places
from bot.model import keys, limits
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry
from bot.model.messages import say
from bot.model.records import Battle, NamedRoll, Roll
from bot.play.combat import battles, recruits, rounds
from bot.play.engine import placing
from bot.play.engine.referee import action, query
from bot.play.engine.turn import Turn
from bot.play.finding import actors
from bot.play.finding.combatants import leave_shared_roll
from bot.play.rolls import line_rolling, modifying, named_rolls
from bot.play.rolls.check_lines import require_dice
from bot.play.rolls.open_rolls import check_number, open_rolls, told
from bot.play.rolls.planning import PlannedLine
from bot.play.table import turn_changes
from bot.readers.typed_rolls import with_extras
from bot.rules import turns
from bot.rules.notation import parse
from bot.words.creatures import turn_of

_NAME = "Initiative"


@action
async def roll_initiative(turn: Turn, battle_id: int | None = None) -> list[Roll]:
    """For everyone who has none yet, so a second press rolls only for latecomers.

    One who has rolled their own already keeps it. Returns the first roll on each new card.
    """
    battle = battles.gms_battle(turn, battle_id, "roll initiative")
    if battle.channel != turn.caller.channel:
        raise Refusal("Roll initiative in the battle's own channel, where everyone can see it.")
    kept = placing.place(turn, battle, [r for r in turn.open_rolls() if _is_spare(turn, r)])
    unrolled = [
        alike
        for slot in order.slots(turn, battle, with_hidden=True)
        if slot.rank.has_not_rolled and slot.standing
        for alike in _sharing(turn, battle, slot)
    ][: limits.INITIATIVE_ROLLS]
    if not (unrolled or kept):
        raise Refusal("Everyone here has their initiative already. /battle move changes it.")
    rollers = (slot.standing[0].actor for slot in unrolled)
    require_dice(turn, [each for each in rollers if not _saved_initiative(turn, each)], _NAME)
    turn.relies_on(battle)
    seen = [slot for slot in unrolled if not slot.fighters[0].actor.hidden]
    unseen = [slot for slot in unrolled if slot.fighters[0].actor.hidden]
    most = limits.ACTION_LINES
    made = [
        _roll_for(turn, side[at : at + most])
        for side in (seen, unseen)
        for at in range(0, len(side), most)
    ]
    # The entry is public for good, so it tells of hidden NPCs only if it tells of nobody else.
    rolled = [*kept, *(roll for card in made for roll in card)]
    lines = [roll for roll in rolled if not roll.secret] or rolled
    turn.record("initiative", *(roll.owner for roll in lines), facts=told(lines))
    return [card[0] for card in made]


@action
async def next_turn(
    turn: Turn, battle_id: int | None = None, after: int | None = None, only: str | None = None
) -> Battle:
    """`after` is the entry that began the turn on a button, so that a double click counts once.

    With `only`, it ends the turn of the creature that has this key, and nobody else's in a block.
    """
    turn.require_battles()
    battle = battles.running_battle(turn, battle_id)
    slots = order.slots(turn, battle)
    if not order.has_order(battle, slots):
        raise Refusal(
            "This battle has no order of turns yet. A GM rolls one with /battle initiative, or "
            "goes by rounds with /battle round."
        )
    now = order.on_turn(turn, battle, slots)
    whose = turn_of(now.whose) if now else ""
    if after not in (None, battle.turn.entry if battle.turn else 0):
        if now:
            raise Refusal("That turn is over already, and it is {whose}.", whose=whose)
        raise Refusal("That turn is over already.")
    own = [x.actor for x in now.fighters if actors.controls(turn, x.actor)] if now else []
    if not turns.may_end_turn(by_gm=turn.by_gm, is_theirs=bool(own)):
        if now:
            raise Refusal(
                "It is {whose}. Only whoever's turn it is, or a GM, can end it.", whose=whose
            )
        raise Refusal("It is nobody's turn just now, so a GM presses Next turn.")
    if only and all(each.key != only for each in own):
        raise Refusal("It is not their turn, so there is none to end.")
    if rounds.has_moved_on(turn, battle):
        raise Refusal(
            "It is round {round} already. Press Next turn to move on again.", round=battle.round
        )
    if battle.block:
        ending = {keys.principal(only)} if only else _ending(turn, battle, own)
        if rest := turn_changes.end_in_block(turn, battle, ending):
            turn.record("turn", *rest.whose, total=battle.round)
            return battle
        slots = order.slots(turn, battle)
    if (coming := blocks.next_up(turn, battle, slots)) is None:
        if any(slot.standing for slot in slots):
            raise Refusal("Everyone here loses their next turn, so a GM presses Next round.")
        raise Refusal("Nobody here can take a turn. Use /battle add, or end the battle.")
    if coming.begins_round:
        return rounds.begin_round(turn, battle, coming.first, coming.late)
    return rounds.begin_turn(turn, battle, coming.first)


def _ending(turn: Turn, battle: Battle, own: Sequence[Creature]) -> set[str]:
    """A GM moves the whole block on. A player with two characters in it says which."""
    assert battle.turn is not None
    theirs = {each.key: each.name for each in own if each.character}
    # An answer is for this block alone, and for those who had yet to end when it was asked.
    about = f"{battle.turn.entry}:"
    given = turn.caller.answers.get("ending")
    if turn.by_gm or (len(theirs) == 1 and given is None):
        return set(theirs)
    offered = [Answer(name, about + key) for key, name in theirs.items()]
    offered += [Answer("Both", about + ",".join(theirs))] * (len(theirs) > 1)
    return set(turn.ask("ending", say("End whose turn?"), offered).removeprefix(about).split(","))


@action
async def move(turn: Turn, who: str, initiative: int) -> Entry:
    battle = battles.gms_battle(turn, None, "move a combatant")
    check_number(initiative, "initiative")
    found, everyone, _ = await recruits.listed(turn, who, recruits.leaving)
    if everyone:
        raise Refusal("Name whom to move, as in Ana or Goblin.")
    moved = {each.actor.key: each for each in order.fighters(turn, battle, with_hidden=True)}
    for actor in found:
        if actor.key not in moved:
            raise Refusal(
                "{name} is not in this battle. /battle add brings them in.", name=actor.name
            )
        if actor.owner:
            raise Refusal(
                "{name} acts in {owner}'s turn. Move them instead.",
                name=actor.name,
                owner=actor.owner.name,
            )
        combatant = leave_shared_roll(turn, moved[actor.key].combatant)
        modifier = combatant.modifier
        if combatant.initiative is None:
            modifier = actor.sheet.initiative or 0
        own = places.unended(battle, combatant)
        turn.change(
            combatant,
            initiative=initiative,
            modifier=modifier,
            initiative_roll=None,
            due_round=turns.due_once_moved(combatant.due_round, (own or battle).round),
        )
    if battle.block:
        turn.change(battle, block=blocks.without_delayed(turn, battle))
    # A roll that now places nobody must not go on taking fate dice.
    unused = {each.combatant.initiative_roll for each in moved.values()}
    unused -= {each.initiative_roll for each in turn.combatants(battle)}
    for roll in turn.open_rolls():
        if roll.id in unused:
            turn.change(roll, closed="gm")
    turn.relies_on(battle)
    return turn.record("move", *(actor.party for actor in found), total=initiative)


@query
async def behind_the_screen(turn: Turn, battle_id: int) -> Battle:
    battle = battles.gms_battle(turn, battle_id, "see every creature's numbers")
    await turn.load_owed_saves()
    return battle


def _sharing(turn: Turn, battle: Battle, slot: order.Slot) -> list[order.Slot]:
    if not slot.rank.is_foe:
        return [slot]
    sharing: dict[object, list[order.Fighter]] = {}
    for each in slot.fighters:
        sharing.setdefault(order.shares_a_roll(turn, battle, each.actor.party), []).append(each)
    parts = (slot._replace(fighters=each) for each in sharing.values())
    return [each for each in parts if each.standing]


def _roll_for(turn: Turn, slots: Sequence[order.Slot]) -> list[Roll]:
    lines = [modifying.modified(turn, _line(turn, slot.standing[0].actor)) for slot in slots]
    secret = slots[0].fighters[0].actor.hidden
    made = line_rolling.roll_lines(
        turn, turn.table.last_roll + 1, keys.THE_GM, lines, secret=secret
    ).rolls
    open_rolls(turn, made)
    for slot, roll in zip(slots, made, strict=True):
        for each in (x for x in slot.fighters if not x.actor.owner or x is slot.fighters[0]):
            turn.put(placing.placed_by(each.combatant, roll))
    return made


def _is_spare(turn: Turn, roll: Roll) -> bool:
    """One that someone made for themselves, and not that an earlier press made."""
    is_own = bool(roll.typed or roll.source or roll.called)
    is_here = roll.channel == turn.caller.channel
    return is_own and is_here and roll.kind == "initiative" and roll.base is not None


def _saved_initiative(turn: Turn, actor: Creature) -> NamedRoll | None:
    own = named_rolls.in_play(turn, actor.sheet)
    return named_rolls.called([each for each in own if each.kind != "attack"], _NAME)


def _line(turn: Turn, actor: Creature) -> PlannedLine:
    """A bare d20 for anyone whose sheet does not say."""
    saved = _saved_initiative(turn, actor)
    expression = with_extras(saved)[0].expression if saved else parse("1d20")
    return PlannedLine(expression, _NAME, "initiative", owner=actor.party)
