"""Short cards: an entry in a sentence, claims, undo, and what stands in for a card that is gone."""

import discord

from bot.game.game import Game
from bot.game.secrecy import for_players, is_public
from bot.model.ledger import Entry
from bot.model.records import Claim, Roll, Shown
from bot.play.amend.undo import Confirm, Undone
from bot.play.engine.turn import Turn
from bot.words import amounts
from bot.words.alignments import TRIGGERS
from bot.words.entries import describe, describe_fully, list_names
from bot.words.rolls import roll_name
from cogs.ui import text
from cogs.ui.cards import audience, health, pools
from cogs.ui.reply import DANGER, SUCCESS, Button, Reply, control_id
from cogs.ui.text import bold, escape

_CLAIM_STATES = {
    "open": ("Claim", text.BLUE),
    "approved": ("Claim approved: +1 fate die", text.GREEN),
    "denied": ("Claim denied", text.GREY),
    "lapsed": ("Claim lapsed with the session", text.GREY),
}
_PERMISSIONS = {
    "view_channel": "View Channel",
    "read_message_history": "Read Message History",
    "embed_links": "Embed Links",
    "pin_messages": "Pin Messages",
}


def note(turn: Turn, entry: Entry) -> Reply:
    """What happened, then the pools that it moved. Private if players may not see it."""
    lines = [escape(describe_fully(entry, turn)), *pools.after_entry(turn, entry)]
    if "spend" in entry.traits.groups and (payer := turn.actor(entry.who[0])):
        lines[1:] = pools.fate_left(turn, [payer])
    arrives = entry.kind in ("join", "sit_out", "npc_add") and entry.who and turn.session
    if arrives and (actor := turn.actor(entry.who[0])):
        gm = (
            [f"The GM: {pools.summary(turn, turn.gm())}"]
            if actor.player and turn.rules.fate
            else []
        )
        lines[1:] = [pools.summary(turn, actor), *gm]
    if entry.kind == "ac" and turn.rules.ac_lasts == "round":
        lines[0] += " It lasts until this round ends."
    if entry.facts and entry.facts.post:
        lines[0] += f" For {text.post_link(entry.facts.post, 'this post')}."
    if entry.kind == "attack_save" and entry.turned:
        lines.append("`/gm undo` brings the old one back.")
    title, colour = _heading(entry)
    private = not is_public(turn, entry)
    lines[1:1] = health.after_entry(turn, for_gm=private and turn.by_gm)
    return Reply(text.embed(title, lines, colour), private=private)


def npc_edited(turn: Turn, entry: Entry) -> Reply:
    return note(turn, entry)


def _heading(entry: Entry) -> tuple[str, int]:
    match entry.kind:
        case "award":
            each = " each" if len(entry.who) > 1 else ""
            return f"+{amounts.fate_dice(entry.movements[0].change)}{each}", text.GREEN
        case "heal":
            return f"+{amounts.plural(entry.total or 0, 'hit point')}", text.GREEN
        case "ac":
            # An entry from before `facts` has a detail only if the earlier bonus stood.
            stood = entry.facts.bonus_stood if entry.facts else bool(entry.detail)
            return f"AC +{entry.total}" + (" stands" if stood else ""), text.BLUE
    return "", text.GREY


def say(sentence: str, *, private: bool = False) -> Reply:
    return Reply(text.embed("", [escape(sentence)], text.GREY), private=private)


def claim_reply(turn: Turn, claim: Claim) -> Reply:
    reply = claim_card(turn, claim)
    if not claim.live:
        reply.replaces = True
        if turn.entry and reply.embed and reply.embed.description:
            reply.embed.description += "".join(
                f"\n{x}" for x in pools.after_entry(turn, turn.entry)
            )
        if audience.is_remote(turn, claim):
            return audience.private_copy(reply, replaces=True)
    elif not turn.by_gm and turn.gms:
        reply.pings = turn.gms
        reply.content = f"{text.mentions(reply.pings)} Does this earn a die?"
    return reply


def claim_card(game: Game, claim: Claim) -> Reply:
    who = bold(game.named_now(claim.who).name)
    if game.is_proxy(claim.who, claim.by):
        who += f" (by {escape(claim.by.name)})"
    lines = [f"{who} · {claim.trigger.capitalize()}: {TRIGGERS[claim.trigger]}"]
    lines += [f"> {escape(claim.note)}"] if claim.note else []
    lines += [f"Decided by {escape(claim.judge.name)}."] if claim.judge else []
    buttons = [
        Button("Approve", control_id("approve", game.state.id, claim.id), SUCCESS),
        Button("Deny", control_id("deny", game.state.id, claim.id), DANGER),
    ]
    title, colour = _CLAIM_STATES[claim.status]
    return Reply(text.embed(title, lines, colour), [buttons] if claim.live else (), card_of=claim)


def undo_reply(turn: Turn, result: Undone | Confirm) -> Reply:
    """An undo is always announced, but a secret stays one."""
    target = result.target
    if isinstance(result, Confirm):
        button = Button("Undo it", control_id("undo", turn.state.id, target.id), DANGER)
        question = f"The latest action is entry {target.id}: {escape(describe(target))}"
        return Reply(text.embed("Undo this?", [question]), [[button]], private=True)
    by = escape(result.entry.by.name)
    public, reversal = for_players(turn, target), for_players(turn, result.entry)
    if public is None or reversal is None:
        lines = [f"{by} undid entry {target.id}, which players cannot see."]
        announced = Reply(text.embed("Undone", lines, text.GREY))
        told = _undone(turn, result.entry, target)
        told.private, told.then = True, announced
        return told
    return _undone(turn, reversal, public)


def _undone(turn: Turn, reversal: Entry, target: Entry) -> Reply:
    lines = [f"{escape(reversal.by.name)} undid entry {target.id}:"]
    lines += [f"~~{escape(describe(target))}~~", *levels_kept(turn, target)]
    lines += health.after_entry(turn)
    lines += pools.after_entry(turn, reversal)
    return Reply(text.embed("Undone", lines, text.GREY))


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
    what = roll_name(record.id) if isinstance(record, Roll) else "This card"
    return Reply(text.embed("", [f"{what} has [moved]({link})."], text.GREY))
