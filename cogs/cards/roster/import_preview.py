"""What an import read, what it did not, and what Save would change."""

from collections.abc import Iterable, Sequence

from bot.model import names
from bot.model.damage import ABILITIES
from bot.model.ledger import Changed
from bot.model.records import Monster, NamedRoll, Sheet
from bot.model.roll_kinds import is_d20
from bot.play.engine.turn import Turn
from bot.play.roster.sheet_changes import changed_rolls
from bot.play.sheet_import import merging, targets
from bot.play.sheet_import.drafts import UnsavedImport
from bot.play.sheet_import.saving import ImportPlan
from bot.play.sheet_import.targets import KINDS, NOUNS, Target
from bot.readers.sheets.gaps import NOT_FOR_MONSTERS
from bot.words.alignments import ALIGNMENTS
from bot.words.changes import tell_changes
from bot.words.damage import write_defence
from bot.words.sheets import GAMES, numbers, short_dice
from cogs.cards.lines import dotted
from cogs.cards.roster.sheets import other_numbers
from cogs.messaging import text
from cogs.messaging.reply import SUCCESS, Button, Pick, Reply, Row, control_id, menus
from cogs.messaging.text import bold, escape

# The sections share a card's 5,500 letters, so that a long one never hides another.
_SECTION_LENGTH = 900
_SHORT = 400


def preview(turn: Turn, draft: UnsavedImport, plan: ImportPlan) -> Reply:
    creature, target = plan.choice.creature, plan.choice.target
    name = plan.before.name if plan.before else creature.name
    what = f"{'hidden ' * (target.hidden and target.into == 'npc')}{NOUNS[target.into]}"
    heading = f"Update this {what}?" if plan.before else f"Save this new {what}?"
    sections = (
        [bold(name) if name else "", _origin(plan), *_numbers(turn, plan)],
        _changes(plan),
        _clashes(plan),
        _section("Not read", _gaps(plan)),
        _section("Yours to apply", [", ".join(creature.by_hand)] * bool(creature.by_hand), _SHORT),
        _rolls(creature.sheet.rolls),
        _advice(turn, plan),
    )
    lines = [line for each in sections if any(each) for line in ("", *filter(None, each))]
    footer = f"{creature.source} · not saved yet"
    embed = text.embed(heading, lines[1:], text.AMBER if plan.missing else text.BLUE, footer)
    return Reply(embed, _controls(turn, draft, plan), private=True, replaces=True)


def _origin(plan: ImportPlan) -> str:
    in_file = plan.choice.name_in_file
    is_other = plan.before and in_file and not names.named(in_file, [plan.before])
    return f"From the sheet of {escape(in_file)}" if is_other else ""


def _numbers(turn: Turn, plan: ImportPlan) -> list[str]:
    now = plan.after or plan.choice.creature
    sheet, system = plan.merged.sheet, plan.choice.creature.system
    defences = [write_defence(each, system) for each in sheet.defences]
    on_sheet = [dotted(*numbers(sheet)), other_numbers(sheet), _within(defences, _SHORT, ", ")]
    if isinstance(now, Monster) or plan.choice.target.into == "monster":
        return on_sheet
    effective = now.ecl or now.level
    standing = dotted(
        f"Level {now.level}" if now.level else "",
        f"ECL {now.ecl}" if now.ecl and now.ecl != now.level else "",
        ALIGNMENTS[now.alignment].lower() if now.alignment else "",
        f"fate die d{turn.die_at(effective)}" if effective and turn.rules.fate else "",
    )
    return [standing, *on_sheet]


def _changes(plan: ImportPlan) -> list[str]:
    if not (plan.before and plan.after):
        return []
    fields = [each for each in merging.changes(plan.before, plan.after) if each.field != "roll"]
    rolls = changed_rolls(plan.before.sheet or Sheet(), plan.merged.sheet)
    added = [after.name for before, after in rolls if after and not before]
    removed = [before.name for before, after in rolls if before and not after]
    were, are = (plan.before.sheet or Sheet()).defences, plan.merged.sheet.defences
    system = plan.choice.creature.system
    lost = [write_defence(each, system) for each in were if each not in are]
    removed = lost + removed
    added = [write_defence(each, system) for each in are if each not in were] + added
    lines = [
        *(_field_change(each) for each in fields if each.field != "defences"),
        f"Removed: {_within(removed, 200, ', ')}" if removed else "",
        f"Added: {_within(added, 200, ', ')}" if added else "",
        *(
            f"{after.name}: {short_dice(before)} → {short_dice(after)}"
            for before, after in rolls
            if before and after and short_dice(before) != short_dice(after)
        ),
    ]
    return _section("Changes", list(filter(None, lines)) or ["None: the sheet matches this file."])


def _field_change(change: Changed) -> str:
    words = tell_changes([change])
    return words[0].upper() + words[1:]


def _clashes(plan: ImportPlan) -> list[str]:
    lines = [
        f"{own.name}: {short_dice(own)} (the file has {short_dice(other)})"
        for own, other in plan.merged.clashes
    ]
    return [] if plan.choice.file_wins else _section("Kept as typed", lines, _SHORT)


def _gaps(plan: ImportPlan) -> list[str]:
    creature = plan.choice.creature
    sheet = creature.sheet
    facts: dict[str, object] = {"name": creature.name or None} if not plan.before else {}
    is_monster = plan.choice.target.into == "monster"
    if not is_monster:
        facts |= {"level": creature.level, "alignment": creature.alignment}
    facts |= {"AC": sheet.ac, "hit points": sheet.max_hp, "initiative": sheet.initiative}
    facts |= {name: rolls or None for name, rolls in merging.grouped(sheet.rolls).items()}
    # A reader's "Level: the box says…" tells more than "not found", unless no level is needed.
    unread = [x for x in creature.unread if not (is_monster and x.about in NOT_FOR_MONSTERS)]
    explained = {each.about for each in unread}
    absent = ", ".join(x for x, value in facts.items() if value is None and x not in explained)
    no_room = ", ".join(each.name for each in plan.merged.no_room)
    phrases = (each.words for each in unread)
    lines = [absent and f"Not found: {absent}", *phrases, no_room and f"No room: {no_room}"]
    return [line[0].upper() + line[1:] for line in lines if line]


def _rolls(rolls: Iterable[NamedRoll]) -> list[str]:
    groups = merging.grouped(rolls)
    lines = _section("Attacks", [f"{x.name}: {short_dice(x)}" for x in groups.pop("attacks")])
    for heading, listed in groups.items():
        named = (f"{_short_name(each)} {short_dice(each)}" for each in listed)
        if cells := [escape(each) for each in named]:
            lines.append(
                f"**{heading.capitalize()}** {_within(cells, _SECTION_LENGTH + 300, ', ')}"
            )
    return lines


def _short_name(roll: NamedRoll) -> str:
    if roll.name.removesuffix(" save") in ABILITIES:
        return roll.name[:3]
    return {"Fortitude": "Fort", "Reflex": "Ref"}.get(roll.name, roll.name)


def _advice(turn: Turn, plan: ImportPlan) -> list[str]:
    creature = plan.choice.creature
    lines = [f"Save asks for the {' and the '.join(plan.missing)}." if plan.missing else ""]
    if turn.by_gm and plan.choice.target.into == "character" and not plan.before:
        lines.append("It would be your own, for other tables. For a foe here, use the menu below.")
    if turn.has_table and creature.system and creature.system != turn.rules.system:
        plays = (
            f"rolls criticals and saves as in {GAMES[turn.rules.system]}"
            if is_d20(turn.rules.system)
            else "plays another game, where only the totals of its rolls count"
        )
        lines.append(
            f"This sheet is for {GAMES[creature.system]}, but the table {plays}. A GM changes "
            "that in `/table settings`."
        )
    return lines


def _section(heading: str, lines: Sequence[str], room: int = _SECTION_LENGTH) -> list[str]:
    escaped = [escape(text.clip(line, room // 2)) for line in lines]
    return [f"**{heading}**", _within(escaped, room, "\n")] if lines else []


def _within(items: Sequence[str], room: int, between: str) -> str:
    for count, item in enumerate(items):
        if (room := room - text.length(item) - len(between)) < 0:
            return between.join((*items[:count], f"…and {len(items) - count} more"))
    return between.join(items)


def _controls(turn: Turn, draft: UnsavedImport, plan: ImportPlan) -> list[Row]:
    def id(action: str, *more: object) -> str:
        return control_id(action, turn.state.id, draft.id, *more)

    choice = plan.choice
    buttons = [Button("Save", id("import_save"), SUCCESS), Button("Cancel", id("import_cancel"))]
    if choice.target.into != "monster":
        buttons.append(Button("Edit", id("import_edit")))
    elif not plan.before:
        buttons.append(Button("Rename", id("import_edit")))
    if plan.merged.clashes:
        label = "Keep the typed rolls" if choice.file_wins else "Use the file's rolls"
        buttons.append(Button(label, id("import_clashes", int(not choice.file_wins))))
    if len(draft.contents.creatures) > 1:
        buttons.append(Button("Back", id("import_list")))
    others = targets.alternatives(turn, choice.creature.name, choice.target)
    picks = [_pick(turn, each) for each in others]
    return [buttons, *menus("Or save it as…", id("import_into"), picks)]


def _pick(turn: Turn, target: Target) -> Pick:
    value = f"{target.into}:{target.id}"
    home = turn.server if target.into == "character" else turn.state
    if holder := home.find(KINDS[target.into], target.id or 0):
        return Pick(f"Update {holder.name}", value, f"The {NOUNS[target.into]}")
    return Pick(f"A new {NOUNS[target.into]}", value)
