"""Replies about the table itself: its GMs, its files and its end."""

from collections.abc import Sequence

from bot.model.ledger import Entry
from bot.model.records import Link, Table
from bot.play.engine.turn import Turn
from bot.play.transfer.exporting import Export
from bot.play.transfer.importing import Imported
from bot.play.transfer.packing import MOST_PARTS, File
from bot.words import amounts
from cogs.cards import entries
from cogs.messaging import text
from cogs.messaging.reply import DANGER, PRIMARY, Button, Reply, control_id
from cogs.messaging.text import bold


def opened(turn: Turn, entry: Entry) -> Reply:
    lines = [
        f"{bold(entry.text)} has its own dice and history, with {bold(entry.by.name)} as GM.",
        "`/session start` deals the dice, and `/table settings` has the house rules.",
    ]
    return Reply(text.embed("New table", lines, text.GREEN))


def overview(turn: Turn, table: Table) -> Reply:
    places = [f"<#{link.id}>" for link in turn.server.all(Link) if link.table_id == table.id]
    gms = text.mentions(table.gms) or "none. Someone with Manage Server can take over."
    lines = [bold(table.name), f"GMs: {gms}", f"Channels: {' '.join(places[:100])}"]
    if turn.sitting_out:
        lines.insert(2, f"Playing this session: {text.mentions(turn.sitting_out)}")
    return Reply(text.embed("This table", lines), private=True)


def gm_role(turn: Turn, role_id: int | None) -> Reply:
    who = f"Only <@&{role_id}> and members with Manage Server" if role_id else "Anyone"
    lines = [f"{who} can open a table on this server. Tables that are open keep their GMs."]
    return Reply(text.embed("Who may open tables", lines), private=True)


def ask_to_delete(turn: Turn, table: Table) -> Reply:
    lines = [
        f"This erases {bold(table.name)} for good: its sessions, rolls, NPCs and history. "
        "It cannot be undone. Players keep the characters that they made.",
        "Export it first, and `/table import` can bring it back.",
    ]
    buttons = [
        Button("Export", control_id("export", table.id), PRIMARY),
        Button("Delete table", control_id("delete_table", table.id), DANGER),
        Button("Cancel", control_id("cancel", 0)),
    ]
    return Reply(text.embed("Delete this table?", lines, text.RED), [buttons], private=True)


def deleted(turn: Turn, table: Table) -> Reply:
    return entries.sentence_reply(f"{turn.caller.member.name} deleted the table {table.name}.")


def cancelled(turn: Turn, result: None) -> Reply:
    return Reply(content="Cancelled. Nothing was changed.", private=True, replaces=True)


def exported(turn: Turn, export: Export) -> Reply:
    scope = "It holds the table's secrets." if export.complete else "It leaves out all secrets."
    reply = _files(f"Here is the export. {scope}", export.files)
    if export.importable and 1 < len(export.files) <= MOST_PARTS:
        reply.content += " `/table import` takes the parts as they are."
    elif export.importable and len(export.files) > MOST_PARTS:
        reply.content += f" `/table import` takes {MOST_PARTS} at most, so join some first."
    return reply


def imported(turn: Turn, result: Imported) -> Reply:
    counts = (
        amounts.plural(result.characters, "character"),
        amounts.plural(result.entries, "line") + " of history",
    )
    lines = [
        f"{bold(result.table.name)} is here, with {' and '.join(counts)}.",
        f"{bold(turn.caller.member.name)} is its GM.",
        f"Session {result.session.id} is running: `/session board` shows it."
        if result.session
        else "`/session start` begins the next session.",
    ]
    return Reply(text.embed("Table imported", lines, text.GREEN))


def own_data(turn: Turn, files: list[File]) -> Reply:
    return _files("Here is what the bot stores about you.", files)


def ask_to_forget(turn: Turn, everywhere: bool) -> Reply:
    lines = [
        f"This erases your characters, your bestiary, your name and what you wrote, on "
        f"{'every server' if everywhere else 'this server'}. The numbers stay, nameless, so that "
        "everyone else's dice still add up.",
        "If you have been a GM, the tables, sessions, NPCs, monsters and attacks that you named "
        "lose their names and keep their numbers.",
        "You leave your tables, as player or GM. It cannot be undone, so `/privacy export` first "
        "if you want a copy.",
    ]
    buttons = [
        Button("Forget me", control_id("forget", 0, int(everywhere)), DANGER),
        Button("Cancel", control_id("cancel", 0)),
    ]
    return Reply(text.embed("Erase your data?", lines, text.RED), [buttons], private=True)


def forgotten(turn: Turn, result: None) -> Reply:
    content = "Your data is erased. Messages already posted in Discord stay until they are deleted."
    return Reply(content=content, private=True, replaces=True)


def _files(content: str, files: Sequence[File]) -> Reply:
    """One to a message, since the upload limit counts a message's files together."""
    if len(files) > 1:
        content += (
            f" It is gzipped and split into {len(files)} parts: join them in order to open it."
        )
    elif files[0].name.endswith(".gz"):
        content += " It is gzipped, to fit this server's upload limit."
    reply = None
    for number, file in reversed(list(enumerate(files, 1))):
        caption = content if number == 1 else f"Part {number} of {len(files)}."
        reply = Reply(content=caption, file=file, private=True, then=reply)
    assert reply is not None
    return reply
