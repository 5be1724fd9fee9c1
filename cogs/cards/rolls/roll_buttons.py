"""The buttons on a card of rolls: only those that can be used now.

On a card of one number they name the roll. On any other they name the card, and a press finds the
line that is meant.
"""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.game import concentration
from bot.game.counters import waiting_fumbles
from bot.game.game import Game
from bot.game.secrecy import is_hiding, is_seen
from bot.model import keys
from bot.model.records import Party, Roll, Step
from bot.play.combat import screech
from bot.play.rolls import joining
from bot.play.rolls.named_rolls import extra_damage
from bot.rules import hits, impacts, rolls, saved_attacks
from cogs.cards.rolls.shown_action import is_one_number
from cogs.messaging.reply import DANGER, PRIMARY, SECONDARY, SUCCESS, Button, control_id

# Whether it is offered, its label, its action and its style.
Offer = tuple[object, str, str, ButtonStyle]
_BUTTONS_IN_A_ROW = 5


def answer_buttons(game: Game, roll: Roll, fumble: Step | None = None) -> list[Button]:
    """By default for the latest fumble. Once it is answered, the one before it takes its place."""
    waiting = waiting_fumbles(game, roll)
    if not waiting:
        return []
    return _answers(game, "counter", "pass", roll.id, (fumble or waiting[-1]).entry)


def card_answer_buttons(game: Game, card: int, lines: Sequence[Roll]) -> list[Button]:
    """Where several fumbles wait, a press finds the presser's own, or asks."""
    waiting = [roll for roll in lines if roll.steps for _ in waiting_fumbles(game, roll)]
    if len(waiting) > 1 and not is_one_number(waiting[0]):
        return _answers(game, "counter_line", "pass_line", card)
    return answer_buttons(game, waiting[0]) if waiting else []


def dice_rows(
    game: Game, card: int, stored: Sequence[Roll], shown: Sequence[Roll]
) -> list[list[Button]]:
    """In one row where they fit, since a phone begins a new line for each."""
    buttons = _spend_buttons(game, card, shown) + _damage_buttons(game, card, stored)
    return [buttons[:_BUTTONS_IN_A_ROW], buttons[_BUTTONS_IN_A_ROW:]]


def _spend_buttons(game: Game, card: int, lines: Sequence[Roll]) -> list[Button]:
    """`lines` are as the card's readers see them, so a hidden NPC's pool decides nothing."""
    usable = [roll for roll in lines if roll.live and roll.counts]
    if not (usable and game.rules.fate):
        return []
    spent = [party for party in {roll.owner for roll in usable} if _is_spent(game, party)]
    payable = [roll for roll in usable if roll.owner not in spent] if spent else usable
    if is_one_number(usable[0]):
        boost, fumble, help = "boost", "fumble", "help"
        on_damage, is_urgent = 0, rolls.outcome(usable[0]) != "success"
    else:
        boost, fumble, help = "boost_line", "fumble_line", "help_line"
        on_damage = sum(roll.damage for roll in payable)
        is_urgent = any(map(rolls.is_failing, payable))
    offers = (
        (len(payable) > on_damage, "Add fate die", boost, PRIMARY if is_urgent else SECONDARY),
        (on_damage, "Fate die on damage", "boost_damage", SECONDARY),
        (any(_takes_fumble(game, roll) for roll in usable), "Fumble", fumble, SECONDARY),
        (any(map(_can_be_helped, spent)), "Help", help, SECONDARY),
    )
    return offered(game, card, offers)


def _damage_buttons(game: Game, card: int, stored: Sequence[Roll]) -> list[Button]:
    """A blow can be adjusted after it has closed, since its target may be slow to remember."""
    if not any(roll.hurts or roll.attack for roll in stored):
        return []
    blows = impacts.in_action(stored, game.checks_by_id)
    # The button would show that a blast had caught a hidden NPC.
    seen = (stored[0].secret or not is_hiding(game, body) for x in blows for body in x.bodies)
    is_a_blow, session = any(seen), game.session
    # After /session refresh a save to concentrate is still owed, and an open check's card goes on.
    goes_on = stored[0].closed != "session" or bool(session and session.id == stored[0].session)
    moves_hit_points = is_a_blow and goes_on
    owed = concentration.owed_for(game, stored) if is_a_blow else ()
    is_jolted = any(
        stored[0].secret
        or (any(is_seen(game, x) for x in jolt.effects) and not is_hiding(game, jolt.who.key))
        for jolt in owed
    )
    offers = (
        (is_jolted, "Concentration", "concentrate", PRIMARY),
        (_takes_more_damage(game, stored), "Add damage", "add_damage", SECONDARY),
        (moves_hit_points, "Adjust", "adjust", SECONDARY),
    )
    return offered(game, card, offers)


def other_buttons(game: Game, stored: Sequence[Roll]) -> list[Button]:
    first = stored[0]
    awaits_gm = saved_attacks.awaits_gm(first) and first.closed != "session"
    has_story = any(each.story for each in stored) and game.rules.story
    may_reassign = first.source and first.live and not any(each.steps for each in stored)
    offers = (
        (awaits_gm, "Resolve", "resolve", SUCCESS),
        (has_story, "Narrate", "check_narrate", SECONDARY),
        (may_reassign, "Whose roll?", "whose", SECONDARY),
        (first.secret, "Reveal", "reveal", DANGER),
    )
    return offered(game, first.id, offers)


def screech_buttons(game: Game, stored: Sequence[Roll]) -> list[Button]:
    due = screech.uncalled(game, stored)
    return [
        Button(call.title, control_id("screech", game.state.id, stored[0].id, call.kind), PRIMARY)
        for call in dict.fromkeys(each.call for each in due)
    ]


def offered(game: Game, card: int, offers: Sequence[Offer]) -> list[Button]:
    return [
        Button(label, control_id(action, game.state.id, card), style)
        for is_offered, label, action, style in offers
        if is_offered
    ]


def whose_fumble(game: Game, lines: Sequence[Roll]) -> str:
    """Everyone sees the same buttons, so players take it for one of theirs."""
    sides = {
        keys.on_players_side(roll.owner.key)
        for roll in lines
        if roll.live and roll.counts and _takes_fumble(game, roll)
    }
    return "Fumble is for the GM" if sides == {True} and game.rules.fate else ""


def _answers(game: Game, counter: str, let_stand: str, *args: int) -> list[Button]:
    if not game.rules.fate:
        return []
    return [
        Button("Counter", control_id(counter, game.state.id, *args), SUCCESS),
        Button("Pass", control_id(let_stand, game.state.id, *args)),
    ]


def _takes_more_damage(game: Game, stored: Sequence[Roll]) -> bool:
    attacks = joining.attacks_in(stored, 1)
    owners = {each.owner for each in attacks.made if hits.deals_damage(each)} if attacks else ()
    rollers = (game.in_public.creature(each) for each in owners)
    return any(extra_damage(each.sheet) for each in rollers if each)


def _is_spent(game: Game, owner: Party) -> bool:
    actor = game.creature(owner)
    return actor is not None and not game.dice(actor.pool)


def _takes_fumble(game: Game, roll: Roll) -> bool:
    """The other side's pools are left out of it, or each change to them would edit every card."""
    if not roll.steps or game.rules.fumble_limit != "one":
        return True
    return all(keys.pool_of(step.who.key) != keys.GM for step in rolls.fumbles(roll))


def _can_be_helped(owner: Party) -> bool:
    return keys.kind(owner.key) in ("pc", "npc")
