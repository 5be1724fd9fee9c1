"""A check's answers as rows and buttons, on its own card or on the action's that called it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.game.game import Game
from bot.game.secrecy import mask
from bot.model import keys
from bot.model.records import Check, Party, Roll
from bot.rules import checks, impacts, rolls
from bot.words.effects import edges
from bot.words.outcomes import verdict_word
from bot.words.vocabulary import reworded
from cogs.cards.lines import Density, dotted, shown_name, small
from cogs.cards.rolls import blows, roll_lines, spends
from cogs.cards.rolls.roll_buttons import Offer
from cogs.cards.rolls.roll_lines import arithmetic
from cogs.messaging import text
from cogs.messaging.reply import PRIMARY, SECONDARY


class ShownCheck(NamedTuple):
    """Under the names that its readers may know, and with the DC only if they may."""

    game: Game
    check: Check
    dc: int | None
    damage: Roll | None
    answers: Sequence[Roll]
    silent: Sequence[Party]
    for_gm: bool

    @property
    def made(self) -> list[bool]:
        return [] if self.dc is None else [bool(checks.is_made(each)) for each in self.answers]

    @property
    def is_waiting(self) -> bool:
        return bool(self.silent) and not self.check.closed

    @property
    def asked(self) -> str:
        return text.escape(self.check.what) + reworded(f", DC {self.dc}", self.game.rules.system)

    @property
    def on_a_save(self) -> str:
        said = "none on a save" if self.check.negates else "half on a save"
        return reworded(said, self.game.rules.system)


def show(
    game: Game, check: Check, stored: Sequence[Roll], shown: Sequence[Roll], *, for_gm: bool
) -> ShownCheck:
    dc = check.dc if for_gm else checks.known_dc(check)
    by_id = {roll.id: roll for roll in shown}
    answered = checks.answers(check, stored)
    answers = [
        replace(by_id[answered[x.key].id], target=dc) for x in check.asked if x.key in answered
    ]
    unheard = checks.yet_to_answer(check, stored)
    silent = [mask(game, party) for party in unheard if check.closed or game.creature(party)]
    return ShownCheck(game, check, dc, checks.damage_of(check, shown), answers, silent, for_gm)


def damage_row(shown: ShownCheck, density: Density) -> str:
    if (damage := shown.damage) is None:
        return ""
    total = arithmetic(damage, density._replace(with_dice=False))
    sort = blows.shown(shown.game, impacts.of_amount(damage), None).as_rolled()
    said = f"Damage: {total} {sort}".rstrip()
    line = dotted(f"{said}, {shown.on_a_save}", spends.waiting(shown.game, damage))
    return f"{line}\n{small(text.escape(damage.working))}" if density.with_dice else line


def answer_rows(shown: ShownCheck, density: Density) -> list[str]:
    rows = [_answer(shown, roll, density) for roll in shown.answers]
    who = ", ".join(shown_name(party.name, density) for party in shown.silent)
    state = "No answer from" if shown.check.closed else "Waiting for"
    return [*rows, f"{state} **{who}**"] if who else rows


def beneath_a_line(shown: ShownCheck, density: Density, *, with_damage: bool = True) -> list[str]:
    """All of a save that is on an action's card."""
    if not density.with_detail:
        return [f"↳ {row}" for row in answer_rows(shown, density)]
    asked = f"↳ {shown.asked}"
    if not with_damage:
        return [f"{asked}, {shown.on_a_save}", *answer_rows(shown, density)]
    return [asked, *filter(None, [damage_row(shown, density)]), *answer_rows(shown, density)]


def offers(game: Game, *, is_waiting: bool, is_untold: bool, may_close: bool) -> list[Offer]:
    return [
        (is_waiting, "Roll", "check_roll", PRIMARY),
        (is_waiting and game.rules.story, "Story Dice", "check_story", SECONDARY),
        (is_untold and game.rules.story, "Narrate", "check_narrate", SECONDARY),
        (may_close, "Close", "check_close", SECONDARY),
    ]


def _answer(shown: ShownCheck, roll: Roll, density: Density) -> str:
    game, who = shown.game, f"**{shown_name(roll.owner.name, density)}**"
    result, parts = verdict_word(rolls.outcome(roll), roll.kind), ""
    if shown.damage and shown.dc is not None and checks.is_made(roll) is not None:
        impact = impacts.of_save(roll, shown.damage, shown.check)
        blow = blows.shown(game, impact, next(iter(roll.guards), None), for_gm=shown.for_gm)
        is_told = density.with_detail
        result += f", takes {blow.in_sum() if is_told else f'**{blow.taken.hit_points}**'}"
        is_uneven = blow.shares[1:] and any(share.why for share in blow.shares)
        parts = small(dotted(*blow.parts())) if is_uneven and is_told else ""
    if roll.story:
        said = dotted(who, f"Story **{roll.base}**", result) + roll_lines.narration(roll, density)
        return "\n".join(filter(None, (said, parts)))
    line = dotted(who, arithmetic(roll, density._replace(with_dice=False)), result)
    if not density.with_detail:
        return line
    # The rest goes under it, so that a phone has each answer on one line.
    has_modifier = roll.base != roll.natural or "+" in roll.working
    is_bare = not has_modifier and not keys.on_players_side(roll.owner.key)
    notes = dotted(
        text.escape(roll.working) if density.with_dice else "",
        *map(text.escape, edges(roll.modifiers)),
        roll_lines.natural(roll),
        "no modifier" * (is_bare and density.with_dice),
        roll_lines.chance(game, roll),
    )
    return "\n".join(filter(None, (dotted(line, spends.waiting(game, roll)), parts, small(notes))))
