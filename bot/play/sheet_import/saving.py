"""Previewing an imported creature, saving it, and putting back what it replaced."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.model import names
from bot.model.errors import Refusal
from bot.model.ledger import Changed, Entry
from bot.model.records import Character, FateFact, Npc, Sheet
from bot.play.engine.referee import query, server_action
from bot.play.engine.turn import Turn
from bot.play.roster import characters, monsters, npcs, sheets
from bot.play.roster.sheet_changes import sheet_changes
from bot.play.roster.sheets import Holder
from bot.play.sheet_import import merging, targets
from bot.play.sheet_import.targets import Target
from bot.play.table import game_system
from bot.readers.sheets.model import ImportedCreature
from bot.rules.fate_dice import facts_needed


class Choice(NamedTuple):
    """All that the caller has settled."""

    # With whatever they have filled in or corrected.
    creature: ImportedCreature
    name_in_file: str
    target: Target
    file_wins: bool = False
    # Whom the preview showed it updating, as they were then.
    seen: Holder | None = None
    # From the Join form, for a new character.
    statements: str = ""


class ImportPlan(NamedTuple):
    choice: Choice
    merged: merging.Merged
    # How it would leave whom it updates. Like `before`, it is None for someone new.
    after: Holder | None = None
    # What this table's fate dice go by.
    facts: tuple[FateFact, ...] = ()

    @property
    def before(self) -> Holder | None:
        return self.choice.seen

    @property
    def missing(self) -> list[str]:
        """What someone new cannot do without. A level and an alignment are never guessed."""
        creature, into = self.choice.creature, self.choice.target.into
        besides = {"monster": (), "npc": ("level", "alignment"), "character": self.facts}
        needed: list[str] = ["name", *besides[into]]
        return [] if self.before else [each for each in needed if not getattr(creature, each)]


class SavedImport(NamedTuple):
    holder: Holder
    # None for someone new.
    before: Holder | None = None
    changes: tuple[Changed, ...] = ()
    # What the table is told of a new character or NPC.
    arrival: characters.Created | Entry | None = None


@query
async def preview(turn: Turn, choice: Choice) -> ImportPlan:
    creature, target = choice.creature, choice.target
    if target.id is None:
        target = targets.by_name(turn, target, creature.name)
    before = await targets.holder_at(turn, target)
    if isinstance(before, Npc):
        target = target._replace(hidden=before.hidden)
    old = (before and before.sheet) or Sheet()
    if target.into == "character" and choice.name_in_file:
        old = replace(old, imported_as=choice.name_in_file)
    merged = merging.merged_sheet(old, creature.sheet, file_wins=choice.file_wins)
    after = before and merging.updated(before, creature, merged.sheet)
    return ImportPlan(
        choice._replace(target=target, seen=before), merged, after, facts_needed(turn.rules)
    )


@server_action
async def save(turn: Turn, choice: Choice) -> SavedImport | ImportPlan:
    """It gives the plan back if something is missing, or it would not do as was previewed."""
    plan = await preview(choice).run(turn)
    if plan.missing or plan.before != choice.seen:
        return plan
    game_system.notice(turn, choice.creature.system)
    if plan.before and plan.after:
        return await _update(turn, plan.before, plan.after)
    return await _create(turn, plan.choice, plan.merged.sheet)


@server_action
async def put_back(turn: Turn, saved: SavedImport) -> SavedImport:
    """Whoever may edit a sheet may do this, so it needs no GM, nor even a table."""
    now = await targets.holder_at(turn, targets.of(saved.holder))
    assert now is not None and saved.before is not None
    if now != saved.holder:
        raise Refusal(
            "{name} has changed since that import, so it cannot be undone from here. A GM can use "
            "/gm undo, newest first.",
            name=now.name,
        )
    restored = await _update(turn, now, saved.before)
    if turn.entry and not isinstance(now, Character):
        # The rolls that return are still the words of whoever wrote them.
        turn.add_facts(puts_back=True)
    return restored


async def _update(turn: Turn, before: Holder, after: Holder) -> SavedImport:
    if not (changes := merging.changes(before, after)):
        return SavedImport(before, before)
    stored = await sheets.store(turn, after, after.sheet, changes)
    return SavedImport(stored.holder, before, changes)


async def _create(turn: Turn, choice: Choice, sheet: Sheet) -> SavedImport:
    creature, target = choice.creature, choice.target
    name = names.tidy_name(creature.name)
    if target.into == "monster":
        return SavedImport(monsters.save_new(turn, name, sheet, sheet_changes(Sheet(), sheet)))
    level, alignment = creature.level, creature.alignment
    ecl = None if creature.ecl == level else creature.ecl
    if target.into == "npc":
        assert level and alignment
        entry = await npcs.add(name, level, alignment, target.hidden, ecl, sheet).run(turn)
        return SavedImport(turn.npc_names().exact(name)[0], arrival=entry)
    making = characters.create(name, level, alignment, ecl, choice.statements, sheet=sheet)
    created = await making.run(turn)
    return SavedImport(created.character, arrival=created)
