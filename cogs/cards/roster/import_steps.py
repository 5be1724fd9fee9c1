"""An import's messages on either side of its preview: which creature, and what was saved."""

from collections.abc import Sequence

from bot.model.ledger import Entry
from bot.model.records import Character, Monster
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.play.finding import actors
from bot.play.roster import sheets
from bot.play.roster.characters import Created
from bot.play.sheet_import.drafts import UnsavedImport
from bot.play.sheet_import.saving import ImportPlan, SavedImport
from bot.readers.sheets.collection_model import Contents, PackedCreature
from bot.words.changes import tell_changes
from bot.words.sheets import numbers
from cogs.cards import entries, forms
from cogs.cards.lines import dotted
from cogs.cards.roster import lists
from cogs.messaging import text
from cogs.messaging.reply import MENU_OPTIONS, Button, Menu, Pick, Reply, Row, control_id
from cogs.messaging.text import bold, escape

# Four menus, which leave a row for buttons.
_PAGE = 4 * MENU_OPTIONS


def which_creature(turn: Turn, draft: UnsavedImport, page: int | None = None) -> Reply:
    """A bestiary is sorted by name, and takes two steps: a stretch of names, then one of them."""
    ids = (turn.state.id, draft.id)
    picks = [_pick(index, each) for index, each in enumerate(draft.contents.creatures)]
    if is_long := len(picks) > MENU_OPTIONS:
        picks.sort(key=lambda each: spell(each.label).whole)
    pages = _cut(picks, _PAGE)
    rows: list[Row]
    buttons = [Button("Cancel", control_id("import_cancel", *ids))]
    if len(pages) > 1 and page is None:
        stretches = [Pick(_stretch(each), str(n)) for n, each in enumerate(pages)]
        rows = [Menu("Where is it?", control_id("import_list", *ids, 0), stretches)]
    else:
        rows = [
            Menu(
                _stretch(each) if is_long else "Choose one",
                control_id("import_pick", *ids, n),
                each,
            )
            for n, each in enumerate(_cut(pages[page or 0], MENU_OPTIONS))
        ]
        buttons += [Button("Back", control_id("import_list", *ids))] if len(pages) > 1 else []
    question = f"That has {len(picks):,} creatures. Which one?"
    question += " To keep them all, import it into Bestiary." * turn.by_gm
    return Reply(rows=[*rows, buttons], content=question, private=True, replaces=True)


def left_out(contents: Contents) -> str:
    if not (first := contents.first_skipped):
        return ""
    others = f", and {contents.skipped - 1:,} more" * (contents.skipped > 1)
    return f"Not read: {escape(first.file)}{others}. {escape(text.clip(first.why, 300))}"


def _pick(index: int, creature: PackedCreature) -> Pick:
    ac, hit_points, _ = numbers(creature.numbers)
    return Pick(creature.name or f"No name ({index + 1})", str(index), dotted(ac, hit_points))


def _cut(picks: Sequence[Pick], size: int) -> list[Sequence[Pick]]:
    return [picks[at : at + size] for at in range(0, len(picks), size)]


def _stretch(picks: Sequence[Pick]) -> str:
    ends = (text.clip(each.label, 30) for each in (picks[0], picks[-1]))
    return " to ".join(dict.fromkeys(ends))


def details_form(turn: Turn, draft: UnsavedImport, plan: ImportPlan, *, then_save: bool) -> Reply:
    """Before Save it asks for just what is missing, and offers no default for it."""
    now = plan.after or plan.choice.creature
    values = {} if plan.before else {"name": now.name}
    if not isinstance(now, Monster) and plan.choice.target.into != "monster":
        adjustment = now.ecl - now.level if now.ecl and now.level else 0
        values["level"] = str(now.level or "")
        values["adjustment"] = f"{adjustment:+}" if adjustment else ""
        values["alignment"] = now.alignment or ""
    if then_save:
        values = {name: values[name] for name in plan.missing}
    id = control_id("import_details", turn.state.id, draft.id, int(then_save))
    return forms.import_details(id, values)


def saved(turn: Turn, draft: UnsavedImport, result: SavedImport) -> Reply:
    holder = result.holder
    if result.before and not result.changes:
        same = [f"{bold(holder.name)} matches that file."]
        return _outcome(turn, draft, text.embed("No change", same, text.GREY))
    told = escape(tell_changes(result.changes)) if result.before else ""
    lines = [f"{bold(holder.name)}{told and ': '}{told}", _next_step(turn, result)]
    undo = [Button("Undo", control_id("import_undo", turn.state.id, draft.id))]
    embed = text.embed("Saved", lines, text.GREEN)
    reply = _outcome(turn, draft, embed, undo if result.before else [])
    reply.then = _announcement(turn, result)
    return reply


def put_back(turn: Turn, draft: UnsavedImport, result: SavedImport) -> Reply:
    lines = [f"{bold(result.holder.name)} is as before the import."]
    reply = _outcome(turn, draft, text.embed("Undone", lines, text.GREY))
    reply.then = _announcement(turn, result)
    return reply


def closed(turn: Turn, nothing_saved: bool) -> Reply:
    words = "Cancelled. Nothing was changed." if nothing_saved else "That import is closed."
    return Reply(content=words, private=True, replaces=True)


def _outcome(
    turn: Turn, draft: UnsavedImport, embed: text.Embed, buttons: Sequence[Button] = ()
) -> Reply:
    if len(draft.contents.creatures) > 1:
        another = control_id("import_list", turn.state.id, draft.id)
        buttons = [*buttons, Button("Another from this file", another)]
    return Reply(embed, [buttons] if buttons else [], private=True, replaces=True)


def _next_step(turn: Turn, result: SavedImport) -> str:
    if isinstance(result.holder, Monster):
        return f"`/battle start` takes a count, as in 3 {escape(result.holder.name)}."
    holder = result.holder
    if isinstance(holder, Character) and not sheets.at_table(turn, holder):
        return _without_a_seat(turn, holder, result.arrival)
    return "`/roll` suggests these rolls by name, and `/sheet show` has them all."


def _without_a_seat(turn: Turn, character: Character, arrival: Created | Entry | None) -> str:
    """In a session, /roll goes by the sheet of whoever is seated."""
    if isinstance(arrival, Created) and arrival.request:
        return "They have no seat yet. Their rolls can be used once a GM lets them in."
    if character.player in turn.gms:
        return "They have no seat here. `/session join` seats them at another GM's table."
    playing = [actor.name for actor in actors.played_by(turn, character.player)]
    if playing:
        return (
            f"They have no seat, so `/roll` still uses {escape(playing[0])}'s sheet. To swap, name "
            "them in `/session join`. If the two are one character, import again with `who`."
        )
    when = "" if turn.session else " once a session is running"
    return f"They have no seat yet: `/session join` gives them one{when}."


def _announcement(turn: Turn, result: SavedImport) -> Reply | None:
    """A character's level and alignment are the table's business, as with /character edit."""
    match result.arrival:
        case Created() as created:
            card = lists.created(turn, created)
            # A GM's own has no part in this table, and may be a foe saved as the wrong kind.
            card.private = turn.by_gm
            return card
        case Entry() as entry:
            return entries.note(turn, entry)
    if not isinstance(result.holder, Character):
        return None
    by, name = turn.caller.member.name, result.holder.name
    return entries.sentence_reply(f"{by} changed {name}'s sheet: {tell_changes(result.changes)}.")
