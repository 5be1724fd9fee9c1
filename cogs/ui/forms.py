"""The forms. Like buttons, they carry all that they need in their id."""

from typing import Any

import discord
from discord.ui import Label, Modal, Select, TextInput

from bot.rules import limits
from bot.rules.alignment import ALIGNMENTS
from bot.rules.attacks import near_miss_text
from bot.rules.errors import Refusal
from bot.rules.records import Attack, Roll
from bot.rules.story import read_story
from cogs.ui.reply import Reply, control_id


def new_character(table_id: int, session_id: int) -> Reply:
    options = [
        discord.SelectOption(label=name, value=code, default=code == "N")
        for code, name in ALIGNMENTS.items()
    ]
    return _form(
        "Your character",
        control_id("create", table_id, session_id),
        _text("name", "Name", limits.NAME_LENGTH),
        _text("level", "Level", 3, default="1"),
        Label(text="Alignment", component=Select(custom_id="alignment", options=options)),
    )


def narration(table_id: int, roll: Roll) -> Reply:
    story = roll.story
    assert story is not None
    reading = read_story(story.faces)
    limit = limits.NARRATION_LENGTH
    fields = [_text("narration", "What happens?", limit, default=story.narration, long=True)]
    if reading.consequence:
        prompt = f"One {reading.consequence} consequence"
        fields.append(_text("consequence", prompt, limit, default=story.consequence, long=True))
    return _form(reading.headline, control_id("narrated", table_id, roll.id), *fields)


def attack(table_id: int, name: str, saved: Attack | None) -> Reply:
    start = saved or Attack(0, name, "")
    limit = limits.TEXT_LENGTH
    return _form(
        "Save an attack",
        control_id("attack", table_id),
        _text("name", "Name", limits.NAME_LENGTH, default=start.name),
        _text("to_hit", "To hit", limit, default=start.to_hit, example="1d20+5, or just +5"),
        _text("damage", "Damage", limit, start.damage, "2d6+3", required=False),
        _text("effect", "Effect on a hit", limit, start.effect, "Stunned for 1d4 rounds", False),
        _text(
            "near_miss",
            "Near miss: margin; damage; effect",
            3 * limit,
            near_miss_text(start),
            "4; 1d6+1; Dexterity check or fall prone",
            required=False,
        ),
    )


def npc_for_ac(table_id: int, battle_id: int) -> Reply:
    field = _text("npc", "Which NPC?", limits.NAME_LENGTH, example="Goblin 2")
    return _form("Raise AC", control_id("npc_ac", table_id, battle_id), field)


def typed_total(id: str) -> Reply:
    return _form("What was the roll?", id, _text("total", "Total", 12, example="14"))


def whole_number(text: str, what: str) -> int:
    try:
        return int(text.strip().replace("−", "-").replace("–", "-"))
    except ValueError:
        raise Refusal(f"“{text}” is not a whole number. Type the {what} in digits.") from None


def _text(
    id: str,
    label: str,
    limit: int,
    default: str = "",
    example: str = "",
    required: bool = True,
    long: bool = False,
) -> Label[Any]:
    box: TextInput[Any] = TextInput(
        custom_id=id,
        max_length=limit,
        default=default or None,
        placeholder=example or None,
        required=required,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
    )
    return Label(text=label, component=box)


def _form(title: str, id: str, *fields: Label[Any]) -> Reply:
    form = Modal(title=title, custom_id=id)
    for field in fields:
        form.add_item(field)
    # Stopped, so that discord.py does not hold it; the id routes the answer instead.
    form.stop()
    return Reply(form=form, private=True)
