"""Opening and deleting tables, the channels that they span (T1), and their settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

from bot.model import limits, names
from bot.model.errors import Answer, Refusal
from bot.model.house_rules import HouseRules
from bot.model.ledger import Entry, Facts, changes_between
from bot.model.name_index import NameIndex
from bot.model.records import Character, Link, Shown, Table
from bot.play.engine.referee import action, query, server_action, table_at
from bot.play.engine.turn import Turn
from bot.play.finding import choosing
from bot.play.table import table_names
from bot.store import notices
from bot.store.finders import has_rolled_in, tables_on
from bot.words import amounts

_MOST_TAKEN_DOWN = 100


class OtherChannel(NamedTuple):
    """A channel other than the caller's: its id and those it lies in, as in `Caller.places`."""

    places: tuple[int, ...]
    name: str
    visible: bool = True


async def open_table(turn: Turn, name: str | None = None) -> Table:
    """Make a table in the caller's channel, with them as its GM. `turn` must have none."""
    caller = turn.caller
    role = turn.server_record().gm_role
    if role is not None and not caller.has_role(role) and not caller.manages_server:
        raise Refusal(
            "On this server, only members with the GM role can open a table. Ask someone with "
            "Manage Server for it; /server gm-role shows which role it is."
        )
    if len(await tables_on(turn.store, caller.server_id)) >= limits.TABLES_PER_SERVER:
        raise Refusal(
            "A server can have {most:,} tables. Delete one first.", most=limits.TABLES_PER_SERVER
        )
    title = names.tidy_name(name) if name else table_names.after_channel(caller)
    gms = (turn.member_id,)
    rules = turn.server_rules
    table = Table(caller.interaction_id, caller.server_id, title, gms, rules, offers_setup=True)
    turn.begin_table(table)
    turn.put(Link(caller.channel, table.id))
    return table


async def claim_channel(turn: Turn, name: str | None) -> Turn:
    """Open a table in a channel that has none of its own, though it may inherit one."""
    if turn.server.find(Link, turn.caller.channel):
        raise Refusal(
            "This channel has a table already: {name}. Use another channel or a new thread.",
            name=turn.table.name,
        )
    if not (turn.by_gm or turn.caller.manages_server) and await _is_in_play(turn):
        raise Refusal(
            "{name} is playing here. Ask its GM, or use a new thread.", name=turn.table.name
        )
    fresh = turn.visit_new()
    await open_table(fresh, name)
    return fresh


@server_action
async def new(turn: Turn, name: str | None = None) -> Entry:
    fresh = await claim_channel(turn, name)
    return fresh.record("table_open", text=fresh.table.name)


@server_action
async def link(turn: Turn, channel: OtherChannel | None = None, table: str | None = None) -> Entry:
    """Link another channel to the table here, or this channel to one of the caller's tables."""
    place = channel or OtherChannel(turn.caller.places, turn.caller.place_name)
    home = turn if turn.has_table and not table else await _own_table(turn, table)
    if not (table and turn.caller.manages_server):
        home.require_gm("link a channel")
    if not place.visible:
        raise Refusal("You cannot view that channel, so you cannot link it. Pick one that you can.")
    if taken := turn.server.find(Link, place.places[0]):
        whose = "this" if taken.table_id == home.state.id else "another"
        raise Refusal(
            "#{name} is linked to {whose} table already. See /table unlink.",
            name=place.name,
            whose=whose,
        )
    if inherited := table_at(turn.server, place.places):
        other = await turn.visit(inherited)
        if not (other.by_gm or turn.caller.manages_server):
            raise Refusal(
                "#{place} is part of {table}. Ask that table's GM.",
                place=place.name,
                table=other.table.name,
            )
    home.put(Link(place.places[0], home.state.id))
    return home.record("link", text=names.tidy(place.name, "channel name"))


@server_action
async def unlink(turn: Turn, channel: OtherChannel | None = None) -> Entry:
    turn.require_gm("unlink a channel")
    place = channel or OtherChannel(turn.caller.places, turn.caller.place_name)
    links = [link for link in turn.server.all(Link) if link.table_id == turn.state.id]
    found = next((link for link in links if link.id == place.places[0]), None)
    if found is None:
        raise Refusal(
            "#{name} is not linked to this table itself. If it is part of a linked channel, forum "
            "or category, name that one.",
            name=place.name,
        )
    if len(links) == 1:
        raise Refusal("That is the table's only channel. Link another first, or use /table delete.")
    turn.remove(found)
    return turn.record("unlink", text=names.tidy(place.name, "channel name"))


@query
async def ask_to_delete(turn: Turn) -> Table:
    turn.require_gm("delete it")
    return turn.table


@server_action
async def delete(turn: Turn) -> Table:
    """The database deletes the rest with it. Characters belong to their players, and stay."""
    turn.require_gm("delete it")
    table = turn.table
    for link in turn.server.all(Link):
        if link.table_id == table.id:
            turn.remove(link)
    for character in turn.server.all(Character):
        if character.only_at == table.id:
            turn.remove(character)
    shown = [record for record in turn.state if isinstance(record, Shown) and record.card]
    turn.orphaned = [
        post.card for post in await notices.live(turn.store, table.id, _MOST_TAKEN_DOWN)
    ]
    turn.end_table()
    for record in shown:
        # Removed by name as well, so that its card is taken down.
        turn.remove(turn.state.adopt(record))
    return table


@action
async def settings(turn: Turn, /, **wanted: Any) -> list[str]:
    """Change the settings that are not None. Returns the names of those that changed."""
    if all(value is None for value in wanted.values()):
        return []
    turn.require_gm("change its settings")
    rules = _with_settings(turn.rules, wanted)
    if wanted.get("system"):
        turn.change(turn.table, system_question="settled", offers_setup=False)
    if changes := changes_between(turn.rules, rules):
        turn.change(turn.table, rules=rules)
        turn.record("settings", facts=Facts(changes))
    return [change.field for change in changes]


@server_action
async def server_settings(turn: Turn, /, **wanted: Any) -> list[str]:
    """As `settings`, for the tables that are opened from now on."""
    if all(value is None for value in wanted.values()):
        return []
    if not turn.caller.manages_server:
        raise Refusal(
            "Only someone with Manage Server can choose what new tables start with. A GM changes "
            "their own table with /table settings."
        )
    before = turn.server_rules
    rules = turn.change(turn.server_record(), rules=_with_settings(before, wanted)).rules
    return [change.field for change in changes_between(before, rules)]


def _with_settings(rules: HouseRules, wanted: Mapping[str, Any]) -> HouseRules:
    """A menu gives every value as text."""
    for name, value in wanted.items():
        if value is not None:
            try:
                rules = msgspec.convert(asdict(rules) | {name: value}, HouseRules, strict=False)
            except msgspec.ValidationError:
                is_count = type(getattr(rules, name)) is int
                allowed = f"a number from 0 to {limits.STARTING_DICE}" if is_count else "a choice"
                raise Refusal(
                    "{name} is {allowed}. /table settings offers them.", name=name, allowed=allowed
                ) from None
    return rules


@server_action
async def gm_role(turn: Turn, role_id: int | None = None, clear: bool = False) -> int | None:
    """Set, clear or just show the role that may open tables."""
    if role_id is None and not clear:
        return turn.server_record().gm_role
    if not turn.caller.manages_server:
        raise Refusal("Only someone with Manage Server can choose the GM role. Ask one of them.")
    # The @everyone role has the server's own id, and limits nobody.
    role = None if clear or role_id == turn.server.id else role_id
    return turn.change(turn.server_record(), gm_role=role).gm_role


async def linkable_tables(turn: Turn) -> list[Table]:
    """Manage Server reaches any, or one with no channel and no GM could never be taken over."""
    tables = await tables_on(turn.store, turn.server.id)
    reached = (t for t in tables if turn.member_id in t.gms or turn.caller.manages_server)
    return sorted(reached, key=lambda table: turn.member_id not in table.gms)


async def _own_table(turn: Turn, text: str | None) -> Turn:
    tables = [table for table in await linkable_tables(turn) if text or turn.member_id in table.gms]
    if not tables:
        raise Refusal("You are the GM of no table on this server. Open one with /session start.")
    if text:
        tables = [table for table in tables if str(table.id) == text] or [
            choosing.choose(turn, text, NameIndex(tables), "table of yours", _offer)
        ]
    if len(tables) > 1:
        raise Refusal("You have several tables. Pick one from the list in the table option.")
    return await turn.visit(tables[0].id)


def _offer(table: Table) -> Answer:
    return Answer(f"{table.name} ({amounts.plural(table.last_session, 'session')})", str(table.id))


async def _is_in_play(turn: Turn) -> bool:
    here = turn.caller.channel
    session = turn.session
    return bool(
        turn.battle_in(here)
        or (session and session.card and session.card.channel == here)
        or await has_rolled_in(turn.store, turn.state.id, here)
    )
