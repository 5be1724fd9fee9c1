"""The countdown to deleting the data of a server that no longer uses the bot."""

from bot.model import limits
from bot.model.records import Server
from bot.model.state import Draft, State
from bot.play.engine.referee import query, server_action
from bot.play.engine.turn import Turn
from bot.store import finders

DAY = 24 * 60 * 60 * 1000


@query
async def removals(turn: Turn) -> dict[int, int | None]:
    return await finders.server_removals(turn.store)


@server_action
async def note_presence(turn: Turn, present: bool) -> None:
    """Start or stop the countdown to deleting a server's data."""
    server = turn.server.find(Server, turn.server.id)
    if server and present:
        turn.change(server, removed_at=None, heard_at=None, told_to_invite=False)
    elif server and server.removed_at is None and server.heard_at is None:
        turn.change(server, removed_at=turn.caller.at)


@server_action
async def note_commands_only(turn: Turn, by_gm: bool) -> bool:
    """A command came from a server that the bot is not in. True once, so that a GM is told."""
    server = turn.server.find(Server, turn.server.id)
    if server is None:
        return False
    told = server.told_to_invite or by_gm
    turn.change(server, removed_at=None, heard_at=turn.caller.at, told_to_invite=told)
    return told != server.told_to_invite


@query
async def deletion_time(turn: Turn) -> int | None:
    server = turn.server.find(Server, turn.server.id)
    if server and server.heard_at:
        return server.heard_at + limits.DAYS_KEPT_IN_SILENCE * DAY
    return deletion_due(server.removed_at) if server and server.removed_at else None


@server_action
async def delete_if_overdue(turn: Turn) -> bool:
    server = turn.server.find(Server, turn.server.id)
    due = await deletion_time().run(turn)
    if not server or due is None or turn.caller.at < due:
        return False
    for table in await finders.tables_on(turn.store, server.id):
        (await turn.visit(table.id)).end_table()
    # The database deletes whatever belongs to the server along with it.
    turn.server = Draft(State(server.id, [server]))
    turn.remove(server)
    return True


def deletion_due(removed_at: int) -> int:
    return removed_at + limits.DAYS_KEPT_AFTER_REMOVAL * DAY
