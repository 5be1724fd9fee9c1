"""A request for a seat at a locked table, from asking to answer."""

from bot.game.game import Game
from bot.model.ledger import Entry
from bot.model.records import Character, JoinRequest
from bot.play.engine.turn import Turn
from bot.play.finding import choosing
from bot.words.entries import describe
from cogs.cards import audience, entries
from cogs.messaging import text
from cogs.messaging.reply import DANGER, SUCCESS, Button, Reply, control_id
from cogs.messaging.text import bold, escape


def request_reply(turn: Turn, request: JoinRequest) -> Reply:
    reply = request_card(turn, request)
    reply.pings = turn.gms
    reply.content = text.mentions(reply.pings)
    return reply


def request_card(game: Game, request: JoinRequest) -> Reply:
    character = game.server.find(Character, request.character_id)
    playing = "someone"
    if character:
        playing = bold(character.name) + choosing.facts_after_name(character, game.rules)
    asked = f"{escape(request.by.name)} asks to play {playing}."
    if request.denied:
        return Reply(text.embed("Request turned down", [asked], text.GREY))
    buttons = [
        Button("Approve", control_id("admit", game.state.id, request.id), SUCCESS),
        Button("Deny", control_id("turn_away", game.state.id, request.id), DANGER),
    ]
    lines = [asked, "At this table a GM approves each Join."]
    return Reply(text.embed("Request for a seat", lines), [buttons])


def decided(turn: Turn, entry: Entry) -> Reply:
    """The request turns into its answer."""
    reply = entries.note(turn, entry)
    if turn.caller.pressed_private:
        return audience.private_copy(reply, replaces=True)
    reply.replaces = True
    if entry.kind == "join" and entry.member and turn.rules.pace == "post":
        asker = [entry.member.id]
        reply.then = Reply(content=f"{text.mentions(asker)} You have your seat.", pings=asker)
    return reply


def as_it_stands(game: Game, asking: Entry) -> Reply:
    if request := game.state.find(JoinRequest, asking.id):
        return request_card(game, request)
    is_seated = game.session and any(seat.present for seat in game.seats_of(asking.by.id))
    outcome = "They have one now." if is_seated else "The request has lapsed."
    return entries.sentence_reply(f"{describe(asking)} {outcome}")
