"""A table's name: its channel's to begin with, and then whatever a GM calls it."""

from bot.model import limits, names
from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.records import Link, Table
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee, action
from bot.play.engine.turn import Turn

# What Discord's gateway calls a channel that the bot cannot view.
_WITHHELD = "___hidden___"


def after_channel(caller: Caller) -> str:
    return names.shorten(names.one_line(caller.place_name), limits.NAME_LENGTH) or "Table"


@action
async def rename(turn: Turn, name: str) -> Entry:
    turn.require_gm("rename it")
    name = names.tidy_name(name)
    if name == turn.table.name:
        raise Refusal("This table is called {name} already.", name=name)
    turn.change(turn.table, name=name)
    return turn.record("table_rename", text=name)


async def replace_withheld(referee: Referee, caller: Caller) -> None:
    """A table that was named while Discord withheld its channel's name takes the real one."""
    store = referee.store
    link = (await store.servers.get(caller.server_id)).find(Link, caller.channel)
    table = link and (await store.tables.get(link.table_id)).find(Table, link.table_id)
    if table and table.name == _WITHHELD:
        await referee.run(Caller(caller.server_id, table_id=table.id), _name(after_channel(caller)))


@action
async def _name(turn: Turn, name: str) -> None:
    """Nobody chose it, so it is in no ledger."""
    if turn.table.name == _WITHHELD:
        turn.change(turn.table, name=name)
