"""The answers to a right-click on a member's post."""

from bot.play.engine.turn import Turn
from bot.play.rolls.open_rolls import RollEvent
from bot.rules.story_dice import awaits_gm
from bot.words.rolls import roll_name
from cogs.ui import text
from cogs.ui.cards.rolls import roll_card, roll_reply
from cogs.ui.cards.story import story_reply
from cogs.ui.reply import Reply


def rolled(turn: Turn, event: RollEvent) -> Reply:
    roll = event.roll
    if roll.called or roll.action is None:
        return (story_reply if roll.story else roll_reply)(turn, event)
    reply = roll_reply(turn, event)
    is_gms = any(line.story and awaits_gm(line.story) for line in turn.lines_of(roll.action))
    if is_gms and event.is_new and turn.gms and not turn.by_gm:
        reply.pings = turn.gms
        reply.content = f"{text.mentions(reply.pings)} The narration is yours."
    return reply


def narrated(turn: Turn, event: RollEvent) -> Reply:
    """The table has read the post, so it is not said again: the roll's own card takes it."""
    roll = event.roll
    if roll.card is None:
        return roll_card(turn, roll)
    link = text.message_link(turn.server.id, roll.card.channel, roll.card.message)
    name = text.bold(turn.named_now(roll.owner).name)
    said = f"That post is now the narration of {name}'s [{roll_name(roll.id).lower()}]({link})."
    return Reply(text.embed("Narrated", [said], text.GREEN), private=True)
