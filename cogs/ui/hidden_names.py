"""Asking a GM before their own words publish a hidden NPC's name.

Only a finished action says which of its words players get to see, and a question must come before
any die. So where there is a risk, the action is first rehearsed and thrown away.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.game import secrecy
from bot.model.errors import Answer
from bot.model.records import Roll
from bot.play.engine.referee import Request
from bot.play.engine.turn import Turn
from bot.words.entries import describe
from cogs.ui.reply import Reply

T = TypeVar("T")

# These can show words that were saved in private, such as a named roll called Vex's dagger.
_ROLL_SAVED_WORDS = ("roll", "attack")


def guarded(
    request: Request[T], typed: Sequence[str], draw: Callable[[Turn, T], Reply]
) -> Request[T]:
    async def run(turn: Turn) -> T:
        # Treating a player's guess differently would confirm it.
        if secrecy.has_hidden_npcs(turn) and turn.by_gm:
            is_typed = any(secrecy.gives_away(turn, each) for each in typed)
            if is_typed or request.name in _ROLL_SAVED_WORDS:
                await _ask_if_shown(turn, request, typed, draw)
        return await request.run(turn)

    return replace(request, run=run)


async def _ask_if_shown(
    turn: Turn, request: Request[T], typed: Sequence[str], draw: Callable[[Turn, T], Reply]
) -> None:
    async with turn.rehearsal() as trial:
        result = await request.run(trial)
        saved = list(_saved_words(trial))
        written = " ".join((*typed, *saved))
        if not secrecy.gives_away(trial, written):
            return
        shown = " ".join((*saved, *_public_text(trial, draw(trial, result))))
        if npc := secrecy.given_away(trial, written, shown):
            turn.ask(
                "hidden_name",
                f"{npc.name} is hidden, and everyone would see that name in your words. To keep "
                "it secret, cancel and reword it.",
                [Answer("Show the name", "show")],
            )


def _saved_words(trial: Turn) -> Iterator[str]:
    """Those of its new public rolls, with what a different face would have shown."""
    for _, _, before, roll in trial.state.changes():
        if before is None and isinstance(roll, Roll) and not roll.secret:
            yield roll.label
            if weapon := roll.weapon:
                yield from (weapon.damage, weapon.effect, weapon.near_damage, weapon.near_effect)


def _public_text(trial: Turn, first: Reply) -> Iterator[str]:
    for reply in first.chain():
        if not reply.private:
            yield reply.content
            if embed := reply.embed:
                yield from (embed.title, embed.description, *embed.fields, embed.footer)
    for each in (trial, *trial.visits):
        if each.entry and (entry := secrecy.for_players(each, each.entry)):
            yield from (describe(entry), entry.text)
