"""Making, changing and deleting characters, which belong to a member on a server (T2)."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.model import limits, names, spoilers
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Changed, Entry, Facts, changes_between
from bot.model.messages import Message, say
from bot.model.records import Character, FateFact, JoinRequest, Npc, Sheet
from bot.model.spelling import spell_name
from bot.play.engine.referee import query, server_action
from bot.play.engine.turn import Turn
from bot.play.finding import choosing, creatures
from bot.play.table import admissions, character_access, seating
from bot.rules import tables
from bot.rules.fate_dice import ecl_at, facts_needed, told_level
from bot.store.finders import tables_seating
from bot.words.alignments import parse_alignment
from bot.words.changes import tell_changes

EVERYONE = creatures.EVERYONE


class Created(NamedTuple):
    character: Character
    joined: Entry | None
    # Why there is no seat, although a session is running.
    note: Message | None = None
    request: JoinRequest | None = None


class Edited(NamedTuple):
    character: Character
    changes: str
    # The statements that they no longer have.
    dropped: tuple[str, ...] = ()


@server_action
async def create(
    turn: Turn,
    name: str,
    level: int | None = None,
    alignment: str | None = None,
    ecl: int | None = None,
    statements: str | None = None,
    player: str | None = None,
    sheet: Sheet | None = None,
    *,
    with_defaults: bool = True,
) -> Created:
    """A level or an alignment that is left out stays untold, unless fate dice need its default.

    A form has no defaults, since fate dice may have come on while it was open.
    """
    given: dict[FateFact, object] = {"level": level, "alignment": alignment}
    defaulted = facts_needed(turn.rules) if with_defaults else ()
    owner = player or turn.member_id
    if owner != turn.member_id:
        turn.require_gm("make a character for someone else")
    id = reserve_character_ids(turn, 1)
    character = Character(
        id=id,
        name=_free_name(turn, name, owner),
        player=owner,
        level=1 if level is None else check_level(level),
        ecl=check_level(ecl) if ecl else None,
        alignment=parse_alignment(alignment or "N"),
        statements=read_statements(statements or ""),
        sheet=sheet,
        made_by="" if owner == turn.member_id else turn.member_id,
        untold=tuple(
            fact for fact, value in given.items() if value is None and fact not in defaulted
        ),
    )
    if len(turn.characters_of(owner)) >= limits.CHARACTERS_PER_MEMBER:
        raise Refusal(
            "A member can have {most:,} characters on a server. Delete one first.",
            most=limits.CHARACTERS_PER_MEMBER,
        )
    turn.put(character)
    if turn.session is None:
        return Created(character, None)
    if not tables.may_be_seated(owner, turn.gms):
        return Created(character, None, say("A GM seats no character of their own at their table."))
    playing = sum(seat.present for seat in turn.seats_of(owner))
    if playing >= tables.seats_allowed(by_gm=turn.by_gm):
        return Created(character, None, say("The player has a seat already. /session join swaps."))
    if admissions.needs_approval(turn):
        if reason := admissions.why_no_request(turn):
            return Created(character, None, reason)
        return Created(character, None, request=admissions.request(turn, character))
    seated = await seating.take_seat(turn, character)
    return Created(character, turn.record("join", *(actor.party for actor in seated)))


@server_action
async def edit(
    turn: Turn,
    character: str | Character,
    name: str | None = None,
    level: int | None = None,
    alignment: str | None = None,
    ecl: int | None = None,
    statements: str | None = None,
) -> Edited:
    """An ECL of 0, or statements of "-", remove them."""
    before = choosing.character(turn, character) if isinstance(character, str) else character
    tables = await tables_with(turn, before, "change")
    fields: dict[str, Any] = {}
    if name is not None:
        fields["name"] = _free_name(turn, name, before.player, renaming=before)
        for table in tables:
            if seating.has_namesake(table, before, name):
                raise Refusal(
                    "Another {name} shares their table. Choose another name.", name=fields["name"]
                )
    if level is not None:
        fields["level"] = check_level(level)
        fields["ecl"] = ecl_at(level, told_level(before), before.ecl)
    if alignment is not None:
        fields["alignment"] = parse_alignment(alignment)
    if ecl is not None:
        fields["ecl"] = check_level(ecl) if ecl else None
    if statements is not None:
        fields["statements"] = read_statements(statements)
    fields["untold"] = tuple(each for each in before.untold if each not in fields)
    after = turn.put(replace(before, **fields))
    changes = require_changes(before, after)
    for table in tables:
        seat = table.seat_of(after)
        assert seat is not None
        table.record("character_edit", table.pc(seat).party, facts=Facts(changes))
    dropped = tuple(each for each in before.statements if each not in after.statements)
    return Edited(after, tell_changes(changes), dropped)


@server_action
async def delete(turn: Turn, character: str) -> Character:
    """The record stays, marked, because ledgers name it and a GM may undo this."""
    found = choosing.character(turn, character)
    tables = await tables_with(turn, found, "delete")
    prompt = say(
        "Delete {who}? {way_back}",
        who=found.name + choosing.facts_after_name(found, turn.rules),
        way_back=how_to_bring_back(turn, found),
    )
    turn.ask("delete", prompt, [Answer(f"Delete {found.name}", str(found.id))])
    for table in tables:
        seat = table.seat_of(found)
        assert seat is not None
        if seat.present:
            await seating.leave_seat(table, seat)
        table.record("character_delete", table.pc(seat).party)
    return turn.change(found, deleted=True)


def how_to_bring_back(turn: Turn, deleted: Character) -> Message:
    if home := character_access.only_table(turn, deleted):
        return say(
            "A GM of {table} can use /gm undo, until a session starts or ends.",
            table=home.table.name,
        )
    return say("That cannot be undone.")


@query
async def listing(turn: Turn) -> list[Character]:
    """The caller's own, then the others who sit at this table."""
    seated = (actor.character for actor in turn.party() if actor.player != turn.member_id)
    shown = [*turn.characters_of(turn.member_id), *filter(None, seated)]
    return sorted(shown, key=lambda each: (each.player != turn.member_id, spell_name(each.name)))


def reserve_character_ids(turn: Turn, count: int) -> int:
    """The first of `count` new ids."""
    server = turn.server_record()
    living = sum(not each.deleted for each in turn.server.all(Character))
    if living + count > limits.CHARACTERS_PER_SERVER:
        raise Refusal(
            "A server can hold {most:,} characters. Delete some first.",
            most=limits.CHARACTERS_PER_SERVER,
        )
    turn.change(server, last_character=server.last_character + count)
    return server.last_character + 1


def check_level(level: int) -> int:
    if not 1 <= level <= limits.LEVEL:
        raise Refusal("A level is a whole number from 1 to {most}.", most=limits.LEVEL)
    return level


def check_not_reserved(name: str) -> str:
    if spell_name(name).whole in creatures.RESERVED:
        raise Refusal(
            "“{name}” has a meaning of its own in commands. Choose another name.", name=name
        )
    return name


def require_changes(before: Character | Npc, after: Character | Npc) -> tuple[Changed, ...]:
    if changes := changes_between(before, after):
        return changes
    raise Refusal(
        "That would not change {name}. Give an option with a new value.", name=before.name
    )


def _free_name(turn: Turn, text: str, owner: str, renaming: Character | None = None) -> str:
    name = check_not_reserved(names.tidy_name(text))
    own = [each for each in turn.characters_of(owner) if each != renaming]
    if taken := names.named(name, own):
        raise Refusal(
            "That player has a character called {name} already. Seat them with /session join, or "
            "change them with /character edit.",
            name=taken[0].name,
        )
    return name


def read_statements(text: str) -> tuple[str, ...]:
    typed = spoilers.split(text, r"[;\n]")
    parts = (names.tidy(part, "statement", limits.STATEMENT_LENGTH) for part in typed)
    statements = tuple(dict.fromkeys(part for part in parts if part not in ("", "-")))
    if len(statements) > limits.STATEMENTS:
        raise Refusal(
            "A character can have {most} statements. Leave some out.", most=limits.STATEMENTS
        )
    return statements


async def tables_with(turn: Turn, character: Character, verb: str) -> list[Turn]:
    """Every table that seats the character, once it is clear that the caller may do this."""
    require = (
        character_access.require_may_delete
        if verb == "delete"
        else character_access.require_may_change
    )
    await require(turn, character)
    table_ids = await tables_seating(turn.store, turn.server.id, [character.id])
    return [await turn.visit(table_id) for table_id in table_ids]
