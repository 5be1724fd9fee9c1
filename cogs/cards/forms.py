"""The forms. Like buttons, they carry all that they need in their id."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import discord
from discord.ui import FileUpload, Label, Modal, Select, TextInput

from bot.model import keys, limits
from bot.model.errors import Refusal
from bot.model.house_rules import HouseRules
from bot.model.records import Attack, Character, Roll
from bot.model.roll_kinds import System, is_d20
from bot.play.checks.called_checks import NeedsModifier
from bot.play.sheet_import.targets import Target
from bot.play.story.story_rolls import room_to_edit
from bot.readers.attacks import near_miss_text
from bot.rules.fate_dice import facts_needed, lacking
from bot.rules.story_dice import read_story
from bot.words.alignments import ALIGNMENTS
from cogs.messaging import text
from cogs.messaging.reply import PRIMARY, Button, ControlId, Reply, control_id


class _Field(NamedTuple):
    label: str
    limit: int
    example: str = ""
    required: bool = True
    long: bool = False


_FIELDS = {
    "name": _Field("Name", limits.NAME_LENGTH),
    "level": _Field("Level", 3),
    "adjustment": _Field("Level adjustment, which makes the ECL", 4, "None, or such as +2", False),
    "alignment": _Field("Alignment", 2),
    "statements": _Field(
        "Statements, one to a line",
        limits.NARRATION_LENGTH,
        "Things that are true of them, such as: Never forgets a face",
        required=False,
        long=True,
    ),
    "narration": _Field("What happens?", limits.NARRATION_LENGTH, long=True),
    "consequence": _Field("The consequence", limits.NARRATION_LENGTH, long=True),
    "to_hit": _Field("To hit", limits.TEXT_LENGTH, "1d20+5, or just +5"),
    "damage": _Field("Damage", limits.TEXT_LENGTH, "2d6+3", required=False),
    "effect": _Field("Effect on a hit", limits.TEXT_LENGTH, "Stunned for 1d4 rounds", False),
    "near_miss": _Field(
        "Near miss: margin; damage; effect",
        3 * limits.TEXT_LENGTH,
        "4; 1d6+1; Dexterity check or fall prone",
        required=False,
    ),
    "npc": _Field("Which NPC?", limits.NAME_LENGTH, "Goblin 2"),
    "total": _Field("Total", 12, "14"),
    "modifier": _Field("Modifier, which is kept on the sheet", 50, "+5"),
    "dice": _Field("Your dice, which are kept on the sheet", 50, "2d6+1"),
    "less": _Field("How much less?", 5, "5"),
    "dc": _Field("DC, which is kept for this session", 5, "13"),
    "stat_block": _Field(
        "Paste a stat block",
        limits.PASTE_LENGTH,
        "3.5, Pathfinder 1e or 5e, from its name down to its last attack or skill",
        required=False,
        long=True,
    ),
}
_TITLES = {
    "create": "Your character",
    "narrated": "Your narration",
    "attack": "Save an attack",
    "finished": "For fate dice",
    "npc_ac": "Spend a fate die",
    "npc_heal": "Heal with a fate die",
    "typed_total": "What was the roll?",
    "check_modifier": "Your modifier",
    "adjust_by": "Less damage",
    "screech_dc": "The DC",
    "import_details": "Before it is saved",
}
# The forms that also take a sheet's file, with what that field says.
_UPLOADS = {
    "create": "Or import your sheet",
    "sheet_paste": "Or add a file",
    "bestiary_paste": "Or add a file",
}
_UPLOAD_HINT = "A D&D Beyond or fillable 5e PDF, a Myth-Weavers or Hero Lab file, or a stat block"
# In a form's id, so that one which is offered again has no upload and no d20 example either.
_ANY_GAME = "plain"
_ANY_GAMES_EXAMPLES = {"to_hit": "2d6+1", "near_miss": "2; 1d6; Knocked down"}
_TITLE_LENGTH = 45
_HEADINGS = {f"**{field.label}**": id for id, field in _FIELDS.items()}


def new_character(table_id: int, session_id: int, rules: HouseRules) -> Reply:
    """Only what the table uses."""
    usual = {"level": "1", "alignment": "N"}
    values = {"name": ""} | {fact: usual[fact] for fact in facts_needed(rules)}
    values |= {"statements": ""} if rules.story and rules.statement_bonus else {}
    id = control_id("create", table_id, session_id, *_marks(rules.system))
    return _form(_TITLES["create"], id, values)


def untold_facts(table_id: int, character: Character, rules: HouseRules) -> Reply:
    values = dict.fromkeys(map(str, lacking(character, rules)), "")
    title = text.unformatted(f"{character.name}'s fate dice", _TITLE_LENGTH)
    return _form(title, control_id("finished", table_id, character.id), values)


def npc_to_heal(table_id: int, session_id: int) -> Reply:
    return _form(_TITLES["npc_heal"], control_id("npc_heal", table_id, session_id), {"npc": ""})


def narration(table_id: int, roll: Roll) -> Reply:
    story = roll.story
    assert story is not None
    reading = read_story(story.faces)
    values = {"narration": story.narration}
    if reading.consequence:
        values["consequence"] = story.consequence
    id = control_id("narrated", table_id, roll.id)
    return _form(reading.headline, id, values, consequence=f"One {reading.consequence} consequence")


def attack(table_id: int, name: str, saved: Attack | None, system: System) -> Reply:
    start = saved or Attack(0, name, "")
    values = {field: getattr(start, field) for field in ("name", "to_hit", "damage", "effect")}
    values["near_miss"] = near_miss_text(start)
    id = control_id("attack", table_id, start.id, *_marks(system))
    return _form(_TITLES["attack"], id, values)


def npc_for_ac(table_id: int, battle_id: int) -> Reply:
    return _form(_TITLES["npc_ac"], control_id("npc_ac", table_id, battle_id), {"npc": ""})


def typed_total(id: str) -> Reply:
    return _form(_TITLES["typed_total"], id, {"total": ""})


def less_damage(id: str) -> Reply:
    return _form(_TITLES["adjust_by"], id, {"less": ""})


def dc(id: str, what: str) -> Reply:
    return _form(what, id, {"dc": ""})


def modifier(table_id: int, needed: NeedsModifier, system: System) -> Reply:
    check, actor = needed
    id = control_id("check_modifier", table_id, check.id, keys.number(actor.key))
    title = text.unformatted(f"{check.what}: {actor.name}", _TITLE_LENGTH)
    return _form(title, id, {"modifier" if is_d20(system) else "dice": ""})


def sheet_paste(table_id: int, target: Target) -> Reply:
    whom = "" if target.id is None else target.id
    id = control_id(
        "sheet_paste", table_id, target.into, whom, int(target.hidden), int(target.any_kind)
    )
    return _form("Import a sheet", id, {"stat_block": ""})


def bestiary_paste(table_id: int) -> Reply:
    return _form("Add to your bestiary", control_id("bestiary_paste", table_id), {"stat_block": ""})


def import_details(id: str, values: Mapping[str, str]) -> Reply:
    return _form(_TITLES["import_details"], id, values)


def can_refill(form: ControlId) -> bool:
    """Not a paste, which is still on the clipboard and may be too long for a message to keep."""
    return form.action in _TITLES


def keep_typed(refusal: Reply, form: ControlId, values: Mapping[str, str]) -> None:
    """The refusal's own message holds what was typed, so that not even a restart loses it."""
    lines = []
    for heading, id in _HEADINGS.items():
        if id in values:
            lines += [heading, *text.quoted(text.paragraphs(values[id]))]
    refusal.embed = text.embed("What you typed", lines, text.GREY)
    again = control_id("refill", 0, form.action, form.table_id, *form.args)
    refusal.rows = [[Button("Edit and try again", again, PRIMARY)]]


def refilled(args: tuple[str, ...], kept: discord.Embed) -> Reply:
    """The inverse of `keep_typed`."""
    values: dict[str, str] = {}
    id = ""
    body = "\n".join((kept.description or "", *(field.value or "" for field in kept.fields)))
    for line in body.split("\n"):
        if line in _HEADINGS:
            values[id := _HEADINGS[line]] = ""
        else:
            # Any other line is the rest of one that was too long for a field.
            values[id] += f"\n{line[2:]}" if line.startswith("> ") or not line else line
    typed = {id: re.sub(r"\\(.)", r"\1", value.strip()) for id, value in values.items()}
    action, table_id, *rest = args
    return _form(_TITLES[action], control_id(action, int(table_id), *rest), typed)


def whole_number(text: str, what: str) -> int:
    try:
        return int(text.strip().replace("−", "-").replace("–", "-"))
    except ValueError:
        raise Refusal(
            "“{text}” is not a whole number. Type the {what} in digits.", text=text, what=what
        ) from None


def _marks(system: System) -> tuple[str, ...]:
    return () if is_d20(system) else (_ANY_GAME,)


def _form(title: str, id: str, values: Mapping[str, str], **labels: str) -> Reply:
    form = Modal(title=title, custom_id=id)
    control = ControlId.read(id)
    is_any_game = control is not None and _ANY_GAME in control.args
    upload = _UPLOADS.get(control.action) if control and not is_any_game else None
    examples = _ANY_GAMES_EXAMPLES if is_any_game else {}
    for name, value in values.items():
        label = labels.get(name, _FIELDS[name].label)
        field = _input(name, value, examples.get(name))
        # A file has a name in it.
        field.required &= not (upload and name == "name")
        form.add_item(Label[Any](text=label, component=field))
    if upload:
        file = FileUpload[Any](custom_id="file", required=False, min_values=0, max_values=1)
        form.add_item(Label[Any](text=upload, description=_UPLOAD_HINT, component=file))
    # Stopped, so that discord.py does not hold it; the id routes the answer instead.
    form.stop()
    return Reply(form=form, private=True)


def _input(name: str, value: str, example: str | None) -> Select[Any] | TextInput[Any]:
    if name == "alignment":
        options = [
            discord.SelectOption(label=label, value=code, default=code == value)
            for code, label in ALIGNMENTS.items()
        ]
        return Select(custom_id=name, options=options)
    field = _FIELDS[name]
    limit = room_to_edit(value) if name == "narration" else field.limit
    return TextInput(
        custom_id=name,
        max_length=limit,
        default=value[:limit] or None,
        placeholder=example or field.example or None,
        required=field.required,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
    )
