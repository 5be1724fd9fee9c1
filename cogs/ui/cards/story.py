"""The card of a Story roll."""

from bot.game.game import Game
from bot.model.actor import Actor
from bot.model.records import Check, Roll
from bot.play.engine.turn import Turn
from bot.play.rolls.open_rolls import RollEvent
from bot.rules.odds import story_success
from bot.rules.story_dice import MOST_PAID, dice_paid, read_story
from bot.words import amounts
from bot.words.rolls import roll_name
from cogs.ui import text
from cogs.ui.cards import actions, audience, checks
from cogs.ui.cards.lines import from_post
from cogs.ui.reply import PRIMARY, SECONDARY, Button, Pick, Reply, control_id, menus
from cogs.ui.text import bold, escape

_COLOURS = {4: text.GREEN, 3: text.AMBER, 2: text.ORANGE, 1: text.RED}


def story_reply(turn: Turn, event: RollEvent) -> Reply:
    roll = event.roll
    assert roll.story is not None
    reply = story_card(turn, roll, with_pool=event.is_new)
    if roll.called:
        return _as_answer(turn, roll, reply)
    if not event.is_new and audience.is_remote(turn, roll):
        return audience.private_copy(reply, replaces=True)
    reply.replaces = not event.is_new
    if event.is_new and read_story(roll.story.faces).gm_narrates:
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
    if roll.action and not roll.called:
        return actions.action_card(game, roll)
    roll = game.roll_now(roll)
    reading, best = read_story(story.faces), max(story.faces)
    name = escape(roll.owner.name)
    who = bold(roll.owner.name)
    if game.is_proxy(roll.owner, roll.by):
        who += f" (by {escape(roll.by.name)})"
    lines = [" · ".join(filter(None, (who, escape(roll.label), from_post(roll))))]
    if reading.gm_narrates:
        lines.append("The GM narrates.")
    else:
        twist = f", and adds one {reading.consequence} consequence" if reading.consequence else ""
        lines.append(f"{name} narrates{twist}.")

    paid = dice_paid(story)
    faces = [f"**{face}**" if face == best else str(face) for face in story.faces]
    lines += ["", f"Story Dice: {', '.join(faces[:paid])}"]
    if story.statement:
        lines.append(f"Free die: {faces[-1]}, for “{escape(story.statement)}”")
    if with_pool and (actor := game.actor(roll.owner)):
        lines.append(f"{name}: {amounts.story_dice(game.dice(actor.story_pool))} left")
    if story.narration:
        source = [f"Told in {text.post_link(story.post, 'this post')}:"] if story.post else []
        lines += ["", *source, *text.quoted(text.paragraphs(story.narration))]
    if story.consequence:
        lines += text.quoted(f"**Consequence:** {text.paragraphs(story.consequence)}")
    if story.narrator and game.is_proxy(roll.owner, story.narrator):
        lines.append(f"Narrated by {escape(story.narrator.name)}.")

    embed = text.embed(f"{best} · {reading.headline}", lines, _COLOURS[best], roll_name(roll.id))
    style = SECONDARY if story.narration else PRIMARY
    narrate = Button("Narrate", control_id("narrate", game.state.id, roll.id), style)
    return Reply(embed, [[narrate]], card_of=None if roll.called else roll)


def _as_answer(turn: Turn, roll: Roll, reply: Reply) -> Reply:
    """The check's card tells the table, so only a typed command is answered in public."""
    caller, check = turn.caller, turn.state.find(Check, roll.action or 0)
    if check and (check.card is None or check.card.message == caller.pressed_message):
        reply = checks.check_card(turn, check)
    else:
        reply.private = caller.pressed_private or "dice" in caller.answers
    reply.replaces = True
    return reply


def statement_menu(turn: Turn, actor: Actor) -> Reply:
    assert actor.character is not None and turn.session is not None
    picks = [
        Pick(
            statement,
            f"{dice}:{statement}",
            f"{amounts.story_dice(dice)} + 1 free: {chance(dice + 1)}",
        )
        for statement in actor.character.statements
        for dice in range(1, MOST_PAID + 1)
    ]
    id = control_id("story_statement", turn.state.id, turn.session.id)
    return Reply(
        rows=menus("Choose a statement and your dice", id, picks),
        content=f"Which of {escape(actor.name)}'s statements fits, and how many dice?",
        private=True,
    )


def chance(dice: int) -> str:
    return f"{text.percent(story_success(dice))} for a 3 or 4"
