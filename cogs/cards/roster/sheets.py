"""What the panel says of a sheet."""

from bot.game import order
from bot.game.effects import armor_of, held_by
from bot.game.health import vitals_of
from bot.model import names
from bot.model.records import NamedRoll, Sheet
from bot.model.roll_kinds import is_d20
from bot.play.effects import by_hand
from bot.play.engine.turn import Turn
from bot.play.roster.sheets import Shown
from bot.words import amounts
from bot.words.damage import write_defence
from bot.words.details import show_sheet_changes
from bot.words.outcomes import number
from bot.words.sheets import short_dice, summary
from bot.words.vocabulary import reworded, with_own_fields
from cogs.cards import effects, pools
from cogs.cards.lines import dotted
from cogs.messaging import text
from cogs.messaging.text import escape

# The menu has them all, and a longer list would push it off a phone's screen.
_ROLLS_LISTED = 12
_NO_D20_ROLLS = "No named rolls yet. /sheet add saves a weapon, and /sheet import a whole sheet."
_NO_ROLLS = "No named rolls yet. /sheet add keeps one."


def embed(turn: Turn, shown: Shown) -> text.Embed:
    holder, actor, changes, removed = shown
    sheet = holder.sheet or Sheet()
    in_battle = turn.battle_in(turn.caller.channel) is not None
    told = show_sheet_changes(with_own_fields(changes, turn.rules.system))
    no_rolls = _NO_D20_ROLLS if is_d20(turn.rules.system) else _NO_ROLLS
    body = [
        "" if text.in_title(holder.name, "") else text.bold(holder.name),
        f"Saved: {escape(told)}." if told else "",
        f"It was {escape(short_dice(removed))}. /sheet add puts it back." if removed else "",
        _numbers(turn, shown, sheet),
        other_numbers(sheet) if is_d20(turn.rules.system) else "",
        ", ".join(write_defence(each, turn.rules.system) for each in sheet.defences),
        pools.summary(turn, actor) if actor and turn.session else "",
        "" if sheet.rolls else no_rolls,
        *_listing(sheet.rolls, [change.after for change in changes], in_battle=in_battle),
        *_effects(turn, shown),
    ]
    return text.embed(text.in_title(holder.name, "Sheet"), list(filter(None, body)))


def _numbers(turn: Turn, shown: Shown, sheet: Sheet) -> str:
    actor = shown.actor
    ac, luck = armor_of(turn, actor, turn.combatant(actor.key)) if actor else (sheet.ac, 0)
    ac = sheet.ac if ac is None else ac
    state = vitals_of(turn, shown.actor) if shown.actor else None
    health = "" if sheet.max_hp is None else f"Maximum hit points **{sheet.max_hp}**"
    numbers = dotted(
        "" if ac is None else f"AC **{ac}**" + (f" + {luck} luck" if luck else ""),
        f"Hit points **{number(state.hp)}/{state.maximum}**" if state else health,
        f"**{state.temp}** temporary" if state and state.temp else "",
    )
    if not is_d20(turn.rules.system):
        return reworded(numbers, turn.rules.system)
    if sheet.initiative is not None:
        numbers = dotted(numbers, f"Initiative **{amounts.signed(sheet.initiative)}**")
    return numbers or "No AC yet: /sheet edit sets it."


def other_numbers(sheet: Sheet) -> str:
    numbers = {"Touch": sheet.touch, "Flat-footed": sheet.flat_footed, "CMD": sheet.cmd}
    return dotted(*(f"{name} **{number(x)}**" for name, x in numbers.items() if x is not None))


def _listing(rolls: tuple[NamedRoll, ...], changed: list[object], *, in_battle: bool) -> list[str]:
    if in_battle and not changed:
        # The buttons have what a turn needs, and should be in view.
        return []
    listed = sorted(rolls, key=lambda each: (each.name not in changed, each.kind != "attack"))
    lines = [
        f"{text.bold(each.name)} {escape(names.shorten(summary(each), 120))}"
        for each in listed[:_ROLLS_LISTED]
    ]
    more = len(rolls) - _ROLLS_LISTED
    return [*lines, f"…and {more} more in the menu"] if more > 0 else lines


def _effects(turn: Turn, shown: Shown) -> list[str]:
    """A monster's are those of its kind in this battle."""
    battle = turn.battle_in(turn.caller.channel)
    everyone = turn.combatants(battle) if battle and not shown.actor else []
    alike_in_name = (x for x in everyone if turn.monster_called(x.who.name) == shown.holder)
    fighting = order.fighters_among(turn, alike_in_name)
    own = {x.actor.key: x.combatant for x in fighting if x.actor.monster == shown.holder}
    held = [x for key, combatant in own.items() for x in held_by(turn, key, combatant)]
    held += held_by(turn, shown.actor.key) if shown.actor else ()
    known = by_hand.seen_by_caller(turn) if held else []
    alike = {each.name: each for each in held if each in known}
    return [effects.described(turn, each, in_private=True) for each in alike.values()]
