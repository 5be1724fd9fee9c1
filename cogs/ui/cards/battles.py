"""A battle's card, and the replies to what is done in one."""

from bot.game.game import Game
from bot.game.secrecy import is_hidden
from bot.model.ledger import Entry
from bot.model.records import Battle
from bot.play.combat.defence import WhichNpc
from bot.play.engine.turn import Turn
from bot.play.table.characters import EVERYONE
from bot.words import amounts
from cogs.ui import forms, text
from cogs.ui.cards.entries import note
from cogs.ui.reply import DANGER, PRIMARY, Button, Pick, Reply, Row, control_id, menus
from cogs.ui.text import bold

# A pick on release 1's menus. No NPC can have this name, as it is reserved.
ANOTHER_NPC = EVERYONE


def battle_card(game: Game, battle: Battle) -> Reply:
    if battle.ended:
        lines = [f"It lasted {amounts.plural(battle.round, 'round')}. Its AC bonuses are gone."]
        stale = [Button("Raise AC", control_id("ac", game.state.id, battle.id))]
        return Reply(text.embed("Battle over", lines, text.GREY), [stale])
    if not game.rules.fate:
        return Reply(text.embed("Battle", ["Paused by a house rule."], text.GREY), card_of=battle)
    lines = []
    for combatant in game.combatants(battle):
        actor = game.actor(combatant.who)
        if actor is None or is_hidden(game, actor.key):
            continue
        bonus = f"AC +{combatant.ac_bonus}" if combatant.ac_bonus else "no AC bonus"
        done = [
            deed
            for deed, round in (("raised", combatant.ac_round), ("healed", combatant.heal_round))
            if round == battle.round
        ]
        this_round = f" · {' and '.join(done)} this round" if done else ""
        lines.append(f"{bold(actor.name)} {bonus}{this_round}")
    footer = "A fate die raises AC until the battle ends, once a round"
    embed = text.embed(
        f"Battle · Round {battle.round}", lines or ["Nobody yet."], text.ORANGE, footer
    )
    return Reply(embed, _buttons(game, battle), card_of=battle)


def round_reply(turn: Turn, battle: Battle) -> Reply:
    """A new message, so that the buttons are at hand and play-by-post players see the round."""
    if battle.card is None or battle.ended:
        return battle_card(turn, battle)
    link = text.message_link(turn.server.id, battle.card.channel, battle.card.message)
    lines = [f"Open rolls here have closed. [The battle]({link}) shows each AC bonus."]
    embed = text.embed(f"Round {battle.round}", lines, text.ORANGE)
    return Reply(embed, _buttons(turn, battle) if turn.rules.fate else (), echo_of=battle)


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
    return Reply(rows=rows, content="Whose AC?", private=True)


def _buttons(game: Game, battle: Battle) -> list[Row]:
    table = game.state.id
    return [
        [
            Button("Raise AC", control_id("ac", table, battle.id), PRIMARY),
            Button("Next round", control_id("round", table, battle.id, battle.round)),
            Button("End battle", control_id("end_battle", table, battle.id), DANGER),
        ]
    ]
