"""Cards about characters whom tables share: levels, changes from elsewhere and the roster."""

from bot.game.game import Game
from bot.game.secrecy import is_public
from bot.model.ledger import Changed
from bot.model.records import Character, Party
from bot.play.engine.turn import Turn
from bot.play.queries.announcements import Announcement
from bot.play.queries.roster import RosterPage
from bot.play.roster.levels import Levelled, why_skipped
from bot.words import amounts
from bot.words.entries import describe
from cogs.cards.lines import dotted
from cogs.messaging import text
from cogs.messaging.reply import Button, Reply, control_id
from cogs.messaging.text import bold, escape

# After a longer list, who was skipped could go unseen or be cut off.
_ON_ONE_SCREEN = 12


def levelled(turn: Turn, result: Levelled) -> Reply:
    entry = result.entry
    assert entry.facts is not None
    before = turn.as_it_was
    pairs = list(zip(entry.who, entry.facts.changes, strict=True))
    lines = text.drawn(pairs, lambda pair: _new_level(before, turn, *pair))
    if result.skipped:
        why = text.of_message(why_skipped(result.skipped))
        lines = [*lines, "", why] if len(lines) <= _ON_ONE_SCREEN else [why, "", *lines]
    return Reply(text.embed("Level up", lines, text.GREEN), private=not is_public(turn, entry))


def announcement(game: Game, told: Announcement) -> Reply:
    entry = told.entry
    by = "" if entry.kind == "level_up" else f" By {escape(entry.by.name)}."
    undo = Button("Undo", control_id("undo", game.state.id, entry.reference))
    embed = text.embed(
        "Changed from elsewhere", [escape(describe(entry, game.rules.system)) + by], text.GREY
    )
    return Reply(embed, [[undo] if told.may_undo else []])


def roster_reply(turn: Turn, page: RosterPage) -> Reply:
    lines = [_listed(each, page.last_played.get(each.id)) for each in page.characters]
    turns = (("Previous", page.number - 1), ("Next", page.number + 1))
    buttons = [
        Button(label, control_id("roster", 0, number))
        for label, number in turns
        if 1 <= number <= page.pages
    ]
    embed = text.embed(
        f"Roster: {amounts.plural(page.total, 'character')}",
        lines or ["Nobody has a character on this server yet. `/character create` makes one."],
        footer=f"Page {page.number} of {page.pages}" * (page.pages > 1),
    )
    return Reply(embed, [buttons], private=True, replaces=True)


def _new_level(before: Game, after: Game, who: Party, change: Changed) -> str:
    was, now = before.creature(who), after.creature(who)
    die = f"fate die now d{now.die}" if was and now and was.die != now.die else ""
    level = f"{bold(who.name)} {change.before} → **{change.after}**"
    return dotted(level, die if after.rules.fate else "")


def _listed(character: Character, last_played: int | None) -> str:
    level = f"level {character.level}" + (f", ECL {character.ecl}" if character.ecl else "")
    level = "" if "level" in character.untold else level
    when = "not played yet" if last_played is None else f"played <t:{last_played // 1000}:R>"
    head = dotted(bold(character.name), level, "imported" if character.only_at else "")
    return f"{head}\n↳ <@{character.player}> · {when}"
