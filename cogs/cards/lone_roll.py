"""The drawing of a roll that has a card to itself."""

from functools import partial

from msgspec.structs import replace

from bot.game.counters import waiting_fumbles
from bot.game.game import Game, recast
from bot.game.secrecy import UNSEEN, mask
from bot.model import keys
from bot.model.records import Member, Party, Roll, Step
from bot.model.step_kinds import STEP_TRAITS
from bot.play.queries.chances import MOST_DICE
from bot.rules import hit_points, rolls
from bot.words import amounts
from bot.words.entries import show_dice
from bot.words.outcomes import number, verdict
from bot.words.rolls import PLAIN_ROLL_MARK, WHY_CLOSED, step_word
from cogs.cards import health
from cogs.cards.line_buttons import answer_buttons, lone_spend_buttons, whose_fumble
from cogs.cards.lines import deciding, from_post, from_source, goal, heading, joined, small
from cogs.messaging import text
from cogs.messaging.reply import DANGER, SUCCESS, Button, Reply, Row, control_id
from cogs.messaging.text import bold, escape, in_title

_STEPS_SHOWN = 12
_LABEL_IN_A_TITLE = 24


def card(game: Game, roll: Roll, *, for_gm: bool = False) -> Reply:
    shown = game.roll_now(roll) if for_gm else as_public(game, roll)
    lines = [*_opening(game, shown, for_gm=for_gm), *_steps(game, shown), *_effect(shown)]
    lines += filter(None, (health.left_by(game, [roll], for_gm=for_gm), _chances(game, shown)))
    state = f"Closed: {WHY_CLOSED[roll.closed]}" if roll.closed else ""
    footer = joined(state, "Secret" * roll.secret, whose_fumble(game, [shown]))
    embed = text.embed(_title(shown), lines, _colour(shown), footer)
    return Reply(embed, _buttons(game, roll, shown), private=roll.secret, card_of=roll)


def plain_card(game: Game, roll: Roll, hint: str) -> Reply:
    footer = f"{PLAIN_ROLL_MARK}. {hint}"
    embed = text.embed(_title(roll), _opening(game, roll), _colour(roll), footer)
    return Reply(embed, private=roll.secret)


def spenders_shown(roll: Roll) -> list[Party]:
    """Whoever has paid for the dice that the card lists."""
    return list({step.who.key: step.who for step in roll.steps[-_STEPS_SHOWN:]}.values())


def counts_dice(roll: Roll) -> bool:
    """Whether its card may give the odds with all of its owner's dice."""
    return keys.kind(roll.owner.key) == "pc" and rolls.outcome(roll) in ("failure", "near_miss")


def as_public(game: Game, roll: Roll) -> Roll:
    return recast(roll, partial(mask, game))


def _title(roll: Roll) -> str:
    """Such as "Ana rolls 19 for Climb: success"."""
    name, total, purpose = in_title(roll.owner.name, ""), rolls.total(roll), _purpose(roll)
    if total is None:
        whose = f"{name}'s roll" if name else "The roll"
        return f"{whose} gets {amounts.signed(rolls.adjustment(roll))}"
    deed = f"{f'{name} rolls' if name else 'Rolled'} {number(total)} {purpose}".rstrip()
    word = "" if rolls.is_amount(roll) else verdict(roll)
    is_natural = rolls.fails_automatically(roll) or rolls.succeeds_automatically(roll)
    why = f" (natural {roll.natural})" if is_natural else ""
    return f"{deed}: {word}{why}" if word else deed


def _purpose(roll: Roll) -> str:
    """What follows the total in the title: the label, if it is short and safe there."""
    if rolls.is_amount(roll):
        return roll.kind or "damage"
    if roll.strike:
        return f"to hit {in_title(roll.strike.on.name, '')}".rstrip()
    if roll.label.lower() == "to hit":
        return "to hit"
    label = in_title(roll.label, "") if len(roll.label) <= _LABEL_IN_A_TITLE else ""
    return label if not label or label.lower().startswith("for ") else f"for {label}"


def _colour(roll: Roll) -> int:
    """From the players' side, to whom a goblin's success is bad news."""
    if not verdict(roll):
        return text.BLUE
    if rolls.outcome(roll) == "near_miss":
        return text.AMBER
    return (
        text.RED if rolls.is_failing(roll) == keys.on_players_side(roll.owner.key) else text.GREEN
    )


def _named(game: Game, party: Party, by: Member) -> str:
    return "the GM" if party == keys.THE_GM else escape(party.name) + _by(game, party, by)


def _by(game: Game, party: Party, by: Member) -> str:
    return f" (by {escape(by.name)})" if game.is_proxy(party, by) else ""


def _opening(game: Game, roll: Roll, *, for_gm: bool = False) -> list[str]:
    """Whatever the title had no room for, and then the dice."""
    # Someone else may open a roll of real dice, or another bot's, without having made it.
    by_proxy = roll.working and game.is_proxy(roll.owner, roll.by)
    is_titled = _purpose(roll).lower() in (roll.label.lower(), f"for {roll.label.lower()}")
    about = heading(
        "" if in_title(roll.owner.name, "") else bold(roll.owner.name),
        "" if is_titled and roll.base is not None else escape(roll.label),
        f"Rolled by {escape(roll.by.name)}" if by_proxy else "",
        from_post(roll),
    )
    dice = joined(_dice(game, roll), _natural(roll), _aim(game, roll, for_gm=for_gm))
    return [about, dice] if about else [dice]


def _dice(game: Game, roll: Roll) -> str:
    if roll.base is None:
        change = rolls.adjustment(roll)
        deed = f"add {change} to" if change > 0 else f"take {-change} off" if change else "keep"
        return f"This is for a roll of real dice: {deed} its total."
    if roll.critical:
        working = f"{roll.working} + {roll.critical.working}"
        return f"{escape(working)} = {number(roll.base + roll.critical.total)} · critical hit"
    if roll.working:
        return f"{escape(roll.working)} = {number(roll.base)}"
    base = number(roll.base)
    said = (
        f"{base}, {from_source(roll)}"
        if roll.source
        else f"Rolled {base}" + " at first" * bool(roll.steps)
    )
    return f"{said}, entered by {escape(roll.by.name)}" if _is_hearsay(game, roll) else said


def _natural(roll: Roll) -> str:
    """Unless the title says so."""
    if roll.natural == 20 and not rolls.succeeds_automatically(roll):
        return "natural 20"
    if roll.natural == 1 and not rolls.fails_automatically(roll):
        would_fail = rolls.fails_automatically(replace(roll, steps=()))
        return "natural 1" + (", but with a fate die the total counts" if would_fail else "")
    return ""


def _aim(game: Game, roll: Roll, *, for_gm: bool) -> str:
    is_known = roll.target is not None and (for_gm or not hit_points.hides_target(roll, game.rules))
    if roll.strike is None:
        return f"needs {number(roll.target)}" if is_known else ""
    victim = "" if in_title(roll.strike.on.name, "") else f"against {escape(roll.strike.on.name)}"
    luck = f" ({(roll.target or 0) - roll.luck} + {roll.luck} luck)" if roll.luck else ""
    return joined(victim, f"AC {roll.target}{luck}" if is_known else "")


def _is_hearsay(game: Game, roll: Roll) -> bool:
    """Whether the total came from someone who does not control the roll's owner."""
    if game.is_gm(roll.by.id):
        return False
    return not keys.on_players_side(roll.owner.key) or game.is_proxy(roll.owner, roll.by)


def _steps(game: Game, roll: Roll) -> list[str]:
    # A hidden NPC's stand-in has no pool, but is always asked.
    is_waiting = roll.live and (roll.owner == UNSEEN or bool(waiting_fumbles(game, roll)))
    lines = [_step(game, roll, step, is_waiting) for step in roll.steps[-_STEPS_SHOWN:]]
    if earlier := roll.steps[:-_STEPS_SHOWN]:
        net = amounts.signed(rolls.adjustment(replace(roll, steps=earlier)))
        lines.insert(0, f"{net} from {amounts.plural(len(earlier), 'earlier spend')}")
    return lines


def _step(game: Game, roll: Roll, step: Step, is_waiting: bool) -> str:
    traits = STEP_TRAITS[step.kind]
    dice = f"{'+' if traits.sign > 0 else '−'}{show_dice(step.die, step.faces)}"
    if step.who.key == roll.owner.key:
        noun = "fate die" if len(step.faces) == 1 else "fate dice"
        return f"{dice} {noun}{_by(game, step.who, step.by)}"
    line = f"{dice} {step_word(step.kind)} from {_named(game, step.who, step.by)}"
    if traits.paid_by != "other_side":
        return line
    answerer = _named(game, roll.owner, step.answered_by) if step.answered_by else ""
    if opposed := step.opposed:
        against = f"countered by {answerer} with {show_dice(opposed.die, (opposed.face,))}"
        left = rolls.worth(step)
        return f"{line}, {against}: −{left} stands" if left else f"~~{line}~~ {against}"
    if step.answer == "countered":
        return f"~~{line}~~ countered by {answerer}"
    if step.answer == "passed":
        return f"{line} · {answerer} let it stand"
    return f"{line} · **Counter or Pass?**" if is_waiting else line


def _effect(roll: Roll) -> list[str]:
    return [f"**Effect:** {escape(roll.effect)}"] if roll.effect else []


def _chances(game: Game, roll: Roll) -> str:
    owner = deciding(game, roll)
    if not owner or (one := rolls.rescue_chance(roll, 1, owner.die)) is None:
        return ""
    line = f"{text.percent(one)} to {goal(roll)} with one fate die"
    if 1 < (held := game.dice(owner.pool)) <= MOST_DICE:
        every = rolls.rescue_chance(roll, held, owner.die)
        if text.percent(every or one) != text.percent(one):
            line += f", {text.percent(every or one)} with {'both' if held == 2 else f'all {held}'}"
    return small(line)


def _buttons(game: Game, roll: Roll, shown: Roll) -> list[Row]:
    def id(action: str) -> str:
        return control_id(action, game.state.id, roll.id)

    extra = []
    if roll.strike and not roll.strike.resolved and roll.closed != "session":
        extra.append(Button("Resolve", id("resolve"), SUCCESS))
    if roll.source and roll.live and not roll.steps:
        extra.append(Button("Whose roll?", id("whose")))
    if roll.secret:
        extra.append(Button("Reveal", id("reveal"), DANGER))
    extra += health.blast_buttons(game, [roll])
    return [answer_buttons(game, roll), lone_spend_buttons(game, shown), extra]
