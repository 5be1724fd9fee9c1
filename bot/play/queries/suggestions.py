"""What autocomplete offers. Discord checks no permission first, so each list does it here."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.game.counters import waiting_fumbles
from bot.game.secrecy import is_hidden
from bot.model import keys, limits, names
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.name_index import HasName, NameIndex
from bot.model.records import Character, Monster, Roll
from bot.model.spelling import spell_name
from bot.play.combat import attacks
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.fate import awards
from bot.play.finding import actors, choosing, creature_lists, monster_kinds
from bot.play.finding.creatures import EVERYONE, EVERYONE_LABEL
from bot.play.queries import history
from bot.play.rolls import named_rolls
from bot.play.rolls.open_rolls import offer, session_rolls, visible_open_rolls
from bot.play.table import character_access, tables
from bot.readers.creature_names import counted
from bot.rules.fate_dice import triggers_of
from bot.store.finders import sessions_like
from bot.store.history import Logged, find_entry, scan
from bot.store.numbering import is_newly_restored
from bot.words.alignments import trigger_label
from bot.words.entries import describe

MOST = 25
# Keeps the place of a name that has yet to be begun.
_CURSOR = "\N{WORD JOINER}"


class Option(NamedTuple):
    label: str
    value: str | int


class TypedOptions(NamedTuple):
    """The text in the option being filled, and in the command's other options."""

    text: str
    others: dict[str, str]


class Ranked(list[Option]):
    """Names that an index has searched already."""


Source = Callable[[Turn, TypedOptions], Awaitable[Iterable[Option]]]


@query
async def suggest(turn: Turn, source: Source, typed: TypedOptions) -> list[Option]:
    """The best matches: exact, by beginning, by word, anywhere, then slips of the finger."""
    found = await source(turn, typed)
    options, wanted = list(found), names.fold(typed.text)
    if not wanted or isinstance(found, Ranked):
        return options[:MOST]
    ranked = []
    for option in options:
        # The value comes first, since labels share words such as "level" and "neutral".
        value, label = names.fold(str(option.value)), names.fold(option.label)
        if wanted in value:
            rank = 0 if value == wanted else 1 if value.startswith(wanted) else 2
            ranked.append(((rank, f" {wanted}" not in f" {value}"), option))
        elif wanted in label:
            ranked.append(((3, f" {wanted}" not in f" {label}"), option))
    # A number that is nearly right is another roll or entry altogether.
    if ranked or wanted.lstrip("#").isdecimal():
        return [option for _, option in sorted(ranked, key=lambda pair: pair[0])[:MOST]]
    by_value = {str(option.value): option for option in options}
    near = names.closest(wanted, [names.Titled(value, None) for value in by_value], cutoff=0.6)
    return [by_value[value] for value in near]


async def acting_characters(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_name(typed, turn.party() if turn.by_gm else actors.own_actors(turn))


async def editable_characters(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    known = turn.characters() if turn.by_gm else turn.characters_of(turn.member_id)
    editable = (each for each in known if character_access.may_open(turn, each))
    return _sheets(turn, typed, editable)


async def changeable_characters(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    """Manage Server reaches every character, but only once a name is begun."""
    if turn.caller.manages_server and typed.text.strip():
        return _sheets(turn, typed, turn.characters())
    return await editable_characters(turn, typed)


async def joinable_characters(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    present = {seat.character_id: seat.present for seat in turn.seats()}
    if turn.by_gm:
        gms = turn.gms
        theirs = [each for each in turn.characters() if each.player not in gms]
    else:
        theirs = turn.characters_of(turn.member_id)
    free = [each for each in theirs if not present.get(each.id)]
    return _sheets(turn, typed, sorted(free, key=lambda each: each.id not in present))


async def seated_characters(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_name(typed, turn.party())


async def at_the_table(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_name(typed, actors.known_actors(turn))


async def award_receivers(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    known = actors.known_actors(turn)
    # A client picks the first on Enter, which must not turn "Ana and Bo" into one of them.
    if len(listed := creature_lists.listed(turn, typed.text + _CURSOR, all_known=True)) > 1:
        return last_of_list(turn, TypedOptions(", ".join(listed).removesuffix(_CURSOR), {}), known)
    found = by_name(typed, [names.Titled(EVERYONE_LABEL, None), *known])
    everyone = Option(EVERYONE_LABEL, EVERYONE)
    return Ranked(everyone if each.label == EVERYONE_LABEL else each for each in found)


async def pool_holders(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_name(typed, [turn.gm(), *actors.known_actors(turn)])


async def past_and_present(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_name(typed, history.ever_seated(turn))


async def saved_npcs(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_name(typed, turn.npcs() if turn.by_gm else [])


async def npcs_and_labels(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_name(
        typed,
        [*packs_here(turn), *_labels(turn), *turn.npcs(), *turn.monster_names().things]
        if turn.by_gm
        else [],
    )


async def other_side(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    if turn.by_gm and not typed.others.get("character"):
        return by_name(typed, turn.party())
    owners = [turn.named_now(roll.owner) for roll in visible_open_rolls(turn)]
    known = dict.fromkeys((*owners, *(actor.party for actor in actors.fighting(turn))))
    return by_name(
        typed, (p for p in known if not keys.on_players_side(p.key) and not is_hidden(turn, p.key))
    )


def creatures_known(turn: Turn) -> list[HasName]:
    return [*actors.known_actors(turn), *(_labels(turn) if turn.by_gm else actors.fighting(turn))]


def packs_here(turn: Turn) -> list[HasName]:
    """The kinds of monster of which several are fighting."""
    kinds = turn.fighting_kinds().things if turn.state.count(Monster) else []
    return [kind for kind in kinds if len(kind.value) > 1]


def last_of_list(
    turn: Turn, typed: TypedOptions, known: Iterable[HasName], kinds: Sequence[HasName] = ()
) -> Ranked:
    """Completes the last name of a list. With `kinds` to count, "6 gob" becomes "6 Goblin"."""
    *done, last = creature_lists.listed(turn, typed.text + _CURSOR)
    listed = {spell_name(name).whole for name in done}
    count = ""
    if kinds and (some := counted(last)):
        count = some.prefix
        last, known = some.name, kinds
    fresh = (each for each in known if spell_name(each.name).whole not in listed)
    found = by_name(
        TypedOptions(monster_kinds.with_space(turn, last.removesuffix(_CURSOR)), {}), fresh
    )
    lists = (", ".join((*done, count + each.label)) for each in found)
    return Ranked(Option(each, each) for each in lists)


async def statements(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    actor = actors.acting_character(turn, typed.others.get("character"))
    own = actor.character.statements if actor.character and turn.rules.statement_bonus else ()
    return [Option(statement, statement) for statement in own]


async def triggers(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return _triggers(actors.acting_character(turn, typed.others.get("character")))


async def reasons(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    receivers = []
    with suppress(Refusal):
        receivers = [actors.with_pool(turn, typed.others.get("to", ""))]
    earned = _triggers(receivers[0]) if receivers else []
    if receivers and receivers[0].character is None:
        return earned
    return [*(Option(reason, reason) for reason in awards.REASONS), *earned]


async def open_rolls(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_number(turn, (roll for roll in visible_open_rolls(turn) if roll.counts))


async def fumbled_rolls(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_number(
        turn, (each for each in visible_open_rolls(turn) if waiting_fumbles(turn, each))
    )


async def secret_rolls(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_number(turn, (roll for roll in await session_rolls(turn) if roll.secret))


async def unresolved_attacks(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_number(turn, await attacks.unresolved(turn) if turn.by_gm else [])


async def saved_attacks(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return by_name(typed, named_rolls.known_attacks(turn) if turn.by_gm else [])


async def battles(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    options = []
    for battle in turn.battles() if turn.by_gm else []:
        fighters = ", ".join(turn.named_now(c.who).name for c in turn.combatants(battle)[:MOST])
        options.append(Option(f"Round {battle.round}: {fighters}", battle.id))
    return options


async def sessions(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    past = await sessions_like(turn.store, turn.table.id, typed.text.strip(), 4 * MOST)
    return [Option(f"Session {each.id} {each.name}".strip(), each.id) for each in past]


async def own_tables(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return [Option(table.name, str(table.id)) for table in await tables.linkable_tables(turn)]


async def undoable_entries(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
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
    if number and (typed_in := await find_entry(turn.store, turn.state.id, int(number[0]))):
        found = {typed_in.entry.id: typed_in} | found
    in_doubt = await is_newly_restored(turn.store, turn.table)
    return [
        Option(
            f"{id}: {describe(logged.entry, turn.rules.system)}",
            logged.entry.reference if in_doubt else str(id),
        )
        for id, logged in found.items()
        if logged.stands and logged.raw_trace and logged.entry.kind != "table_open"
    ]


def by_name(typed: TypedOptions, things: Iterable[HasName]) -> Ranked:
    index = NameIndex({thing.name: thing for thing in things}.values())
    return Ranked(Option(each.name, each.name) for each in index.completions(typed.text, MOST))


def _labels(turn: Turn) -> list[HasName]:
    rolling = (roll.owner for roll in turn.open_rolls() if keys.is_label(roll.owner.key))
    return [*rolling, *turn.fighting_labels().things]


def _sheets(turn: Turn, typed: TypedOptions, characters: Iterable[Character]) -> Ranked:
    index, options = NameIndex(characters), Ranked()
    for each in index.completions(typed.text, MOST):
        # The name alone does if it leads to this character and to no other on offer.
        namesakes = filter(turn.could_sit, turn.character_names().exact(each.name))
        has_twin = any(o.player == each.player and o.id != each.id for o in namesakes)
        numbered = has_twin or len(index.exact(each.name)) > 1
        label, value, _ = choosing.character_label(each, numbered=numbered)
        fits = len(label.encode("utf-16-le")) <= 2 * limits.LOOKUP_LENGTH
        options.append(Option(label if fits else value, value))
    return options


def _triggers(actor: Creature) -> list[Option]:
    own = triggers_of(actor.alignment) if actor.alignment else ()
    return [Option(trigger_label(trigger), trigger) for trigger in own]


def by_number(turn: Turn, candidates: Iterable[Roll]) -> list[Option]:
    here_first = sorted(candidates, key=lambda each: each.channel != turn.caller.channel)
    return [Option(*offer(turn, roll)[:2]) for roll in here_first]
