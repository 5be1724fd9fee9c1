"""A bestiary's cards: its import, its list, and what a GM is told as a creature leaves it."""

from collections import Counter
from collections.abc import Sequence

from bot.model.bestiary import BestiaryName
from bot.play.bestiary.keeping import PAGE, Growth, Page, with_game
from bot.play.engine.turn import Turn
from bot.play.transfer.packing import File
from bot.readers.sheets.bestiary_model import ReadBestiary
from bot.words.amounts import plural
from bot.words.sheets import GAMES
from cogs.cards.lines import dotted
from cogs.messaging import text
from cogs.messaging.reply import DANGER, PRIMARY, SUCCESS, Button, Reply, control_id
from cogs.messaging.text import bold, escape

_NAMED = 6
_REMINDER_LENGTH = 700


def preview(turn: Turn, draft_id: int, read: ReadBestiary, growth: Growth) -> Reply:
    games = " and ".join(GAMES[x] for x in dict.fromkeys(each.system for each in read.listed) if x)
    updating = f"{growth.updated:,} would replace those of their names." if growth.updated else ""
    troubles = _troubles(read)
    lines = [
        dotted(bold(plural(len(read.listed), "creature")), games),
        _some([each.name for each in read.listed]),
        *filter(None, [updating]),
        "",
        *(troubles or ["All of them were read whole."]),
    ]
    buttons = [
        Button("Save", control_id("bestiary_save", turn.state.id, draft_id), SUCCESS),
        Button("Cancel", control_id("import_cancel", turn.state.id, draft_id)),
    ]
    if troubles:
        buttons.append(Button("List the gaps", control_id("bestiary_gaps", 0, draft_id)))
    embed = text.embed("Keep these in your bestiary?", lines, footer="Not saved yet")
    return Reply(embed, [buttons], private=True)


def saved(draft_id: int, read: ReadBestiary, growth: Growth) -> Reply:
    counts = (
        f"{growth.new:,} added" * bool(growth.new),
        f"{growth.updated:,} updated" * bool(growth.updated),
    )
    lines = [
        f"{dotted(*counts)}. Your bestiary has {plural(growth.total, 'creature')}.",
        f"At any of your tables here, `/battle start` takes them by name, as in "
        f"2 {escape(read.listed[0].name)}.",
    ]
    troubles = _troubles(read)
    buttons = [Button("List the gaps", control_id("bestiary_gaps", 0, draft_id))]
    embed = text.embed("Saved", [*lines, "", *troubles] if troubles else lines, text.GREEN)
    return Reply(embed, [buttons] if troubles else [], private=True, replaces=True)


def gaps(read: ReadBestiary) -> Reply:
    file = File("storyfate-gaps.txt", read.report_text() or b"None of those kept has a gap.")
    return Reply(content="What was not read, by creature.", file=file, private=True)


def listing(turn: Turn, page: Page) -> Reply:
    if not page.total:
        lines = ["It is empty. `/sheet import` into Bestiary keeps a whole file or zip of them."]
        return Reply(text.embed("Your bestiary", lines), private=True, replaces=True)
    twins = Counter(each.words for each in page.listed)
    names = (with_game(x) if twins[x.words] > 1 else x.name for x in page.listed)
    end = page.start + len(page.listed)
    footer = f"{page.start + 1:,} to {end:,} of {page.total:,}"
    buttons = [
        *([Button("Back", control_id("bestiary", 0, page.start - PAGE))] if page.start else []),
        *([Button("More", control_id("bestiary", 0, end))] if end < page.total else []),
        Button("Export", control_id("bestiary_export", 0)),
        Button("Remove all", control_id("bestiary_clear", 0), DANGER),
    ]
    embed = text.embed("Your bestiary", [dotted(*map(escape, names))], footer=footer)
    return Reply(embed, [buttons], private=True, replaces=True)


def ask_to_empty(turn: Turn, size: int) -> Reply:
    lines = [
        f"This removes {plural(size, 'creature')} for good. Tables keep the ones that they have.",
        "Export it first, and `/sheet import` can bring it back.",
    ]
    buttons = [
        Button("Export", control_id("bestiary_export", 0), PRIMARY),
        Button("Empty it", control_id("bestiary_empty", 0, size), DANGER),
        Button("Cancel", control_id("cancel", 0)),
    ]
    embed = text.embed("Empty your bestiary?", lines, text.RED)
    return Reply(embed, [buttons], private=True, replaces=True)


def emptied(turn: Turn, size: int) -> Reply:
    said = f"Removed {plural(size, 'creature')}. Your bestiary is empty."
    return Reply(content=said, private=True, replaces=True)


def removed(turn: Turn, gone: BestiaryName) -> Reply:
    said = f"{bold(gone.name)} has left your bestiary. A table that has it keeps it."
    return Reply(text.embed("", [said], text.GREY), private=True)


def exported(turn: Turn, file: tuple[str, bytes]) -> Reply:
    said = "Here is your bestiary. `/sheet import` takes this file as it is."
    return Reply(content=said, file=File(*file), private=True)


def with_reminders(turn: Turn, reply: Reply) -> Reply:
    """What the bot will not do for the creatures that have just come from a bestiary."""
    lines = []
    for name, unread, by_hand in turn.reminders:
        said = (
            by_hand and f"Yours to apply: {', '.join(by_hand)}.",
            unread and f"Not read: {'; '.join(unread)}.",
        )
        told = (escape(text.clip(each, _REMINDER_LENGTH)) for each in said if isinstance(each, str))
        lines.append("\n".join((bold(name), *told)))
    if lines and not reply.form:
        embed = text.embed("From your bestiary", lines, text.GREY)
        reply.chain()[-1].then = Reply(embed, private=True)
    return reply


def _troubles(read: ReadBestiary) -> list[str]:
    found = read.troubles
    named = (
        (found.skipped, "Files left out"),
        (found.numbers, "No AC or hit points"),
        (found.defences, "A defence not read"),
        (found.renamed, "Numbered, as their names were taken"),
    )
    counted = (
        (found.nameless, "left out for want of a name"),
        (found.with_gaps, "with something not read"),
        (found.by_hand, "with something for you to apply by hand"),
    )
    return [
        *(f"**{what} ({len(names):,}):** {_some(names)}" for names, what in named if names),
        *(f"**{count:,}** {what}" for count, what in counted if count),
    ]


def _some(names: Sequence[str]) -> str:
    shown = [escape(text.clip(each, 60)) for each in names[:_NAMED]]
    return dotted(*shown) + "…" * (len(names) > _NAMED)
