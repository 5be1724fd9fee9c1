"""Refusing a control whose record was lost in a restore, and whose number another has taken.

A message cannot have been drawn for a record that is younger than it. That holds however the
database went back: by `storyfate restore`, a copied file or a snapshot of the disk.
"""

from collections.abc import Iterator

import discord

from bot.model import keys
from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.records import Battle, Character, Check, Claim, Monster, Npc, Record, Roll, Seat
from bot.model.snowflakes import milliseconds
from bot.store import numbering
from bot.store.store import Store
from cogs.messaging.callers import control_of, payload_of
from cogs.messaging.reply import ControlId, Interaction

# The kinds that a number may belong to, where they share one series.
Series = tuple[type[Record] | type[Entry], ...]

_ROLL: Series = (Roll, Check)
_ENTRY: Series = (Entry,)
_BATTLE: Series = (Battle,)
_FOE: Series = (Npc, Monster)
# A session's controls look after themselves: see `sessions.during`.
_SESSION: Series = ()

# What the leading arguments of each control's id are the numbers of.
_ARGUMENTS: dict[str, tuple[Series, ...]] = {
    "boost boost_line boost_damage help help_line fumble fumble_line counter_line pass_line "
    "adjust adjust_as adjust_less adjust_by add_damage concentrate screech screech_dc "
    "resolve reveal whose blast blast_on narrate narrated "
    "check_roll check_story check_narrate check_close": (_ROLL,),
    "counter pass": (_ROLL, _ENTRY),
    "check_modifier": (_ROLL, (Seat,)),
    "act act_for ac pick_ac other_ac npc_ac round initiative screen end_battle": (_BATTLE,),
    "turn": (_BATTLE, _ENTRY),
    "finished": ((Character,),),
    "approve deny": ((Claim,),),
    "undo admit turn_away reveal_effect": (_ENTRY,),
    "undo_latest": (_SESSION, _ENTRY),
}
ARGUMENTS = {action: each for actions, each in _ARGUMENTS.items() for action in actions.split()}
_RECALLED: dict[str, Series] = {"claim": (Claim,), "joinrequest": _ENTRY}
_CREATURES: dict[str, Series] = {"pc": (Seat,), "npc": (Npc,)}


class RecordLost(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "What that was for is gone: the bot's data has been restored from an earlier backup. "
            "Nothing was spent or changed. /session board and /pending show how things stand."
        )


def last_drawn(message: discord.Message) -> int:
    return round((message.edited_at or message.created_at).timestamp() * 1000)


async def refuse_if_lost(store: Store, interaction: Interaction, serving_since: int) -> None:
    """A restore needs a restart, so a message that was posted since this run began is safe."""
    message = interaction.message
    if message is None or milliseconds(message.id) > serving_since:
        return
    control, server_id = control_of(interaction), interaction.guild_id or 0
    drawn = last_drawn(message)
    picked = payload_of(interaction).get("values", [])
    for table_id, series, number in _numbers_in(control, picked) if control else ():
        for kind in series:
            given = await numbering.numbered_at(store, server_id, table_id, kind, number)
            # An imported entry's time may be anything.
            if drawn < given <= milliseconds(interaction.id):
                raise RecordLost


def _numbers_in(control: ControlId, picked: list[str]) -> Iterator[tuple[int, Series, int]]:
    action, table_id, args = control
    for series, number in zip(ARGUMENTS.get(action, ()), args, strict=False):
        # An entry's `reference` has its time too, which undo itself checks.
        if number.isdecimal():
            yield table_id, series, int(number)
    match action:
        case "sheet_roll" | "sheet_aim" | "sheet_view" | "sheet_story" | "sheet_spend":
            yield table_id, _FOE if int(args[0]) else (Character,), int(args[1])
        case "sheet_end":
            yield table_id, _FOE if int(args[0]) else (Character,), int(args[1])
            yield table_id, _BATTLE, int(args[2])
            yield table_id, _ENTRY, int(args[3])
        case "seat":
            yield table_id, (Character,), int(picked[0])
        case "award_to" | "award_for":
            for key in picked:
                if keys.kind(key) in _CREATURES:
                    yield table_id, _CREATURES[keys.kind(key)], keys.number(key)
        case "recall":
            table, kind, number, _ = picked[0].split(":")
            yield int(table), _RECALLED.get(kind, _ROLL), int(number)
