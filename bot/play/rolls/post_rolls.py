"""Rolling all that a post asks for as one action. Whatever can be refused is, before any die."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.actor import Actor
from bot.model.errors import Question, Refusal
from bot.model.records import Roll
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.rolls import actions, answers, named, planning, rolling, stakes, story, writers
from bot.play.rolls.following import told
from bot.play.rolls.open_rolls import RollEvent, open_rolls, record_roll
from bot.play.rolls.planning import Line
from bot.play.rolls.writers import Writing
from bot.play.table import actors, choosing, creatures, packs
from bot.readers.inline_rolls import InlineStory, read_post
from bot.readers.typed_rolls import Typed
from bot.rules import story_dice
from bot.store.finders import roll_from_post
from bot.words.rolls import roll_name


class _Run(NamedTuple):
    """What one `/roll` would be given: a roll, with any damage that is written after it."""

    text: str
    # Several for monsters of a kind.
    rollers: list[Actor]
    typed: list[Typed]
    on: str | None


@action
async def roll(turn: Turn, writing: Writing) -> RollEvent:
    turn.require_session()
    characters = writers.characters_behind(turn, writing, "roll it", turn.party())
    link = turn.caller.link_to(writing.message_id)
    if earlier := await roll_from_post(turn.store, turn.state.id, link):
        raise Refusal(
            f"That post has been rolled already, as {roll_name(earlier.id).lower()}, and an edit "
            "does not roll it again. Write a new post, or use /roll."
        )
    asked = read_post(writing.content)
    if characters:
        writer: Actor | None = _character(turn, writing, characters, asked)
    else:
        writer = writers.foe_behind(turn, writing)
    parts = _parts(turn, writer, asked)
    event = await _alone(turn, writer, parts[0]) if len(parts) == 1 else None
    event = event or await _together(turn, writer, parts)
    linked = turn.change(event.roll, post=link)
    return event._replace(roll=linked, entry=turn.add_facts(post=link))


def _character(
    turn: Turn, writing: Writing, theirs: list[Actor], asked: Sequence[str | InlineStory]
) -> Actor:
    """Of a player's two, the one whose sheet has the named roll."""

    def has_it(actor: Actor) -> bool:
        return any(isinstance(x, str) and named.is_on_sheet(turn, actor, x) for x in asked)

    likely = choosing.narrowed(theirs, [has_it])
    return choosing.one_of(turn, writing.author.name, likely, creatures.offer)


def _parts(
    turn: Turn, writer: Actor | None, asked: Sequence[str | InlineStory]
) -> list[_Run | InlineStory]:
    parts: list[_Run | InlineStory] = []
    for each in asked:
        if isinstance(each, InlineStory):
            parts.append(each)
            continue
        last = parts[-1] if parts and isinstance(parts[-1], _Run) else None
        with _quoting(each):
            run = _read(turn, writer, each, last)
            if last and _is_damage_for(last, run):
                parts[-1] = last._replace(typed=[*last.typed, *run.typed])
            else:
                parts.append(run)
    return parts


def _read(turn: Turn, writer: Actor | None, text: str, last: _Run | None) -> _Run:
    if writer and writer.character:
        rollers, dice = [writer], text
    else:
        rollers, dice = _foes(turn, writer, text, last)
    dice, on = named.with_aim(turn, dice, None, eager=True)
    return _Run(text, rollers, named.read(turn, rollers[0], dice, aimed=bool(on)), on)


def _foes(
    turn: Turn, writer: Actor | None, text: str, last: _Run | None
) -> tuple[list[Actor], str]:
    """A GM names the roller as in [[Goblin: scimitar]], and it holds until the next is named."""
    name, _, dice = map(str.strip, text.partition(":"))
    if dice and name[:1].isalpha():
        if pack := packs.named(turn, name, or_character=False):
            return packs.standing(pack), dice
        if creatures.named(turn, name) or turn.monster_called(name):
            return [actors.npc_or_label(turn, name)], dice
    if last and last.rollers != [turn.gm()]:
        return last.rollers, text
    return [writer] if writer else named.on_turn(turn, text) or [turn.gm()], text


def _is_damage_for(earlier: _Run, run: _Run) -> bool:
    """Bare dice after a weapon that has its damage may be anything, and must not wound."""
    weapon = planning.plan(earlier.typed, "", None, None, aimed=bool(earlier.on))[-1].weapon
    if weapon is None or run.rollers != earlier.rollers or run.on not in (None, earlier.on):
        return False
    return all(
        not line.expression.has_d20
        and line.target is None
        and (line.kind == "damage" or not (line.kind or weapon.damage))
        for line in planning.plan(run.typed, "", None, None, aimed=False)
    )


def _lines(turn: Turn, run: _Run) -> tuple[list[Line], bool]:
    """And whether they have to be secret."""
    with _quoting(run.text):
        lines = planning.plan(run.typed, "", None, None, aimed=bool(run.on))
        is_pack = len(run.rollers) > 1
        lines, victims = rolling.aimed(turn, lines, run.rollers[0], run.rollers * is_pack, run.on)
    owned = [line._replace(owner=line.owner or run.rollers[0].party) for line in lines]
    return owned, any(each.hidden for each in (*run.rollers, *victims))


async def _alone(turn: Turn, writer: Actor | None, part: _Run | InlineStory) -> RollEvent | None:
    """A post's only roll can answer a called check, as a typed one does."""
    if isinstance(part, InlineStory):
        teller = _teller(turn, writer)
        check = await answers.awaiting(turn, teller, part.action)
        return story.spend(turn, teller, part.dice, part.action, part.statement, check)
    lines, secret = _lines(turn, part)
    if secret or part.on:
        return None
    return await rolling.as_answer(turn, part.rollers[0], part.typed[0], lines)


async def _together(
    turn: Turn, writer: Actor | None, parts: Sequence[_Run | InlineStory]
) -> RollEvent:
    planned: list[Line | story.Paid] = []
    secret = False
    for part in parts:
        if isinstance(part, InlineStory):
            planned.append(story.pay(turn, _teller(turn, writer), *part))
            continue
        lines, is_hidden = _lines(turn, part)
        planned += (stakes.at_stake(turn, line) for line in lines)
        secret |= is_hidden
        if len(planned) > limits.ACTION_LINES:
            break
    if len(planned) > limits.ACTION_LINES:
        raise Refusal(f"An action holds {limits.ACTION_LINES} rolls. Split the post into two.")
    if secret and any(isinstance(each, story.Paid) for each in planned):
        raise Refusal("That post aims at a hidden NPC, and a Story roll is public. Use /roll.")
    first, *rest = _rolled(turn, planned, secret=secret)
    if first.story:
        open_rolls(turn, [first, *rest])
        faces = first.story.faces
        return record_roll(
            turn, "story", first, die=story_dice.SIDES, faces=faces, facts=told(rest)
        )
    typed = next(part.text for part in parts if isinstance(part, _Run))
    first = replace(first, typed=typed if len(typed) <= limits.LOOKUP_LENGTH else "")
    return await actions.open_action(turn, [first, *rest])


def _rolled(turn: Turn, planned: Sequence[Line | story.Paid], *, secret: bool) -> list[Roll]:
    """Rolled in the post's order. Story rolls are numbered last, as the buttons go by the first."""
    first_id, made, stories = turn.table.last_roll + 1, list[Roll](), []
    for each in planned:
        if isinstance(each, story.Paid):
            stories.append(story.rolled(turn, each))
        else:
            assert each.owner is not None
            made += actions.roll_lines(
                turn, first_id + len(made), each.owner, [each], secret=secret
            )
    made += [replace(roll, id=id) for id, roll in enumerate(stories, first_id + len(made))]
    return [replace(roll, action=first_id) for roll in made] if len(made) > 1 else made


def _teller(turn: Turn, writer: Actor | None) -> Actor:
    story.require_story(turn)
    if writer is None or writer.character is None:
        raise Refusal("The GM has no Story Dice (S1). Take [[story]] out of the post.")
    return writer


@contextmanager
def _quoting(text: str) -> Iterator[None]:
    """A refusal says which of the post's rolls it is about."""
    try:
        yield
    except Question:
        raise
    except Refusal as refusal:
        quoted = names.shorten(text, limits.NAME_LENGTH)
        raise Refusal(
            f"[[{quoted}]]: {refusal} Nothing was rolled, so edit the post and try again."
        ) from None
