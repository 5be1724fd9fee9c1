"""The countdown to deleting the data of a server that no longer uses the bot."""

from typing import NamedTuple

from bot.model import limits
from bot.model.records import Server
from bot.model.state import Draft, State
from bot.play.engine.referee import query, server_action
from bot.play.engine.turn import Turn
from bot.store import finders
from bot.store.admin.ages import DAY


class Absence(NamedTuple):
    """A removal is dated by the host's clock, so only `due - since` is to be relied on."""

    server_id: int
    since: int
    due: int
    # By Discord's clock, if the server has only the commands.
    heard_at: int | None = None

    @property
    def key(self) -> str:
        """A server that returns and leaves again waits afresh."""
        return f"{self.server_id} {self.since}"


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
async def absence(turn: Turn) -> Absence | None:
    server = turn.server.find(Server, turn.server.id)
    if server and (heard_at := server.heard_at):
        return Absence(server.id, heard_at, heard_at + limits.DAYS_KEPT_IN_SILENCE * DAY, heard_at)
    if server and server.removed_at is not None:
        return Absence(server.id, server.removed_at, deletion_due(server.removed_at))
    return None


@server_action
async def delete_if_overdue(turn: Turn) -> bool:
    """The caller's time is the start of the absence, plus as long as it has surely lasted."""
    found = await absence().run(turn)
    if found is None or turn.caller.at < found.due:
        return False
    server = turn.server_record()
    for table in await finders.tables_on(turn.store, server.id):
        (await turn.visit(table.id)).end_table()
    # The database deletes whatever belongs to the server along with it.
    turn.server = Draft(State(server.id, [server]))
    turn.remove(server)
    return True


def deletion_due(removed_at: int) -> int:
    return removed_at + limits.DAYS_KEPT_AFTER_REMOVAL * DAY
