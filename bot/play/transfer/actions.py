"""Checking that an export's actions, called checks and sheets hold together."""

from collections.abc import MutableSequence, Sequence

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.errors import Refusal
from bot.model.records import Check, Roll
from bot.play.transfer.document import Document
from bot.play.transfer.parsing import inconsistent
from bot.readers.named_rolls import check_named_roll


def restore_actions(rolls: MutableSequence[Roll], checks: Sequence[Check]) -> None:
    """A file gives every roll an action, but one that is alone on its card is stored with none."""
    shared = {roll.action for roll in rolls if roll.action != roll.id}
    lines: dict[int, list[Roll]] = {}
    for at, roll in enumerate(rolls):
        if roll.action is not None and roll.action in shared:
            lines.setdefault(roll.action, []).append(roll)
        elif roll.called or roll.follows or roll.role or not roll.counts:
            raise inconsistent(f"roll {roll.id} is parted from its action")
        elif roll.action:
            rolls[at] = replace(roll, action=None)
    by_id = {check.id: check for check in checks}
    for action, each in lines.items():
        if not _is_whole(action, sorted(each, key=lambda roll: roll.id), by_id.get(action)):
            raise inconsistent(f"the rolls of action {action} do not fit together")
    for check in checks:
        if len({party.key for party in check.asked}) < len(check.asked):
            raise inconsistent(f"check {check.id} asks someone twice")


def check_sheets(document: Document) -> None:
    for holder in (*document.characters, *document.former_characters):
        sheet = holder.sheet.stored()
        if holder.sheet.hp != holder.sheet.max_hp:
            raise inconsistent(f"{holder.name}'s hit points are not their maximum")
        rolls = sheet.rolls if sheet else ()
        if len({names.fold(each.name) for each in rolls}) < len(rolls):
            raise inconsistent(f"{holder.name} has two named rolls of one name")
        for each in rolls:
            try:
                check_named_roll(each)
            except Refusal as refusal:
                cause = f"{holder.name}'s {each.name} cannot be rolled ({refusal})"
                raise inconsistent(cause) from None


def _is_whole(action: int, lines: Sequence[Roll], check: Check | None) -> bool:
    first = lines[0]
    attacks = {roll.id for roll in lines if roll.kind == "attack" and roll.follows is None}
    has_head = (
        (check.session == first.session and not first.secret) if check else first.id == action
    )
    return (
        has_head
        and len(lines) <= limits.ROLLS_PER_ACTION
        and all(
            (roll.session, roll.secret, roll.called) == (first.session, first.secret, bool(check))
            and roll.base is not None
            and (roll.called or roll.story is None)
            and (roll.follows in attacks if roll.role else roll.follows is None and roll.counts)
            for roll in lines
        )
    )
