"""Private menus that ask the one thing which a click did not say."""

from bot.model.actor import Actor
from bot.model.ledger import Entry
from bot.play.engine.turn import Turn
from bot.play.rolls.open_rolls import RollEvent
from bot.play.rolls.outside_rolls import Unclear
from bot.play.table import choosing
from bot.play.table.characters import EVERYONE
from bot.play.table.sessions import Choose
from cogs.ui import forms
from cogs.ui.cards import entries
from cogs.ui.cards.rolls import roll_reply
from cogs.ui.reply import Button, Pick, Reply, control_id, menus
from cogs.ui.text import clip


def join_reply(turn: Turn, result: Entry | Choose) -> Reply:
    if isinstance(result, Entry):
        return entries.note(turn, result)
    ids = (turn.state.id, turn.require_session().id)
    if not result.characters:
        return forms.new_character(*ids)
    picks = [
        Pick(each.name, str(each.id), choosing.facts(each).capitalize())
        for each in result.characters
    ]
    rows = menus("Choose a character", control_id("seat", *ids), picks)
    rows.append([Button("New character", control_id("new_character", *ids))])
    return Reply(rows=rows, content="Who are you playing?", private=True)


def award_reply(turn: Turn, result: Entry | list[Actor]) -> Reply:
    """The menu stays, so that a GM can keep it open and award again."""
    if isinstance(result, Entry):
        return entries.note(turn, result)
    picks = [Pick(actor.name, actor.key) for actor in result]
    if len(picks) > 1 and len(result) == len(turn.party()):
        picks.append(Pick("Everyone seated", EVERYONE))
    id = control_id("award_to", turn.state.id, turn.require_session().id)
    rows = menus("Choose who earns a die", id, picks, several=True)
    return Reply(rows=rows, content="Who earns a fate die?", private=True)


def outside_reply(turn: Turn, result: RollEvent | Unclear) -> Reply:
    """The id and the picks hold all that was read, since the message is not sent again."""
    if isinstance(result, RollEvent):
        return roll_reply(turn, result)
    ids = (turn.state.id, result.message_id)
    if not result.totals:
        return forms.typed_total(control_id("typed_total", *ids, result.maker))
    picks = []
    for index, (found, maker) in enumerate(result.totals):
        facts = (index, found.total, found.target, found.natural, maker, found.label)
        value = "|".join("" if fact is None else str(fact) for fact in facts)
        picks.append(Pick(f"{found.label or 'Roll'}: {found.total}", clip(value, 100)))
    rows = menus("Choose a total", control_id("which_total", *ids), picks)
    return Reply(rows=rows, content="That message has several totals. Which one?", private=True)
