"""Why a rule forbids a spend, and what to do instead."""

from typing import assert_never

from bot.model import keys
from bot.model.actor import Actor
from bot.rules.fumbling import NoFumble
from bot.rules.helping import NoHelp
from bot.words import amounts
from bot.words.alignments import ALIGNMENTS

_MORE_FOR_THE_GM = {
    "die": "Each die awarded to a player brings the GM one.",
    "award": "Each award to the players brings the GM one.",
    "off": "At this table, more come only with the next session.",
}


def no_help(reason: NoHelp, helper: Actor, roller: Actor, roller_dice: int) -> str:
    match reason:
        case "own_roll" if roller_dice:
            return f"That is {helper.name}'s own roll. Add a die to it with /fate spend."
        case "own_roll":
            return (
                f"That is {helper.name}'s own roll, and {helper.name} has no fate dice left. "
                "Help is for an ally to press, or the GM can award a die."
            )
        case "helper_unaligned":
            return (
                "The GM's own dice cannot help, having no alignment. Name the character or "
                "NPC who helps in /fate help."
            )
        case "roller_unaligned":
            return "That roll is the GM's, and has no alignment to share. Try Fumble."
        case "has_dice":
            held = amounts.fate_dice(roller_dice)
            return f"{roller.name} still has {held}. Help is for those with none."
        case "no_aspect":
            return (
                f"{_aligned(helper)} cannot help {_aligned(roller)}. Help needs an alignment in "
                "common, such as both good or both chaotic, so someone else has to press it."
            )
        case "has_helper":
            return "Someone else is helping with that roll already, and it takes one helper."
    assert_never(reason)


def no_fumble(reason: NoFumble, actor: Actor) -> str:
    match reason:
        case "own_side" if actor.character:
            return (
                "On a player's roll, Fumble is for the GM, who spends a die to lower it. A player "
                "fumbles only the GM's rolls, by pressing Fumble on one of those."
            )
        case "own_side":
            return "That roll is on the GM's own side. A GM fumbles a player's roll."
        case "has_fumbled":
            return f"{actor.name} has fumbled that roll already. It is one die each per roll."
        case "at_zero":
            return "That roll is at 0 already and can go no lower, so nothing was spent."
    assert_never(reason)


def _aligned(actor: Actor) -> str:
    assert actor.alignment is not None
    return f"{actor.name} ({ALIGNMENTS[actor.alignment].lower()})"


def too_few(actor: Actor, held: int, dice: int, mirror: str = "die") -> str:
    holder = keys.THE_GM.name if actor.pool == keys.GM else actor.name
    if held:
        return f"{holder} has only {amounts.fate_dice(held)}, not {dice}. Spend {held} or fewer."
    if actor.pool == keys.GM:
        return f"The GM has no fate dice left. {_MORE_FOR_THE_GM[mirror]}"
    if actor.character is None:
        return f"{holder} has no fate dice left, and the GM's dice cannot aid this NPC."
    return f"{holder} has no fate dice left. The GM can award more, and an ally can help."
