"""A receipt, a ping or a note as it should read now: kept true, retired, or marked undone."""

from bot.game.secrecy import for_players
from bot.model.ledger import Entry
from bot.model.records import Battle, Roll
from bot.play.engine.turn import Turn
from bot.play.queries.notices import CurrentNotice
from bot.words.creatures import together
from bot.words.entries import describe
from cogs.cards import entries
from cogs.cards.combat import battles
from cogs.cards.rolls import receipts
from cogs.cards.table import admissions
from cogs.messaging import text
from cogs.messaging.reply import Reply


def redraw_notice(turn: Turn, current: CurrentNotice) -> Reply | None:
    """None if it stands as it was sent. It has `echo_of` for as long as it must be kept true."""
    notice, logged, subject = current.notice, current.logged, current.subject
    entry = logged.entry
    if logged.undone:
        public = for_players(turn, entry)
        if public is None:
            return entries.undone_card()
        lines = [
            f"~~{text.escape(describe(public, turn.rules.system))}~~",
            *entries.levels_kept(turn, public),
        ]
        return Reply(text.embed("Undone", lines, text.GREY))
    if entry.kind == "join_request":
        return admissions.as_it_stands(turn, entry)
    match subject:
        case Roll():
            return receipts.echo(turn, subject, entry)
        case Battle() if subject.live and _is_current(subject, entry):
            return battles.round_reply(turn, subject, entry)
        case Battle() if entry.turn_to:
            return entries.sentence_reply(f"The turn passed to {together(entry.turn_to)}.")
        case Battle():
            return entries.sentence_reply(describe(entry, turn.rules.system))
    return entries.undone_card() if notice.roll or notice.battle else None


def _is_current(battle: Battle, entry: Entry) -> bool:
    """Each end of a turn in a block has a card, and all are kept true until the block is over."""
    return battle.turn.entry <= entry.id if battle.turn else battle.round == entry.total
