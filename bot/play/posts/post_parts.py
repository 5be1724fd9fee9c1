"""What each pair of a post's brackets asks for, and of whom."""

from contextlib import suppress
from typing import NamedTuple

from bot.game.order import present
from bot.model.creature import Creature
from bot.model.errors import Answer, Question, Refusal
from bot.model.messages import say
from bot.model.roll_kinds import System
from bot.play.engine.turn import Turn
from bot.play.finding import choosing, creatures, post_owners
from bot.play.finding.post_owners import Writing
from bot.play.finding.targets import Target, names_of
from bot.play.rolls import named_rolls, planning
from bot.play.rolls.planning import Given, PlannedLine
from bot.play.rolls.rollers import companions_with, on_turn
from bot.play.rolls.typed import meaning
from bot.play.story import story_rolls
from bot.readers import post_orders
from bot.readers.damage import read_damage
from bot.readers.inline_rolls import Asked, InlineStory, quoting, read_post, read_roll
from bot.readers.post_orders import InlineCheck, Order, read_check, read_order
from bot.readers.typed_rolls import TypedRoll
from bot.rules.kinds import is_sort_of_damage


class Ordered(NamedTuple):
    text: str
    # Its place among the post's brackets.
    number: int
    order: Order
    secret: bool


class Run(NamedTuple):
    """What one `/roll` would be given: a roll, with any damage that is written after it."""

    text: str
    # The same without its roller and its target, as `/roll` would suggest it.
    dice: str
    # Several for monsters of a kind.
    rollers: list[Creature]
    typed: list[TypedRoll]
    on: tuple[Target, ...]
    secret: bool
    orders: tuple[Ordered, ...] = ()
    ends_with_damage: bool = False


class Tale(NamedTuple):
    text: str
    teller: Creature
    asked: InlineStory
    secret: bool


class Summons(NamedTuple):
    text: str
    asked: InlineCheck


class Ending(NamedTuple):
    text: str
    whose: list[Creature]
    # Its place among the post's brackets, if it has a pair to itself.
    number: int = 0


class PostParts(NamedTuple):
    rolls: list[Run | Tale]
    checks: list[Summons]
    endings: list[Ending]


def read(turn: Turn, writing: Writing, theirs: list[Creature]) -> PostParts:
    """A roller is named as in [[Goblin: scimitar]], and holds until the next is named.

    One who is named under a spoiler holds only there, or the open card would give them away.
    """
    parts, asked_for = PostParts([], [], []), read_post(writing.content)
    rollers = in_the_open = [] if theirs else post_owners.foes_behind(turn, writing)
    follows_a_roll = False
    for number, bracket in enumerate(asked_for, 1):
        written, secret = bracket.roll, bracket.secret
        rollers = rollers if secret else in_the_open
        text = written if isinstance(written, str) else f"story {written.dice}"
        with quoting(text):
            if check := _check(turn, text, bracket, theirs, rollers):
                parts.checks.append(Summons(text, check))
                follows_a_roll = False
                continue
            name, _, rest = map(str.strip, text.partition(":"))
            called = post_owners.called(turn, name, theirs) if rest and name[:1].isalpha() else []
            asked = read_roll(rest) if called else written
            order = _order(turn, asked, called or theirs or rollers)
            if order and bracket.is_struck_out:
                raise Refusal("That order is struck out. Delete it, or else take away the ~~.")
            if order and order.does == "end":
                whose = called or rollers or _on_turn(turn, theirs)
                parts.endings.append(Ending(text, whose, number))
                continue
            if order:
                last = parts.rolls.pop() if follows_a_roll else None
                parts.rolls.append(_with_order(last, Ordered(text, number, order, secret), called))
                continue
            if called or theirs:
                rollers = called or [_character(turn, writing, theirs, text, rollers)]
            if isinstance(asked, InlineStory):
                post_orders.refuse_order_in(asked.action)
                parts.rolls.append(Tale(text, _teller(turn, rollers), asked, secret))
            else:
                rollers = rollers or on_turn(turn, asked)
                by = companions_with(turn, rollers, asked) or rollers or [turn.gm()]
                meant = _meaning(turn, by, asked)
                by, is_secret = list(meant.rollers), secret or meant.secret
                run = Run(text, meant.dice, by, meant.typed, meant.on, is_secret)
                _add(parts.rolls, run, turn.rules.system)
                parts.endings.extend([Ending(text, by)] * meant.ends_turn)
        in_the_open, follows_a_roll = in_the_open if secret else rollers, True
    return parts


def _check(
    turn: Turn, text: str, bracket: Asked, theirs: list[Creature], rollers: list[Creature]
) -> InlineCheck | None:
    """With no DC, [[check stealth]] has always been the roller's own Stealth, if they have one."""
    if (check := read_check(text)) is None:
        return None
    rollers = theirs or rollers or on_turn(turn, text)
    if any(named_rolls.is_on_sheet(x, text) for x in rollers) and (theirs or not any(check[1:])):
        return None
    if theirs:
        raise Refusal("Only a GM's post calls a check. Roll your own as [[stealth vs 15]].")
    if not bracket.secret:
        return check
    # A check is public, so all that a spoiler can keep back is its DC.
    seen = read_check(bracket.in_the_clear)
    if seen is None or seen._replace(dc=check.dc, secret=check.secret) != check:
        raise Refusal("Everyone sees a called check, so put only its DC under the spoiler.")
    return check._replace(secret=True)


def _order(turn: Turn, asked: str | InlineStory, rollers: list[Creature]) -> Order | None:
    """[[counter]] has always rolled a sheet's Counter, and [[end]] its Endurance."""
    if isinstance(asked, InlineStory) or _has_a_roll_called(turn, rollers, asked):
        return None
    order = read_order(asked)
    if order and " " not in asked and any(named_rolls.is_on_sheet(x, asked) for x in rollers):
        prompt = say(
            "Is [[{word}]] an order, or short for a roll on the sheet? [[fate die]], "
            "[[counter fumble]] and [[end turn]] never ask.",
            word=asked,
        )
        offered = [Answer("The order", "order"), Answer("The roll", "roll")]
        return order if turn.ask(f"order:{order.does}", prompt, offered) == "order" else None
    return order


def _meaning(turn: Turn, rollers: list[Creature], text: str) -> meaning.Meaning:
    """Whoever has garbled an order needs to hear of orders, and not of dice notation."""
    try:
        return meaning.read(turn, rollers, text)
    except Question:
        raise
    except Refusal:
        if post_orders.begins_as_an_order(text) and not named_rolls.is_on_sheet(rollers[0], text):
            raise post_orders.no_such_order() from None
        raise


def _has_a_roll_called(turn: Turn, rollers: list[Creature], text: str) -> bool:
    return any(named_rolls.index_for(turn, each).exact(text) for each in rollers or [turn.gm()])


def _with_order(last: Run | Tale | None, ordered: Ordered, called: list[Creature]) -> Run:
    if isinstance(last, Tale):
        raise Refusal("Fate dice never touch a Story roll.")
    if last is None or not set(called) <= set(last.rollers):
        raise Refusal("An order follows its roll, as in [[longsword on Grukk]] [[fate if miss]].")
    if ordered.order.does == "fate" and last.ends_with_damage:
        ordered = ordered._replace(order=ordered.order._replace(on_damage=True))
    return last._replace(orders=(*last.orders, ordered))


def _on_turn(turn: Turn, theirs: list[Creature]) -> list[Creature]:
    """Who ends their turn, in a post that has not rolled for anyone."""
    battle = turn.battle_in(turn.caller.channel)
    now = present(turn, battle) if battle else None
    acting = {each.key for each in now.whose} if now else ()
    due = [each for each in theirs if each.key in acting]
    if due[1:]:
        offered = [Answer(each.name, each.key) for each in due]
        meant = turn.ask("whose_end", say("End whose turn?"), offered)
        return [each for each in due if each.key == meant]
    return due or theirs[:1] or [turn.gm()]


def _character(
    turn: Turn, writing: Writing, theirs: list[Creature], text: str, last: list[Creature]
) -> Creature:
    """Of a player's own, the one whose sheet has the roll, or else who made the one before."""
    own = list(dict.fromkeys((*theirs, *last)))
    likely = choosing.narrowed(
        own, [lambda each: named_rolls.is_on_sheet(each, text), lambda each: each in last]
    )
    if len(likely) == 1:
        return likely[0]
    return choosing.one_of(turn, writing.author.name, likely, creatures.offer)


def _teller(turn: Turn, rollers: list[Creature]) -> Creature:
    story_rolls.require_story(turn)
    teller = (turn.owner_of(rollers[0].key) or rollers[0]) if rollers else None
    if not (teller and teller.character):
        raise Refusal("The GM has no Story Dice. For a player, write [[Name: story 2]].")
    return teller


def _add(parts: list[Run | Tale], run: Run, system: System) -> None:
    last = parts[-1] if parts else None
    if not (isinstance(last, Run) and _is_damage_for(last, run, system)):
        parts.append(run)
    else:
        typed = [*last.typed, *([] if _repeats_damage(last, run) else run.typed)]
        # An attack and its damage are on one card, so they are secret if either is.
        secret = last.secret or run.secret
        parts[-1] = last._replace(typed=typed, secret=secret, ends_with_damage=True)


def _repeats_damage(earlier: Run, run: Run) -> bool:
    """Other bots need [[longsword]] [[longsword damage]], which must not deal it twice."""
    weapon, (damage, *more) = earlier.typed[-1].named, run.typed
    if more or not (weapon and weapon.damage):
        return False
    is_plain = damage.label.lower() in ("damage", "dmg", f"{weapon.name} damage".lower())
    return is_plain and damage.expression.text == read_damage(weapon.damage).whole.text


def _is_damage_for(earlier: Run, run: Run, system: System) -> bool:
    """Bare dice after a weapon that has its damage may be anything, and must not wound."""
    same_aim = names_of(run.on) in ([], names_of(earlier.on))
    if run.rollers != earlier.rollers or not same_aim:
        return False
    if any(each.named and (each.save or not each.named.dice) for each in run.typed):
        return False
    with suppress(Refusal):
        # It is refused later, in its own words.
        weapon = planning.plan(earlier.typed, Given(system, is_aimed=bool(earlier.on)))[-1].weapon
        return weapon is not None and all(
            not line.expression.has_d20
            and line.target is None
            and line.kind in ("damage", None)
            and (line.kind or not weapon.damage or _names_damage(line))
            for line in planning.plan(run.typed, Given(system))
        )
    return False


def _names_damage(line: PlannedLine) -> bool:
    return bool(line.label) and all(map(is_sort_of_damage, line.label.split()))
