"""The named rolls that a creature can use, and which of them a text means."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.game import indexes
from bot.game.game import Game
from bot.model import names
from bot.model.creature import Creature
from bot.model.errors import Answer, Question, Refusal
from bot.model.messages import say
from bot.model.records import Attack, NamedRoll, Sheet
from bot.model.roll_kinds import is_d20
from bot.model.spelling import spell_name
from bot.play.engine.turn import Turn
from bot.play.finding import choosing
from bot.play.table import character_access
from bot.readers.named_rolls import refuse_implied_d20
from bot.readers.roll_calls import names_in, without_summary
from bot.readers.roll_index import RollIndex, roll_index
from bot.readers.saves import split_save
from bot.readers.typed_rolls import TypedRoll, expanded, read_notation, read_rolls, with_extras
from bot.rules.kinds import DEATH_SAVE, amount_in_words, roll_key
from bot.rules.saved_attacks import SHENZI_SCREECH

_DEATH_SAVE = NamedRoll(0, "Death save", "1d20", kind="save")
_SAME_BONUS_TWICE = re.compile(r"1d20([-+][0-9]+)\1")


def known_attacks(game: Game) -> list[Attack]:
    return [SHENZI_SCREECH, *game.state.indexed(Attack, indexes.attack_names).things]


def on_sheet(sheet: Sheet) -> list[NamedRoll]:
    """The initiative modifier is a named roll too."""
    if sheet.initiative is None or called(sheet.rolls, "Initiative"):
        return list(sheet.rolls)
    initiative = NamedRoll(0, "Initiative", f"1d20{sheet.initiative:+}", kind="initiative")
    return [*sheet.rolls, initiative]


def in_play(game: Game, sheet: Sheet) -> list[NamedRoll]:
    """D1: that modifier is to a d20, so another game needs a named roll."""
    return on_sheet(sheet) if is_d20(game.rules.system) else list(sheet.rolls)


def extra_damage(sheet: Sheet) -> list[NamedRoll]:
    """H4: those that can be added to a hit. One from an earlier release may have no kind."""
    return [each for each in sheet.rolls if not (each.save or each.routine) and _is_damage(each)]


def _is_damage(named: NamedRoll) -> bool:
    if named.kind or "d20" in named.dice:
        return named.kind == "damage" and not split_save(named.dice)[1]
    return amount_in_words(f"{named.name} {named.dice}") == "damage"


def usable_by(turn: Turn, actor: Creature) -> list[NamedRoll]:
    """Their own, and on the GM's side the table's saved attacks of other names."""
    own = in_play(turn, actor.sheet)
    if not turn.by_gm or actor.on_players_side:
        return own
    taken = {spell_name(each.name).whole for each in own}
    return [*own, *(a for a in known_attacks(turn) if spell_name(a.name).whole not in taken)]


def index_for(turn: Turn, actor: Creature) -> RollIndex:
    return roll_index(tuple(usable_by(turn, actor)))


def called(rolls: Sequence[NamedRoll], name: str) -> NamedRoll | None:
    """By its whole name, or by another for the same roll."""
    key = roll_key(name)
    same = [each for each in rolls if roll_key(each.name) == key]
    return (names.named(name, same) or same)[0] if same else None


def read(turn: Turn, actor: Creature, text: str, *, aimed: bool) -> list[TypedRoll]:
    typed = _read(turn, actor, text, aimed=aimed)
    if not is_d20(turn.rules.system):
        unnamed = [each.expression for each in typed if not each.named]
        refuse_implied_d20(text, unnamed, turn.rules.system)
    return typed


def _read(turn: Turn, actor: Creature, text: str, *, aimed: bool) -> list[TypedRoll]:
    if text.endswith(")"):
        text = without_summary(text, index_for(turn, actor))
    said = DEATH_SAVE.match(text) if turn.rules.system == "5e" else None
    if said and not is_on_sheet(actor, text) and "d20" not in text.lower():
        return with_extras(_DEATH_SAVE, text[said.end() :].strip())
    # Unless it is aimed, "bite +4" is a d20+4 even at a table that has saved a Bite.
    if not (aimed and text[:1].isalpha()) and not is_on_sheet(actor, text):
        with suppress(Refusal):
            return read_notation(text)
    try:
        typed = read_rolls(text, index_for(turn, actor), partial(_pick, turn))
    except Refusal as refusal:
        if actor.withheld and text[:1].isalpha() and not isinstance(refusal, Question):
            why = character_access.why_closed(actor.name)
            raise Refusal("{why} Give dice, such as 1d20+5.", why=why) from None
        raise
    return _unless_counted_twice(turn, typed[0]) if len(typed) == 1 else typed


def chosen(turn: Turn, actor: Creature, named: NamedRoll, extras: str) -> list[TypedRoll]:
    return expanded(named, extras, index_for(turn, actor), partial(_pick, turn))


def _pick(turn: Turn, name: str, matches: Sequence[NamedRoll]) -> NamedRoll:
    return choosing.one_of(turn, name, matches, choosing.by_name)


def is_on_sheet(actor: Creature, text: str) -> bool:
    own = on_sheet(actor.sheet)
    return bool(own and names_in(text, roll_index(tuple(own))))


def _unless_counted_twice(turn: Turn, typed: TypedRoll) -> list[TypedRoll]:
    """Someone whose Stealth is +4 may well type "stealth +4" for the whole roll."""
    saved = typed.named
    twice = _SAME_BONUS_TWICE.fullmatch(typed.expression.text)
    if not (saved and twice):
        return [typed]
    # On an attack, so little is for flanking or a charge.
    is_usual = saved.kind == "attack" and abs(int(twice[1])) <= 2
    if is_usual or [each.expression.text for each in with_extras(saved)] != [f"1d20{twice[1]}"]:
        return [typed]
    offered = [Answer(f"Just {twice[1]}", "once"), Answer(f"{twice[1]} on top", "twice")]
    meant = turn.ask(
        "bonus",
        say("Your sheet has {name} at {bonus} already.", name=saved.name, bonus=twice[1]),
        offered,
    )
    if meant == "twice":
        return [typed]
    once = replace(with_extras(saved)[0].expression, target=typed.expression.target)
    return [typed._replace(expression=once)]
