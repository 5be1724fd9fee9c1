"""A battle's card, and the replies to what is done in one."""

from itertools import pairwise

from bot.game import order
from bot.game.game import Game
from bot.game.hidden_words import has_hidden_npcs
from bot.game.order import Slot
from bot.game.secrecy import is_hidden
from bot.model.ledger import Entry
from bot.model.records import Battle, Roll
from bot.play.engine.turn import Turn
from bot.play.fate.armor import WhichNpc
from bot.words import amounts
from bot.words.creatures import together
from bot.words.entries import list_names
from bot.words.outcomes import clipped_name
from bot.words.vocabulary import reworded
from cogs.cards import forms
from cogs.cards.combat import order as listing
from cogs.cards.effects import concentration_buttons, just_ended
from cogs.cards.entries import note
from cogs.cards.lines import dotted
from cogs.cards.rolls.roll_replies import roll_card
from cogs.messaging import text
from cogs.messaging.reply import (
    DANGER,
    PRIMARY,
    SECONDARY,
    Button,
    Pick,
    Reply,
    Row,
    control_id,
    menus,
)
from cogs.messaging.text import bold, escape

_TURNS_AHEAD = 6
_NAME_LENGTHS = (50, 24, 12)


def battle_card(game: Game, battle: Battle) -> Reply:
    game = game.in_public
    if battle.ended:
        gone = reworded(" Its AC bonuses are gone.", game.rules.system) * game.rules.fate
        lines = [f"It lasted {amounts.plural(battle.round, 'round')}.{gone}"]
        return Reply(text.embed("Battle over", lines, text.GREY))
    if not game.has_battles:
        return Reply(text.embed("Battle", ["Paused by a house rule."], text.GREY), card_of=battle)
    slots = order.slots(game, battle)
    if is_full := _is_full(game, battle, slots):
        lines = list(listing.in_public(game, battle)) or ["Nobody yet."]
        title = dotted(f"Battle · Round {battle.round}", _whose(game, battle, slots))
        embed = text.embed(title, lines, text.ORANGE, _hint(game, battle, slots))
    else:
        lines = text.fitted(
            lambda at: _bonuses(game, battle, _NAME_LENGTHS[at]), len(_NAME_LENGTHS)
        )
        raises = reworded("A fate die raises AC", game.rules.system)
        footer = f"{raises} until the {game.rules.ac_lasts} ends, once a round"
        embed = text.embed(
            f"Battle · Round {battle.round}", lines or ["Nobody yet."], text.ORANGE, footer
        )
    return Reply(embed, _buttons(game, battle, slots, is_full), card_of=battle)


def screen_reply(turn: Turn, battle: Battle) -> Reply:
    """A GM's private look, with every number and any hidden NPC."""
    lines = listing.for_gm(turn, battle) or ["Nobody yet."]
    embed = text.embed(f"GM's view · Round {battle.round}", lines, text.GREY)
    again = Button("Refresh", control_id("screen", turn.state.id, battle.id))
    owed = concentration_buttons(turn, lambda maker: not maker.on_players_side)
    return Reply(embed, [[again, *owed]], private=True, replaces=True)


def initiative_reply(turn: Turn, rolled: list[Roll]) -> Reply:
    cards = [roll_card(turn, roll, for_gm=roll.secret) for roll in rolled]
    if not cards and turn.entry:
        return note(turn, turn.entry)
    for card, following in pairwise(cards):
        card.then = following
    return cards[0]


def turn_reply(turn: Turn, battle: Battle) -> Reply:
    """To the GM alone, it also names hidden NPCs who act before the GM has to press again."""
    reply = round_reply(turn, battle)
    before = turn.state.original.find(Battle, battle.id)
    if before and battle.turn and turn.by_gm and has_hidden_npcs(turn):
        passed = order.passed_unseen(turn.as_it_was, before, battle)
        due = [f"{each.name} now" for each in passed]
        due += [f"{x.name} after {last.name}" for x, last in order.coming_unseen(turn, battle)]
        if due:
            said = f"Hidden, and due to act: {escape(list_names(due))}."
            reply.then = Reply(content=text.clip(said, text.CONTENT_LIMIT), private=True)
    return reply


def with_next_turn(turn: Turn, reply: Reply) -> Reply:
    """After an action that also ended its roller's turn."""
    battle = turn.battle_in(turn.caller.channel) if turn.entry and turn.entry.turn_to else None
    if battle:
        reply.chain()[-1].then = turn_reply(turn, battle)
    return reply


def _is_full(game: Game, battle: Battle, slots: list[Slot]) -> bool:
    """A table that only counts dice keeps the simple card."""
    if not game.rules.fate or order.keeps_track(battle, slots):
        return True
    return any(listing.effects_on(game, each) for slot in slots for each in slot.fighters)


def _whose(game: Game, battle: Battle, slots: list[Slot]) -> str:
    now = order.on_turn(game, battle, slots)
    whose = now.whose if now else []
    name = text.in_title(together(whose), "") if whose else ""
    return name and (f"{name}'s turn" if len(whose) == 1 else f"{name} to act")


def _hint(game: Game, battle: Battle, slots: list[Slot]) -> str:
    if battle.block and order.acting(game, battle, slots)[1:]:
        return "Act in any order. Next turn ends just yours, but a GM's ends them all"
    if battle.turn or not order.has_order(battle, slots):
        return ""
    return (
        "Press Next turn to begin"
        + ". Until then, fate dice can change initiative" * game.rules.fate
    )


def _bonuses(game: Game, battle: Battle, name_length: int) -> list[str]:
    lines = []
    for combatant in game.combatants(battle):
        actor = game.creature(combatant.who)
        if actor is None or is_hidden(game, actor.key):
            continue
        bonus = f"AC +{combatant.ac_bonus}" if combatant.ac_bonus else "no AC bonus"
        bonus = reworded(bonus, game.rules.system)
        done = [
            deed
            for deed, round in (("raised", combatant.ac_round), ("healed", combatant.heal_round))
            if round == battle.round
        ]
        this_round = f" · {' and '.join(done)} this round" if done else ""
        lines.append(f"{bold(clipped_name(actor.name, name_length))} {bonus}{this_round}")
    return lines


def round_reply(turn: Turn, battle: Battle, entry: Entry | None = None) -> Reply:
    """A new message, so that the buttons are at hand and play-by-post players see the round."""
    if battle.card is None or battle.ended:
        return battle_card(turn, battle)
    link = text.message_link(turn.server.id, battle.card.channel, battle.card.message)
    lines = [f"Open rolls here have closed. [The battle]({link}) shows each AC bonus."]
    if turn.rules.fate and turn.rules.ac_lasts == "round":
        lines = [f"Open rolls in [the battle]({link}) have closed, and its AC bonuses are gone."]
    lines = [reworded(lines[0], turn.rules.system)]
    if any(roll.held_over and roll.channel == battle.channel for roll in turn.open_rolls()):
        lines.append("A hit that a player could still fumble stays open.")
    public = turn.in_public
    slots = order.slots(public, battle)
    if is_full := turn.has_battles and _is_full(public, battle, slots):
        lines = [
            *listing.in_public(public, battle, most=_TURNS_AHEAD),
            f"[See the battle]({link})",
        ]
    lines = [*filter(None, [just_ended(public, entry or turn.entry)]), *lines]
    title = dotted(f"Round {battle.round}", _whose(public, battle, slots))
    hint = _hint(public, battle, slots) if battle.block else ""
    embed = text.embed(title, lines, text.ORANGE, hint)
    rows = _buttons(public, battle, slots, is_full) if turn.has_battles else ()
    return Reply(embed, rows, echo_of=battle)


def ac_reply(turn: Turn, result: Entry | WhichNpc) -> Reply:
    if isinstance(result, Entry):
        return note(turn, result)
    battle, npcs = result
    if not npcs:
        return forms.npc_for_ac(turn.state.id, battle.id)
    picks = [Pick(name, name) for name in npcs]
    rows = menus("Choose an NPC", control_id("pick_ac", turn.state.id, battle.id), picks)
    # A button, since a pick that opens a form cannot also reset its menu.
    rows.append([Button("Another NPC…", control_id("other_ac", turn.state.id, battle.id))])
    return Reply(rows=rows, content=reworded("Whose AC?", turn.rules.system), private=True)


def _buttons(game: Game, battle: Battle, slots: list[Slot], is_full: bool) -> list[Row]:
    def id(action: str, *args: int) -> str:
        return control_id(action, game.state.id, battle.id, *args)

    armor = Button(reworded("Raise AC", game.rules.system), id("ac"), PRIMARY)
    next_round = Button("Next round", id("round", order.rounds_begun(battle, slots)))
    end = Button("End battle", id("end_battle"), DANGER)
    sheets = [each.actor.sheet for slot in slots for each in slot.fighters]
    act, can_act = Button("Act", id("act"), PRIMARY), any(sheet.rolls for sheet in sheets)
    if not is_full:
        has_modifier = any(sheet.initiative is not None for sheet in sheets)
        offered = [Button("Initiative", id("initiative"))] if has_modifier else []
        return [[*[act] * can_act, armor, next_round, *offered, end]]
    is_ordered = order.has_order(battle, slots)
    next_turn = Button("Next turn", id("turn", battle.turn.entry if battle.turn else 0), PRIMARY)
    offers = (
        (act, can_act),
        (next_turn, is_ordered),
        (
            Button("Initiative", id("initiative"), SECONDARY if is_ordered else PRIMARY),
            any(slot.rank.has_not_rolled and slot.standing for slot in slots),
        ),
        (armor._replace(style=SECONDARY), game.rules.fate),
    )
    first = [button for button, is_offered in offers if is_offered]
    return [first, [next_round, Button("GM's view", id("screen")), end]]
