"""What the options of many commands share: autocomplete, choices and ranges."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeAlias

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.play import suggestions
from bot.rules import limits
from bot.rules.alignment import ALIGNMENTS
from bot.rules.errors import Refusal
from bot.store.errors import StorageError
from cogs.ui.facts import caller_of
from cogs.ui.reply import Interaction
from cogs.ui.text import clip, length

NewName: TypeAlias = Range[str, 1, limits.NAME_LENGTH]
Words: TypeAlias = Range[str, 1, limits.TEXT_LENGTH]
Level: TypeAlias = Range[int, 1, limits.LEVEL]
DiceCount: TypeAlias = Range[int, 1, limits.DICE_AT_ONCE]

CHARACTER = "Who acts; by default, your seated character"
NPC = "For GMs: a saved NPC, or any label such as Goblin 2"
ROLL = "Which roll; by default, the latest one here"
TOTAL = "The total of a roll made with real dice"

ALIGNMENT_CHOICES = [Choice[str](name=name, value=code) for code, name in ALIGNMENTS.items()]

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]


def choices(**labels: str) -> list[Choice[str]]:
    return [Choice(name=label, value=value) for value, label in labels.items()]


def suggest(**sources: suggestions.Source) -> Callable[[Any], Any]:
    """Autocomplete for each named option, from its source."""
    return app_commands.autocomplete(**{name: _completer(s) for name, s in sources.items()})


def _completer(source: suggestions.Source) -> Completer:
    async def complete(interaction: Interaction, current: str) -> list[Choice[Any]]:
        others = {name: value for name, value in interaction.namespace if isinstance(value, str)}
        request = suggestions.suggest(source, suggestions.Typed(str(current), others))
        with suppress(Refusal, StorageError):
            _, options = await interaction.client.desk.referee.run(caller_of(interaction), request)
            return [
                Choice(name=clip(option.label, 100), value=option.value)
                for option in options
                if isinstance(option.value, int) or length(option.value) <= 100
            ]
        return []

    return complete
