"""What autocomplete offers for named rolls, targets, checks and sheets."""

from collections.abc import Iterable
from contextlib import suppress

from bot.game import order
from bot.model import limits, names
from bot.model.errors import Refusal
from bot.model.records import NamedRoll
from bot.model.roll_kinds import is_d20
from bot.play.checks import called_checks
from bot.play.engine.turn import Turn
from bot.play.finding import actors
from bot.play.queries import creature_suggestions, suggestions
from bot.play.queries.suggestions import MOST, Option, Ranked, TypedOptions
from bot.play.rolls import named_rolls, rollers, rolling
from bot.play.rolls.open_rolls import session_rolls
from bot.play.roster import sheets
from bot.readers.roll_calls import around_name, names_in
from bot.readers.roll_index import roll_index
from bot.readers.typed_rolls import read_notation
from bot.rules.saved_attacks import is_screech
from bot.store.finders import typed_lately
from bot.words.sheets import summary

# How many of the table's rolls count as "lately".
_LATELY = 1_000


async def dice(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    """Named rolls, then what was typed lately. Extras after a name are carried along."""
    text = names.one_line(typed.text)
    done, semicolon, last = text.rpartition(";")
    before = f"{done}; " if semicolon else ""
    usable = [x for x in _usable(turn, typed) if is_d20(turn.rules.system) or not is_screech(x)]
    known = roll_index((*_of_foe_on_turn(turn, typed), *usable))
    count, name, extras = around_name(last.strip(), known)
    found = known.completions(name, MOST) if not last.strip() or name else []
    options = [_described(f"{before}{count}{each.name}{extras}", each) for each in found]
    if name and not (count or extras):
        options += [
            Option(f"{before}{each.name} single", f"{before}{each.name} single")
            for each in found
            if each.kind == "attack" and "/" in each.dice
        ]
    if turn.has_table:
        since = turn.table.last_roll - _LATELY
        sits_out = turn.member_id in turn.sitting_out
        lately = await typed_lately(
            turn.store, turn.state.id, turn.member_id, since, as_player=sits_out
        )
        wanted = names.fold(text)
        options += [Option(each, each) for each in lately if wanted in names.fold(each)]
    # A client picks the first on Enter, which must not drop the "Vex" of "longsword Vex".
    if " " in name and options and not known.partial(name):
        options.insert(0, Option(text, text))
    with suppress(Refusal):
        # Nor may it swap whole dice for others.
        if not names_in(text, known) and read_notation(text):
            options.insert(0, Option(text, text))
    unique: dict[str, Option] = {}
    for option in options:
        unique.setdefault(names.fold(str(option.value)), option)
    return Ranked(unique.values())


async def attacks(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    usable = _usable(turn, typed) if turn.by_gm else []
    return suggestions.by_name(typed, (each for each in usable if each.kind == "attack"))


async def own_named_rolls(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    sheet = (await sheets.show(typed.others.get("who")).run(turn)).holder.sheet
    return suggestions.by_name(typed, sheet.rolls if sheet else ())


async def sheet_holders(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    characters = await suggestions.changeable_characters(turn, typed)
    npcs = await suggestions.saved_npcs(turn, typed)
    return Ranked((*characters, *npcs, *await creature_suggestions.monsters(turn, typed)))


async def check_names(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    known = called_checks.known_checks(turn, turn.party()).things if turn.by_gm else []
    return suggestions.by_name(typed, known)


async def closed_rolls(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    recent = await session_rolls(turn) if turn.by_gm else []
    return suggestions.by_number(turn, filter(rolling.may_reopen, recent))


def _described(value: str, roll: NamedRoll) -> Option:
    label = f"{value} ({summary(roll)})"
    fits = len(label.encode("utf-16-le")) <= 2 * limits.LOOKUP_LENGTH
    return Option(label if fits else value, value)


def _of_foe_on_turn(turn: Turn, typed: TypedOptions) -> list[NamedRoll]:
    if not turn.by_gm or typed.others.get("character") or typed.others.get("npc"):
        return []
    foes = order.foes_on_turn(turn, turn.caller.channel)
    return named_rolls.in_play(turn, foes[0].sheet) if foes else []


def _usable(turn: Turn, typed: TypedOptions) -> list[NamedRoll]:
    character, npc = typed.others.get("character"), typed.others.get("npc")
    if turn.session is None and not (character or npc):
        own = turn.characters_of(turn.member_id)
        return [
            roll for each in own if each.sheet for roll in named_rolls.in_play(turn, each.sheet)
        ]
    with suppress(Refusal):
        if turn.session is None:
            able = [rollers.out_of_play(turn, "", character, npc)]
        elif npc and (kind := rollers.monsters(turn, npc)):
            able = kind[:1]
        else:
            own_actors = [] if character or npc else actors.own_actors(turn)
            able = own_actors or [actors.acting(turn, character, npc)]
        theirs = (roll for x in able for c in turn.companions_of(x.key) for roll in c.sheet.rolls)
        return [*(roll for each in able for roll in named_rolls.usable_by(turn, each)), *theirs]
    return []
