"""What autocomplete offers. Discord checks no permission first, so each list does it here."""

import re
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from bot.play import actors, attacks, awards, history, tables
from bot.play.characters import EVERYONE
from bot.play.describe import describe
from bot.play.open_rolls import session_rolls, visible_open_rolls
from bot.play.referee import query
from bot.play.turn import Turn
from bot.rules import keys, names, rolls
from bot.rules.alignment import ALIGNMENTS, TRIGGERS, triggers_of
from bot.rules.game import Actor
from bot.rules.records import Character, Combatant, Roll
from bot.rules.secrecy import is_hidden, mask
from bot.store.history import Logged, find_entry, scan
from bot.store.lookups import sessions_of

MOST = 25


class Option(NamedTuple):
    label: str
    value: str | int


class Typed(NamedTuple):
    """The text in the option being filled, and in the command's other options."""

    text: str
    others: dict[str, str]


Source = Callable[[Turn, Typed], Awaitable[Iterable[Option]]]


@query
async def suggest(turn: Turn, source: Source, typed: Typed) -> list[Option]:
    """The best matches: exact, by beginning, by word, anywhere, then slips of the finger."""
    options = list(await source(turn, typed))
    wanted = names.fold(typed.text)
    if not wanted:
        return options[:MOST]
    ranked = []
    begins_word = re.compile(rf"(?<!\w){re.escape(wanted)}").search
    for option in options:
        # The value comes first, since labels share words such as "level" and "neutral".
        value, label = names.fold(str(option.value)), names.fold(option.label)
        if wanted in value:
            rank = 0 if value == wanted else 1 if value.startswith(wanted) else 2
            ranked.append(((rank, not begins_word(value)), option))
        elif wanted in label:
            ranked.append(((3, not begins_word(label)), option))
    # A number that is nearly right is another roll or entry altogether.
    if ranked or wanted.lstrip("#").isdecimal():
        return [option for _, option in sorted(ranked, key=lambda pair: pair[0])[:MOST]]
    by_value = {str(option.value): option for option in options}
    near = names.closest(wanted, [_Value(value) for value in by_value], cutoff=0.6)
    return [by_value[value] for value in near]


async def acting_characters(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _named(turn.party() if turn.by_gm else actors.own_actors(turn))


async def editable_characters(turn: Turn, typed: Typed) -> Iterable[Option]:
    here = {seat.character_id for seat in turn.seats()} if turn.by_gm else set()
    return _sheets(c for c in turn.characters() if c.player == turn.member_id or c.id in here)


async def joinable_characters(turn: Turn, typed: Typed) -> Iterable[Option]:
    seats = {seat.character_id: seat for seat in turn.seats()}
    free = [
        each
        for each in turn.characters()
        if (not turn.is_gm(each.player) if turn.by_gm else each.player == turn.member_id)
        and not (each.id in seats and seats[each.id].present)
    ]
    return _sheets(sorted(free, key=lambda each: each.id not in seats))


async def seated_characters(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _named(turn.party())


async def at_the_table(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _named(actors.known_actors(turn))


async def award_receivers(turn: Turn, typed: Typed) -> Iterable[Option]:
    return [Option("Everyone seated", EVERYONE), *await at_the_table(turn, typed)]


async def pool_holders(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _named([turn.gm(), *actors.known_actors(turn)])


async def past_and_present(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _named(history.ever_seated(turn))


async def saved_npcs(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _named(turn.npcs() if turn.by_gm else [])


async def npcs_and_labels(turn: Turn, typed: Typed) -> Iterable[Option]:
    if not turn.by_gm:
        return []
    in_play = [roll.owner for roll in turn.open_rolls()]
    in_play += [each.who for each in turn.state.all(Combatant)]
    return _named([*(p for p in in_play if keys.kind(p.key) == "mob"), *turn.npcs()])


async def other_side(turn: Turn, typed: Typed) -> Iterable[Option]:
    if turn.by_gm and not typed.others.get("character"):
        return _named(turn.party())
    owners = [roll.owner for roll in visible_open_rolls(turn)]
    known = dict.fromkeys((*owners, *(actor.party for actor in actors.fighting(turn))))
    return _named(
        p for p in known if not keys.on_players_side(p.key) and not is_hidden(turn, p.key)
    )


async def combatants(turn: Turn, typed: Typed) -> Iterable[Option]:
    """Completes the last name of a list."""
    done, comma, _ = typed.text.rpartition(",")
    listed = {names.fold(part) for part in done.split(",")}
    prefix = f"{done}, " if comma else ""
    known = [*await at_the_table(turn, typed), *await npcs_and_labels(turn, typed)]
    fresh = dict.fromkeys(each.label for each in known if names.fold(each.label) not in listed)
    return [Option(prefix + name, prefix + name) for name in fresh]


async def statements(turn: Turn, typed: Typed) -> Iterable[Option]:
    actor = actors.acting_character(turn, typed.others.get("character"))
    own = actor.character.statements if actor.character and turn.rules.statement_bonus else ()
    return [Option(statement, statement) for statement in own]


async def triggers(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _triggers(actors.acting_character(turn, typed.others.get("character")))


async def reasons(turn: Turn, typed: Typed) -> Iterable[Option]:
    receivers = actors.matching(typed.others.get("to", ""), actors.known_actors(turn))
    earned = _triggers(receivers[0]) if receivers else []
    if receivers and receivers[0].character is None:
        return earned
    return [*(Option(reason, reason) for reason in awards.REASONS), *earned]


async def open_rolls(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _rolls(turn, visible_open_rolls(turn))


async def fumbled_rolls(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _rolls(turn, filter(rolls.unanswered_fumbles, visible_open_rolls(turn)))


async def secret_rolls(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _rolls(turn, (roll for roll in await session_rolls(turn) if roll.secret))


async def unresolved_attacks(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _rolls(turn, await attacks.unresolved(turn) if turn.by_gm else [])


async def saved_attacks(turn: Turn, typed: Typed) -> Iterable[Option]:
    return _named(attacks.known_attacks(turn) if turn.by_gm else [])


async def battles(turn: Turn, typed: Typed) -> Iterable[Option]:
    options = []
    for battle in turn.battles() if turn.by_gm else []:
        fighters = ", ".join(each.who.name for each in turn.combatants(battle))
        options.append(Option(f"Round {battle.round}: {fighters}", battle.id))
    return options


async def sessions(turn: Turn, typed: Typed) -> Iterable[Option]:
    past = await sessions_of(turn.store, turn.table.id)
    return [Option(f"Session {each.id} {each.name}".strip(), each.id) for each in past]


async def own_tables(turn: Turn, typed: Typed) -> Iterable[Option]:
    return [Option(table.name, str(table.id)) for table in await tables.linkable_tables(turn)]


async def undoable_entries(turn: Turn, typed: Typed) -> Iterable[Option]:
    """The latest, and the one whose number is typed, however old."""
    if not turn.by_gm:
        return []
    found: dict[int, Logged] = {}
    async for logged in scan(turn.store, turn.state.id, batch=2 * MOST):
        if logged.raw_trace is None or len(found) >= 2 * MOST:
            break
        if logged.stands:
            found[logged.entry.id] = logged
    number = re.fullmatch(r"[0-9]{1,9}", typed.text.strip())
    if number and (named := await find_entry(turn.store, turn.state.id, int(number[0]))):
        found[named.entry.id] = named
    return [
        Option(f"{id}: {describe(logged.entry)}", str(id))
        for id, logged in found.items()
        if logged.stands and logged.raw_trace and logged.entry.kind != "table_open"
    ]


class _Value(NamedTuple):
    name: str


def _named(things: Iterable[names.HasName]) -> list[Option]:
    return [Option(name, name) for name in dict.fromkeys(thing.name for thing in things)]


def _sheets(characters: Iterable[Character]) -> list[Option]:
    return [
        Option(f"{c.name} (level {c.level}, {ALIGNMENTS[c.alignment].lower()})", c.name)
        for c in characters
    ]


def _triggers(actor: Actor) -> list[Option]:
    own = triggers_of(actor.alignment) if actor.alignment else ()
    return [Option(f"{trigger.capitalize()}: {TRIGGERS[trigger]}", trigger) for trigger in own]


def _rolls(turn: Turn, candidates: Iterable[Roll]) -> list[Option]:
    options = []
    for roll in sorted(candidates, key=lambda each: each.channel != turn.caller.channel):
        total = rolls.total(roll)
        result = names.signed(rolls.adjustment(roll)) if total is None else total
        owner = roll.owner if turn.by_gm else mask(turn, roll.owner)
        label = " · ".join(filter(None, (f"#{roll.id} {owner.name}: {result}", roll.label)))
        options.append(Option(label, str(roll.id)))
    return options
