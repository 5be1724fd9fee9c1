"""The card of a Story roll."""

from bot.game.game import Game
from bot.model.creature import Creature
from bot.model.records import Check, Roll
from bot.play.engine.turn import Turn
from bot.play.rolls.open_rolls import RollEvent
from bot.rules.odds import story_success
from bot.rules.story_dice import MOST_PAID, dice_paid, read_story
from bot.words import amounts
from cogs.cards import audience
from cogs.cards.lines import dotted, heading, small
from cogs.cards.rolls import action_card, checks
from cogs.cards.rolls.roll_lines import post_link
from cogs.messaging import narration, text
from cogs.messaging.reply import DANGER, PRIMARY, SECONDARY, Button, Pick, Reply, control_id, menus
from cogs.messaging.text import bold, escape, in_title

_COLOURS = {4: text.GREEN, 3: text.AMBER, 2: text.ORANGE, 1: text.RED}


def story_reply(turn: Turn, event: RollEvent) -> Reply:
    roll = event.roll
    assert roll.story is not None
    reply = story_card(turn, roll, with_pool=event.is_new)
    if roll.is_answer:
        return _as_answer(turn, roll, reply)
    if not event.is_new and audience.is_remote(turn, roll):
        return audience.private_copy(reply, replaces=True)
    reply.replaces = not event.is_new
    if event.is_new and not roll.secret and read_story(roll.story.faces).gm_narrates:
        hand_to_gms(turn, reply)
    return reply


def hand_to_gms(turn: Turn, reply: Reply) -> None:
    """For a new Story 1, which is theirs to narrate."""
    if turn.gms and not turn.by_gm:
        reply.pings = turn.gms
        reply.content = f"{text.mentions(reply.pings)} The narration is yours."


def story_card(game: Game, roll: Roll, *, with_pool: bool = False) -> Reply:
    story = roll.story
    assert story is not None
    if roll.action and not roll.is_answer:
        return action_card.action_card(game, roll)
    roll = game.roll_now(roll)
    reading, best = read_story(story.faces), max(story.faces)
    name = in_title(roll.owner.name, "")
    about = heading(
        "" if name else bold(roll.owner.name),
        escape(roll.label),
        f"Rolled by {escape(roll.by.name)}" if game.is_proxy(roll.owner, roll.by) else "",
        source=post_link(roll),
    )
    paid = dice_paid(story)
    faces = [f"**{face}**" if face == best else str(face) for face in story.faces]
    lines = [*filter(None, [about]), f"Story Dice: {', '.join(faces[:paid])}"]
    if story.statement:
        lines.append(f"Free die: {faces[-1]}, for “{escape(story.statement)}”")
    if reading.gm_narrates and not story.narration:
        lines.append("The GM narrates.")
    elif not story.narration:
        twist = f", and adds one {reading.consequence} consequence" if reading.consequence else ""
        lines.append(f"{escape(roll.owner.name)} narrates{twist}.")
    if story.narration:
        source = [f"Told in {text.post_link(story.post, 'this post')}:"] if story.post else []
        lines += [*source, *narration.told(story.narration, story.consequence)]
    if story.narrator and game.is_proxy(roll.owner, story.narrator):
        lines.append(small(f"Narrated by {escape(story.narrator.name)}"))

    footer = ""
    if with_pool and (actor := game.creature(roll.owner)):
        left = amounts.story_dice(game.dice(actor.story_pool))
        footer = f"That left {name or 'them'} with {left}"
    footer = dotted(footer, "Secret" * roll.secret)
    whose = f"{name}'s Story roll" if name else "Story roll"
    embed = text.embed(f"{whose}: {reading.headline.lower()}", lines, _COLOURS[best], footer)
    label, style = ("Edit narration", SECONDARY) if story.narration else ("Narrate", PRIMARY)
    buttons = [Button(label, control_id("narrate", game.state.id, roll.id), style)]
    if roll.secret:
        buttons.append(Button("Reveal", control_id("reveal", game.state.id, roll.id), DANGER))
    return Reply(embed, [buttons], private=roll.secret, card_of=None if roll.is_answer else roll)


def _as_answer(turn: Turn, roll: Roll, reply: Reply) -> Reply:
    """The check's card tells the table, so only a typed command is answered in public."""
    caller, check = turn.caller, turn.state.find(Check, roll.check or 0)
    if check and (check.card is None or check.card.message == caller.pressed_message):
        reply = (
            checks.check_card(turn, check) if roll.called else action_card.action_card(turn, roll)
        )
    else:
        reply.private = caller.pressed_private or "dice" in caller.answers
    reply.replaces = True
    return reply


def statement_menu(turn: Turn, actor: Creature) -> Reply:
    assert actor.character is not None and turn.session is not None
    picks = [
        Pick(
            statement,
            f"{dice}:{statement}",
            f"{amounts.story_dice(dice)} + 1 free: {chance(dice + 1)}",
        )
        for statement in actor.character.statements
        for dice in range(1, min(turn.dice(actor.story_pool), MOST_PAID) + 1)
    ]
    id = control_id("story_statement", turn.state.id, turn.session.id)
    return Reply(
        rows=menus("Choose a statement and your dice", id, picks),
        content=f"Which of {escape(actor.name)}'s statements fits, and how many dice?",
        private=True,
    )


def chance(dice: int) -> str:
    return f"{text.percent(story_success(dice))} for a 3 or 4"
