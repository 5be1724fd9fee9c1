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
from bot.words.actions import number, verdict
from bot.words.entries import show_dice
from bot.words.rolls import PLAIN_ROLL_MARK, WHY_CLOSED, roll_name, step_word
from cogs.ui import text
from cogs.ui.cards import health, pools
from cogs.ui.cards.line_buttons import answer_buttons
from cogs.ui.cards.lines import from_post, from_source
from cogs.ui.reply import DANGER, PRIMARY, SECONDARY, SUCCESS, Button, Reply, Row, control_id
from cogs.ui.text import bold, escape

_COLOURS = {"success": text.GREEN, "near_miss": text.AMBER, "failure": text.RED}
_STEPS_SHOWN = 12


def card(game: Game, roll: Roll, *, for_gm: bool = False) -> Reply:
    shown = game.roll_now(roll) if for_gm else as_public(game, roll)
    lines = [*_opening(game, shown, for_gm=for_gm), *_steps(game, shown), *_effect(shown)]
    lines += filter(None, [health.left_by(game, [roll], for_gm=for_gm)])
    if outlook := _outlook(game, shown):
        lines += ["", *outlook]
    state = f"Closed: {WHY_CLOSED[roll.closed]}" if roll.closed else "Open"
    footer = f"{roll_name(roll.id)} · {state}" + (" · Secret" if roll.secret else "")
    embed = text.embed(_headline(roll), lines, _colour(roll), footer)
    return Reply(embed, _buttons(game, roll), private=roll.secret, card_of=roll)


def plain_card(game: Game, roll: Roll, hint: str) -> Reply:
    embed = text.embed(
        _headline(roll), _opening(game, roll), _colour(roll), f"{PLAIN_ROLL_MARK}. {hint}"
    )
    return Reply(embed, private=roll.secret)


def receipt(game: Game, roll: Roll, told: list[str], link: str) -> Reply:
    """What has just happened to it, or with nothing `told`, the roll so far."""
    shown = as_public(game, roll)
    lines = [*told] or [*_opening(game, shown), *_steps(game, shown)]
    lines += filter(None, [health.left_by(game, [roll])])
    lines = [*lines, *_outlook(game, shown), link]
    embed = text.embed(_headline(roll), lines, _colour(roll))
    return Reply(embed, _buttons(game, roll), echo_of=roll) if roll.live else Reply(embed)


def spenders_shown(roll: Roll) -> list[Party]:
    """Whose dice the card counts: whoever has paid, and the owner if they have reason to."""
    if roll.steps:
        paid = [step.who for step in roll.steps[-_STEPS_SHOWN:]]
        return list({party.key: party for party in (roll.owner, *paid)}.values())
    return [roll.owner] if roll.live and rolls.outcome(roll) in ("failure", "near_miss") else []


def as_public(game: Game, roll: Roll) -> Roll:
    return recast(roll, partial(mask, game))


def _outlook(game: Game, roll: Roll) -> list[str]:
    """The chance of a rescue, and what everyone has left."""
    # A closed roll's card is not edited again, so it says nothing that could go out of date.
    if not (game.rules.fate and roll.live):
        return []
    spenders = filter(None, map(game.actor, spenders_shown(roll)))
    return [*_chances(game, roll), *pools.fate_left(game, spenders)]


def _headline(roll: Roll) -> str:
    total = rolls.total(roll)
    if total is None:
        return f"{amounts.signed(rolls.adjustment(roll))} to the roll"
    if rolls.is_amount(roll):
        return f"{total} {roll.kind or 'damage'}"
    word = verdict(roll).capitalize()
    is_natural = rolls.fails_automatically(roll) or rolls.succeeds_automatically(roll)
    why = f" (natural {roll.natural})" if is_natural else ""
    return f"{number(total)} · {word}{why}" if word else number(total)


def _colour(roll: Roll) -> int:
    if rolls.fails_automatically(roll):
        return text.RED
    return _COLOURS.get(rolls.outcome(roll) or "", text.BLUE)


def _named(game: Game, party: Party, by: Member) -> str:
    return escape(party.name) + (f" (by {escape(by.name)})" if game.is_proxy(party, by) else "")


def _opening(game: Game, roll: Roll, *, for_gm: bool = False) -> list[str]:
    # Someone else may open a roll of real dice, or another bot's, without having made it.
    by_proxy = roll.working and game.is_proxy(roll.owner, roll.by)
    who = bold(roll.owner.name) + (f" (by {escape(roll.by.name)})" if by_proxy else "")
    lines = [" · ".join(filter(None, (who, escape(roll.label), from_post(roll))))]
    if roll.victims and hit_points.hides_target(roll, game.rules) and not for_gm:
        lines.append(f"Against {escape(roll.victims[0].name)}")
    elif (strike := roll.strike) and roll.target is not None:
        luck = (
            f" ({roll.target - strike.ac_bonus} + {strike.ac_bonus} luck)"
            if strike.ac_bonus
            else ""
        )
        lines.append(f"Against {escape(strike.on.name)}, AC {roll.target}{luck}")
    elif roll.target is not None:
        lines.append(f"Target {roll.target}")
    if roll.source:
        lines.append(f"{roll.base}, {from_source(roll)}")
    elif roll.critical and roll.base is not None:
        working = f"{roll.working} + {roll.critical.working}"
        lines.append(f"{escape(working)} = {roll.base + roll.critical.total} · critical hit")
    elif roll.working:
        lines.append(f"{escape(roll.working)} = {roll.base}")
    elif roll.base is not None:
        lines.append(f"Rolled {roll.base}")
    else:
        lines.append("Apply this to the dice you rolled.")
    if roll.base is not None and not roll.working and _is_hearsay(game, roll):
        lines[-1] += f", entered by {escape(roll.by.name)}"
    if roll.natural == 20:
        lines[-1] += " · natural 20"
    elif roll.natural == 1 and not rolls.fails_automatically(roll):
        would_fail = rolls.fails_automatically(replace(roll, steps=()))
        lines[-1] += " · natural 1" + (", lifted by a fate die" if would_fail else "")
    return lines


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
    dice, who = show_dice(step.die, step.faces), _named(game, step.who, step.by)
    traits = STEP_TRAITS[step.kind]
    line = f"{'+' if traits.sign > 0 else '−'}{dice} {step_word(step.kind)} from {who}"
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
        return f"{line}, passed by {answerer}"
    return f"{line}, **awaiting Counter or Pass**" if is_waiting else line


def _effect(roll: Roll) -> list[str]:
    return [f"**Effect:** {escape(roll.effect)}"] if roll.effect else []


def _chances(game: Game, roll: Roll) -> list[str]:
    owner = game.actor(roll.owner) if roll.live and roll.target is not None else None
    held = game.dice(owner.pool) if owner and not hit_points.hides_target(roll, game.rules) else 0
    if not owner or not held or (one := rolls.rescue_chance(roll, 1, owner.die)) is None:
        return []
    goal = "hit" if roll.strike or roll.kind == "attack" else "succeed"
    line = f"Chance to {goal}: {text.percent(one)} with one fate die"
    if 1 < held <= MOST_DICE:
        every = rolls.rescue_chance(roll, held, owner.die)
        line += f", {text.percent(every or one)} with all {held}"
    return [line]


def _buttons(game: Game, roll: Roll) -> list[Row]:
    """A closed roll keeps its buttons, greyed, so that pressing one explains why it is closed."""

    def id(action: str) -> str:
        return control_id(action, game.state.id, roll.id)

    main = []
    if game.rules.fate:
        main.append(Button("Add fate die", id("boost"), PRIMARY if roll.live else SECONDARY))
        main.append(Button("Fumble", id("fumble")))
        if roll.live and keys.kind(mask(game, roll.owner).key) in ("pc", "npc"):
            main.append(Button("Help", id("help")))
    extra = []
    if roll.strike and not roll.strike.resolved and roll.closed != "session":
        extra.append(Button("Resolve", id("resolve"), SUCCESS))
    if roll.source and roll.live and not roll.steps:
        extra.append(Button("Whose roll?", id("whose")))
    if roll.secret:
        extra.append(Button("Reveal", id("reveal"), DANGER))
    return [answer_buttons(game, roll), main, extra + health.blast_buttons(game, [roll])]
