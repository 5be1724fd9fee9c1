"""A called check's card, which fills in as people answer."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.game.game import Game, recast
from bot.game.secrecy import mask
from bot.model import keys
from bot.model.records import Check, Party, Roll
from bot.play.checks.called_checks import CheckEvent
from bot.play.engine.turn import Turn
from bot.rules import checks, rolls
from bot.words.outcomes import number, verdict_word
from cogs.cards import audience, health, lines
from cogs.cards.lines import DENSITIES, Density, dotted, small
from cogs.cards.rolls import roll_buttons, roll_lines, spends
from cogs.cards.rolls.roll_lines import arithmetic
from cogs.messaging import text
from cogs.messaging.reply import PRIMARY, SECONDARY, Reply, Row

_ANSWERS_WITH_DICE = 6


def check_reply(turn: Turn, event: CheckEvent) -> Reply:
    check = event.check
    reply = check_card(turn, check)
    if event.entry.kind == "check":
        asked = filter(None, map(turn.creature, check.asked))
        reply.pings = list(dict.fromkeys(actor.player for actor in asked if actor.player))
        reply.content = text.mentions(reply.pings)
        if check.secret:
            return audience.behind_private_reply(reply)
    elif audience.is_remote(turn, check) or (turn.caller.answers and check.card):
        return audience.private_copy(reply, replaces=True)
    else:
        reply.replaces = True
    return reply


def check_card(game: Game, check: Check, *, for_gm: bool = False) -> Reply:
    """`for_gm` is a private look, which shows a secret DC and what it would come to."""
    stored = game.lines_of(check.id)
    shown = [recast(each, partial(mask, game)) for each in stored]
    dc = check.dc if for_gm else checks.known_dc(check)
    by_id = {roll.id: roll if roll.damage else replace(roll, target=dc) for roll in shown}
    answered = {key: by_id[roll.id] for key, roll in checks.answers(stored).items()}
    answers = [answered[party.key] for party in check.asked if party.key in answered]
    unheard = checks.yet_to_answer(check, stored)
    silent = [mask(game, party) for party in unheard if check.closed or game.creature(party)]
    damage = next((roll for roll in shown if roll.damage), None)
    left = health.left_by(game, stored, for_gm=for_gm)
    densities = DENSITIES[len(check.asked) > _ANSWERS_WITH_DICE :]

    def draw(at: int) -> list[str]:
        density = densities[at]
        return [
            "" if text.in_title(check.what, "") else text.bold(check.what),
            _damage(damage, density) if damage else "",
            *(_answer(game, roll, damage, density, dc is not None) for roll in answers),
            _silent(check, silent, density),
            left,
        ]

    body = list(filter(None, text.fitted(draw, len(densities))))
    made = [] if dc is None else [bool(checks.is_made(roll)) for roll in answers]
    is_over = check.closed or not silent
    footer = "Closed" if check.closed else "The DC is secret until the GM closes it" * check.secret
    title = f"{_name(check, dc)}: {_tally(answers, made) if is_over else _count(answers, check)}"
    embed = text.embed(title, body, _colour(answers, made) if is_over else text.BLUE, footer)
    return Reply(embed, _rows(game, check, stored, shown, bool(silent)), card_of=check)


def _name(check: Check, dc: int | None) -> str:
    what = text.in_title(check.what, "Check")
    return what if dc is None else f"{what}, DC {number(dc)}"


def _count(answers: Sequence[Roll], check: Check) -> str:
    return f"{len(answers)} of {len(check.asked)} answered"


def _tally(answers: Sequence[Roll], made: Sequence[bool]) -> str:
    if made:
        return f"{sum(made)} of {len(made)} made it"
    totals = [rolls.total(roll) or 0 for roll in answers if not roll.story]
    if len(totals) > 1:
        return f"highest {number(max(totals))}, lowest {number(min(totals))}"
    return number(totals[0]) if len(answers) == len(totals) == 1 else f"{len(answers)} answered"


def _colour(answers: Sequence[Roll], made: Sequence[bool]) -> int:
    """From the players' side, to whom a goblin's save is bad news."""
    good = {keys.on_players_side(r.owner.key) == ok for r, ok in zip(answers, made, strict=False)}
    if len(good) != 1:
        return text.AMBER if good else text.BLUE
    return text.GREEN if good.pop() else text.RED


def _damage(damage: Roll, density: Density) -> str:
    line = f"Damage: {arithmetic(damage, density._replace(with_dice=False))}, half on a save"
    return f"{line}\n{small(text.escape(damage.working))}" if density.with_dice else line


def _answer(game: Game, roll: Roll, damage: Roll | None, density: Density, has_dc: bool) -> str:
    who = f"**{lines.shown_name(roll.owner.name, density)}**"
    result = verdict_word(rolls.outcome(roll), roll.kind)
    made = checks.is_made(roll)
    if damage and has_dc and made is not None:
        result += f", takes **{checks.damage_taken(rolls.total(damage) or 0, made=made)}**"
    if roll.story:
        return dotted(who, f"Story **{roll.base}**", result) + roll_lines.narration(roll, density)
    line = dotted(who, arithmetic(roll, density._replace(with_dice=False)), result)
    if not density.with_detail:
        return line
    # The rest goes under it, so that a phone has each answer on one line.
    has_modifier = roll.base != roll.natural or "+" in roll.working
    is_bare = not has_modifier and not keys.on_players_side(roll.owner.key)
    notes = dotted(
        text.escape(roll.working) if density.with_dice else "",
        roll_lines.natural(roll),
        "no modifier" * (is_bare and density.with_dice),
        roll_lines.chance(game, roll),
    )
    return "\n".join(filter(None, (dotted(line, spends.waiting(game, roll)), small(notes))))


def _silent(check: Check, silent: Sequence[Party], density: Density) -> str:
    who = ", ".join(lines.shown_name(party.name, density) for party in silent)
    return who and f"{'No answer from' if check.closed else 'Waiting for'} **{who}**"


def _rows(
    game: Game, check: Check, stored: Sequence[Roll], shown: Sequence[Roll], is_waiting: bool
) -> list[Row]:
    is_open = not check.closed
    is_untold = any(roll.story and not roll.story.narration for roll in stored)
    has_more = is_waiting or check.secret or any(roll.live for roll in stored)
    offers = (
        (is_open and is_waiting, "Roll", "check_roll", PRIMARY),
        (is_open and is_waiting and game.rules.story, "Story Dice", "check_story", SECONDARY),
        (is_untold and game.rules.story, "Narrate", "check_narrate", SECONDARY),
        (is_open and has_more, "Close", "check_close", SECONDARY),
    )
    return [
        roll_buttons.card_answer_buttons(game, check.id, stored),
        roll_buttons.offered(game, check.id, offers),
        roll_buttons.spend_buttons(game, check.id, shown),
    ]
