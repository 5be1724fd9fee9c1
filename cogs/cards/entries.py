"""Short cards: an entry in a sentence, claims, undo, and what stands in for a card that is gone."""

from collections.abc import Sequence

import discord

from bot.game.game import Game
from bot.game.secrecy import for_players, is_public
from bot.model import keys
from bot.model.ledger import Entry
from bot.model.records import Claim, Shown
from bot.play.amend.undo import Confirm, Undone
from bot.play.engine.turn import Turn
from bot.words import amounts
from bot.words.alignments import TRIGGERS
from bot.words.details import detail_of
from bot.words.entries import describe, describe_fully, list_names, show_dice
from bot.words.vocabulary import reworded
from cogs.cards import audience, health, pools
from cogs.messaging import text
from cogs.messaging.reply import DANGER, SUCCESS, Button, Reply, control_id
from cogs.messaging.text import escape

_CLAIM_STATES = {
    "open": ("{} claims a fate die", text.BLUE),
    "approved": ("{}'s claim earns a fate die", text.GREEN),
    "denied": ("{}'s claim is denied", text.GREY),
    "lapsed": ("{}'s claim lapsed undecided", text.GREY),
}
_PERMISSIONS = {
    "view_channel": "View Channel",
    "read_message_history": "Read Message History",
    "embed_links": "Embed Links",
    "pin_messages": "Pin Messages",
}


def note(turn: Turn, entry: Entry) -> Reply:
    """What happened, and in small print the pools that it moved. Private if it is a secret."""
    said, lines, colour = _told(turn, entry)
    private = not is_public(turn, entry)
    if entry.facts and entry.facts.post:
        lines.append(f"For {text.post_link(entry.facts.post, 'this post')}.")
    lines += health.after_entry(turn, for_gm=private and turn.by_gm)
    small = pools.after_entry(turn, entry)
    if "spend" in entry.traits.groups:
        small = [left] if (left := pools.left_after_paying(turn, for_gm=private)) else []
    arrives = entry.kind in ("join", "sit_out", "npc_add") and entry.who and turn.session
    if arrives and (actor := turn.creature(entry.who[0])):
        lines.append(pools.summary(turn, actor))
        if actor.withheld:
            lines.append(
                "Their sheet and statements are closed here until their player joins or rolls."
            )
        gm_dice = amounts.fate_dice(turn.dice(keys.GM))
        small = (
            [f"The GM has {gm_dice} ({pools.die_of(turn, turn.gm())})"]
            if actor.player and turn.rules.fate
            else []
        )
    if entry.kind == "attack_save" and entry.turned:
        lines.append("`/gm undo` brings the old one back.")
    elif entry.kind in ("attack_delete", "monster_remove", "npc_remove"):
        lines.append("`/gm undo` takes that back.")
    return Reply(text.headed(said, lines, colour, small), private=private)


def _told(game: Game, entry: Entry) -> tuple[str, list[str], int]:
    """A title, lines and a colour. Only what happens in play has more than its sentence."""
    who = [party.name for party in entry.who]
    match entry.kind:
        case "award":
            dice = amounts.fate_dice(entry.movements[0].change)
            gains = f"gain {dice} each" if len(who) > 1 else f"gains {dice}"
            reason = [f"> {escape(entry.text)}"] if entry.text else []
            lines = [f"Awarded by {escape(entry.by.name)}.", *reason]
            return f"{list_names(who)} {gains}", lines, text.GREEN
        case "heal":
            patient = f"{who[-1]} for " if len(who) > 1 else ""
            amount = amounts.plural(sum(entry.faces), "hit point")
            return f"{who[0]} heals {patient}{amount}", [_dice(game, entry)], text.GREEN
        case "ac":
            # An entry from before `facts` has a detail only if the earlier bonus stood.
            stood = entry.facts.bonus_stood if entry.facts else bool(entry.detail)
            lasts = " It lasts until this round ends." * (game.rules.ac_lasts == "round")
            gains = reworded(f"{'keeps' if stood else 'gains'} AC", game.rules.system)
            said = f"{who[0]} {gains} +{entry.total}"
            return said, [_dice(game, entry) + lasts], text.BLUE
    return "", [escape(describe_fully(entry, game))], text.GREY


def _dice(game: Game, entry: Entry) -> str:
    aside = f"; {detail}" if (detail := detail_of(entry)) else ""
    by = f" (By {entry.by.name}.)" if game.is_proxy(entry.who[0], entry.by) else ""
    return escape(f"Rolled {show_dice(entry.die, entry.faces)}{aside}.{by}")


def sentence_reply(sentence: str) -> Reply:
    return Reply(text.embed("", [escape(sentence)], text.GREY))


def claim_reply(turn: Turn, claim: Claim) -> Reply:
    reply = claim_card(turn, claim, pools.after_entry(turn, turn.entry) if turn.entry else ())
    if not claim.live:
        reply.replaces = True
        if audience.is_remote(turn, claim):
            return audience.private_copy(reply, replaces=True)
    elif not turn.by_gm and turn.gms:
        reply.pings = turn.gms
        reply.content = f"{text.mentions(reply.pings)} Does this earn a die?"
    return reply


def claim_card(game: Game, claim: Claim, pools_moved: Sequence[str] = ()) -> Reply:
    lines = [f"For being {claim.trigger}: {TRIGGERS[claim.trigger]}."]
    lines += [f"> {escape(claim.note)}"] if claim.note else []
    small = [f"Claimed by {escape(claim.by.name)}"] if game.is_proxy(claim.who, claim.by) else []
    small += [f"Decided by {escape(claim.judge.name)}"] if claim.judge else []
    buttons = [
        Button("Approve", control_id("approve", game.state.id, claim.id), SUCCESS),
        Button("Deny", control_id("deny", game.state.id, claim.id), DANGER),
    ]
    title, colour = _CLAIM_STATES[claim.status]
    said = title.format(game.named_now(claim.who).name)
    embed = text.headed(said, lines, colour, [*small, *pools_moved])
    return Reply(embed, [buttons] if claim.live else (), card_of=claim)


def undo_reply(turn: Turn, result: Undone | Confirm) -> Reply:
    """An undo is always announced, but a secret stays one."""
    target = result.target
    if isinstance(result, Confirm):
        button = Button("Undo it", control_id("undo", turn.state.id, target.reference), DANGER)
        question = escape(describe(target, turn.rules.system))
        return Reply(text.embed("Undo the latest action?", [question]), [[button]], private=True)
    by = escape(result.entry.by.name)
    public, reversal = for_players(turn, target), for_players(turn, result.entry)
    if public is None or reversal is None:
        lines = [f"{by} undid something that players cannot see."]
        announced = Reply(text.embed("Undone", lines, text.GREY))
        told = _undone(turn, result.entry, target)
        told.private, told.replaces, told.then = True, turn.caller.pressed_private, announced
        return told
    announced = _undone(turn, reversal, public)
    if turn.caller.pressed_private:
        # The question has had its answer, so it loses its button.
        return Reply(content="Undone.", private=True, replaces=True, then=announced)
    return announced


def _undone(turn: Turn, reversal: Entry, target: Entry) -> Reply:
    lines = [f"{escape(reversal.by.name)} undid this:"]
    lines += [f"~~{escape(describe(target, turn.rules.system))}~~", *levels_kept(turn, target)]
    lines += health.after_entry(turn)
    return Reply(text.headed("Undone", lines, text.GREY, pools.after_entry(turn, reversal)))


def levels_kept(game: Game, undone: Entry) -> list[str]:
    """Who an undone level-up was not undone for."""
    changes = undone.facts.changes if undone.kind == "level_up" and undone.facts else ()
    kept = [
        who.name
        for who, change in zip(undone.who, changes, strict=False)
        if (character := game.character_of(who)) and character.level == change.after
    ]
    return [f"It stands for those not playing here: {escape(list_names(kept))}."] if kept else []


def missing_permission(
    turn: Turn, verb: str, held: discord.Permissions, member_id: str, *, shut_out: bool = False
) -> Reply:
    missing = [name for flag, name in _PERMISSIONS.items() if not getattr(held, flag)]
    likely = ["Pin Messages"] if verb == "pin" else ["View Channel", "Read Message History"]
    cause = f"It is missing a permission in that channel: {', '.join(missing or likely)}."
    if shut_out and held.view_channel:
        cause = (
            "It has not been let in there. In a private thread, mention the bot once; in a "
            "private channel, give it View Channel."
        )
    warning = (
        f"The bot could not {verb} {'the board' if verb == 'pin' else 'the board or a card'}. "
        f"{cause} The game is not affected, and `/session board` posts a fresh board."
    )
    if turn.is_gm(member_id):
        return Reply(content=warning, private=True)
    gms = turn.gms
    return Reply(content=f"{text.mentions(gms)} {warning}", pings=gms)


def undone_card() -> Reply:
    return Reply(
        text.embed("Undone", ["The GM undid this. `/history` has the details."], text.GREY)
    )


def secret_card() -> Reply:
    return Reply(text.embed("Secret", ["This roll is secret again."], text.GREY))


def moved_card(game: Game, record: Shown) -> Reply:
    assert record.card is not None
    link = text.message_link(game.server.id, record.card.channel, record.card.message)
    return Reply(text.embed("", [f"This card has [moved]({link})."], text.GREY))
