"""Why a rule forbids a spend, and what to do instead."""

from typing import assert_never

from bot.model import keys
from bot.model.creature import Creature
from bot.model.messages import Message, joined, say
from bot.model.records import Roll
from bot.rules.fumbling import NoFumble
from bot.rules.helping import NoHelp
from bot.words import amounts
from bot.words.alignments import ALIGNMENTS
from bot.words.rolls import WHY_CLOSED

_MORE_FOR_THE_GM = {
    "die": say("Each die awarded to a player brings the GM one."),
    "award": say("Each award to the players brings the GM one."),
    "off": say("At this table, more come only with the next session."),
}


def no_help(reason: NoHelp, helper: Creature, roller: Creature, roller_dice: int) -> Message:
    match reason:
        case "own_roll" if roller_dice:
            return say(
                "That is {name}'s own roll. Add a die to it with /fate spend.", name=helper.name
            )
        case "own_roll":
            return say(
                "That is {name}'s own roll, and {name} has no fate dice left. Help is for an ally "
                "to press, or the GM can award a die.",
                name=helper.name,
            )
        case "helper_unaligned":
            return say(
                "The GM's own dice cannot help, having no alignment. Name the character or NPC who "
                "helps in /fate help."
            )
        case "roller_unaligned":
            return say("That roll is the GM's, and has no alignment to share. Try Fumble.")
        case "has_dice":
            held = amounts.fate_dice(roller_dice)
            return say(
                "{name} still has {held}. Help is for those with none.", name=roller.name, held=held
            )
        case "no_aspect":
            return say(
                "{helper} cannot help {roller}. Help needs an alignment in common, such as both "
                "good or both chaotic, so someone else has to press it.",
                helper=_aligned(helper),
                roller=_aligned(roller),
            )
        case "has_helper":
            return say("Someone else is helping with that roll already, and it takes one helper.")
    assert_never(reason)


def no_fumble(reason: NoFumble, actor: Creature) -> Message:
    match reason:
        case "own_side" if actor.character:
            return say(
                "On a player's roll, Fumble is for the GM, who spends a die to lower it. A player "
                "fumbles only the GM's rolls, by pressing Fumble on one of those."
            )
        case "own_side":
            return say("That roll is on the GM's own side. A GM fumbles a player's roll.")
        case "has_fumbled":
            return say(
                "{name} has fumbled that roll already. It is one die each per roll.",
                name=actor.name,
            )
        case "at_zero":
            return say("That roll is at 0 already and can go no lower, so nothing was spent.")
    assert_never(reason)


def _aligned(actor: Creature) -> str:
    assert actor.alignment is not None
    return f"{actor.name} ({ALIGNMENTS[actor.alignment].lower()})"


def too_few(actor: Creature, held: int, dice: int, mirror: str = "die") -> Message:
    holder = keys.THE_GM.name if actor.uses_gms_dice else actor.name
    if held:
        return say(
            "{holder} has only {amount}, not {dice}. Spend {held} or fewer.",
            holder=holder,
            amount=amounts.fate_dice(held),
            dice=dice,
            held=held,
        )
    if actor.uses_gms_dice:
        return say(
            "The GM has no fate dice left. {more}",
            more=_MORE_FOR_THE_GM[mirror],
        )
    if actor.character is None:
        return say(
            "{holder} has no fate dice left, and the GM's dice cannot aid this NPC.", holder=holder
        )
    return say(
        "{holder} has no fate dice left. The GM can award more, and an ally can help.",
        holder=holder,
    )


def out_of_reach(name: str, roll: Roll) -> Message:
    """Why a die that names no roll does not go on someone's last."""
    if roll.story:
        return say(
            "{name}'s last roll was a Story roll, and fate dice never touch those.", name=name
        )
    if roll.closed:
        closed = say("{name}'s last roll is closed: {why}.", name=name, why=WHY_CLOSED[roll.closed])
        return (
            closed
            if roll.closed == "resolved"
            else joined([closed, say("A GM can use /gm reopen.")])
        )
    if roll.counts:
        return say("{name}'s last roll is in another channel or thread.", name=name)
    return say("{name}'s last roll does not count.", name=name)
