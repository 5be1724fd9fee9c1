"""Private menus that ask the one thing which a click did not say."""

from bot.model.creature import Creature
from bot.model.ledger import Entry
from bot.model.records import JoinRequest, Session
from bot.play.engine.turn import Turn
from bot.play.fate.outside_rolls import Unclear
from bot.play.finding import choosing
from bot.play.rolls.open_rolls import RollEvent
from bot.play.roster.characters import EVERYONE
from bot.play.table.sessions import Choose
from cogs.cards import entries, forms
from cogs.cards.rolls.roll_replies import roll_reply
from cogs.cards.table import admissions
from cogs.cards.table.unfinished import after_joining
from cogs.messaging.reply import Button, Pick, Reply, control_id, menus
from cogs.messaging.text import clip

# After a number in a control: the total that it stands for is under a spoiler.
SECRET_MARK = "s"


def join_reply(turn: Turn, result: Entry | Choose | JoinRequest) -> Reply:
    if isinstance(result, Entry):
        return after_joining(turn, result, entries.note(turn, result))
    if isinstance(result, JoinRequest):
        return admissions.request_reply(turn, result)
    # A co-GM has just sat out. The table has to be told, and nothing can follow a form.
    told = entries.note(turn, turn.entry) if turn.entry else None
    if not (result.characters or told):
        return character_form(turn, turn.require_session())
    ids = (turn.state.id, turn.require_session().id)
    picks = [
        Pick(each.name, str(each.id), choosing.facts(each, turn.rules).capitalize())
        for each in result.characters
    ]
    rows = menus("Choose a character", control_id("seat", *ids), picks)
    rows.append([Button("New character", control_id("new_character", *ids))])
    return Reply(rows=rows, content="Who are you playing?", private=True, then=told)


def character_form(turn: Turn, session: Session) -> Reply:
    return forms.new_character(turn.state.id, session.id, turn.rules)


def heal_reply(turn: Turn, healed: Entry | None) -> Reply:
    if healed:
        return entries.note(turn, healed)
    return forms.npc_to_heal(turn.state.id, turn.require_session().id)


def award_reply(turn: Turn, result: Entry | list[Creature], message_id: int | None = None) -> Reply:
    """The menu stays, so that a GM can keep it open and award again."""
    if isinstance(result, Entry):
        return entries.note(turn, result)
    picks = [Pick(actor.name, actor.key) for actor in result]
    if len(picks) > 1 and len(result) == len(turn.party()):
        picks.append(Pick("Everyone seated", EVERYONE))
    ids = (turn.state.id, turn.require_session().id)
    id = control_id("award_for", *ids, message_id) if message_id else control_id("award_to", *ids)
    rows = menus("Choose who earns a die", id, picks, several=True)
    return Reply(rows=rows, content="Who earns a fate die?", private=True)


def outside_reply(turn: Turn, result: RollEvent | Unclear) -> Reply:
    """The id and the picks hold all that was read, since the message is not sent again."""
    if isinstance(result, RollEvent):
        return roll_reply(turn, result)
    ids = (turn.state.id, result.message_id)
    if not result.totals:
        message = f"{result.message_id}{SECRET_MARK * result.has_spoiler}"
        return forms.typed_total(control_id("typed_total", turn.state.id, message, result.maker))
    picks = []
    for index, (found, maker) in enumerate(result.totals):
        which = f"{index}{SECRET_MARK * found.secret}"
        facts = (which, found.total, found.target, found.natural, maker, found.label)
        value = "|".join("" if fact is None else str(fact) for fact in facts)
        said = f"{found.label or 'Roll'}: {found.total}"
        label = f"Total {index + 1}, under a spoiler" if found.secret else said
        picks.append(Pick(label, clip(value, 100)))
    rows = menus("Choose a total", control_id("which_total", *ids), picks)
    return Reply(rows=rows, content="That message has several totals. Which one?", private=True)
