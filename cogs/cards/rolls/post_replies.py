"""The answers to a right-click on a member's post."""

from itertools import pairwise

from bot.model.records import Check, Roll
from bot.play.effects.by_hand import EffectEvent
from bot.play.engine.turn import Turn
from bot.play.posts.post_actions import EffectsGiven, RolledPost
from bot.play.rolls.open_rolls import RollEvent
from bot.rules.rolls import total
from bot.rules.story_dice import awaits_gm
from bot.words.outcomes import number
from cogs.cards.combat import battles
from cogs.cards.effects import effect_card
from cogs.cards.rolls.checks import new_check_card
from cogs.cards.rolls.roll_replies import roll_card, roll_reply
from cogs.cards.rolls.story import hand_to_gms, story_reply
from cogs.messaging import text
from cogs.messaging.reply import Reply

# This leaves room for the pings of `pace:post`.
_MOST_SAID = 700


def rolled(turn: Turn, post: RolledPost) -> Reply:
    """What the table sees comes first. What was under a spoiler follows in private."""
    replies = [_open_card(turn, post.seen)] if post.seen else []
    replies += (new_check_card(turn, each) for each in post.checks)
    replies += [battles.battle_card(turn, post.begun)] if post.begun else []
    replies += (_effect_card(turn, each) for each in post.effects if not each.secret)
    replies += [battles.turn_reply(turn, post.moved_on)] if post.moved_on else []
    replies += [_card(turn, post.unseen)] if post.unseen else []
    replies += (_effect_card(turn, each) for each in post.effects if each.secret)
    for reply, following in pairwise(replies):
        reply.chain()[-1].then = following
    return replies[0]


def _open_card(turn: Turn, event: RollEvent) -> Reply:
    reply = _card(turn, event)
    made = [new for _, _, old, new in turn.state.changes() if isinstance(new, Roll) and not old]
    if any(r.story and awaits_gm(r.story) and not (r.check or r.secret) for r in made):
        hand_to_gms(turn, reply)
    answers = (r for r in made if _answers_an_earlier_call(turn, r) and r.id != event.roll.id)
    said = [reply.content, *(_answered(turn, each) for each in answers)]
    reply.content = text.clip("\n".join(filter(None, said)), _MOST_SAID)
    return reply


def _effect_card(turn: Turn, given: EffectsGiven) -> Reply:
    assert turn.entry is not None
    return effect_card(
        turn, EffectEvent(turn.entry, given.made, given.immune), private=given.secret
    )


def _card(turn: Turn, event: RollEvent) -> Reply:
    # Ending the turn may have changed it since.
    event = event._replace(roll=turn.state.by_id(Roll)[event.roll.id])
    return (story_reply if event.roll.story else roll_reply)(turn, event)


def _answers_an_earlier_call(turn: Turn, roll: Roll) -> bool:
    return roll.is_answer and turn.state.original.find(Check, roll.check or 0) is not None


def _answered(turn: Turn, roll: Roll) -> str:
    """It is on its check's card, which may be far above."""
    check = turn.state.by_id(Check)[roll.check or 0]
    return f"It also answers the call for {text.bold(check.what)}, with {number(total(roll))}."


def narrated(turn: Turn, event: RollEvent) -> Reply:
    """The table has read the post, so it is not said again: the roll's own card takes it."""
    roll = event.roll
    if roll.card is None:
        return roll_card(turn, roll)
    link = text.message_link(turn.server.id, roll.card.channel, roll.card.message)
    name = text.bold(turn.named_now(roll.owner).name)
    said = f"That post is now the narration of {name}'s [Story roll]({link})."
    return Reply(text.embed("Narrated", [said], text.GREEN), private=True)
