"""The board, a member's private view of the pools, and the recap."""

from functools import partial

from bot.game.game import Game
from bot.game.health import vitals_of
from bot.model import keys, names
from bot.model.actor import Actor
from bot.model.records import Session
from bot.play.engine.turn import Turn
from bot.play.table import actors
from bot.play.table.recap import Recap, Tally
from bot.play.table.sessions import Started
from bot.rules.gm import average_level
from bot.rules.story_dice import MOST_PAID
from bot.words import amounts, creatures
from bot.words.entries import describe
from bot.words.settings import house_rules
from cogs.ui import text
from cogs.ui.cards import audience, pools
from cogs.ui.reply import DANGER, PRIMARY, SUCCESS, Button, Reply, Row, control_id
from cogs.ui.text import bold, escape

# Each way of drawing the party is tried until one fits: (longest name, with pips).
_DENSITIES = ((50, True), (24, True), (16, False))
_INVITED_AT_MOST = 50
# What a full board leaves of an embed's 6,000 letters.
_FOOTER_LENGTH = 420


def started_reply(turn: Turn, started: Started) -> Reply:
    reply = board(turn, started.session)
    if started.invited:
        reply.content = f"{text.mentions(started.invited[:_INVITED_AT_MOST])} Press Join to play."
    return reply


def board_reply(turn: Turn, session: Session) -> Reply:
    """Only those at the table move its board."""
    reply = board(turn, session)
    return reply if turn.by_gm or actors.own_actors(turn) else audience.private_copy(reply)


def board(game: Game, session: Session) -> Reply:
    head = [bold(session.name)] if session.name else []
    if session.ended:
        join = Button("Join", control_id("join", game.state.id, session.id))
        lines = [*head, "`/session start` begins the next one."]
        return Reply(text.embed(f"Session {session.id} has ended", lines, text.GREY), [[join]])
    head += _gm_lines(game) + _battle_lines(game)
    party = game.party()
    npcs = [game.npc(npc) for npc in game.npcs() if not npc.hidden and game.rules.fate]
    for name_limit, with_pips in _DENSITIES:
        draw = partial(_row, game, name_limit=name_limit, with_pips=with_pips)
        rows = text.drawn((*party, *npcs), draw)
        lines = [
            *head,
            *([] if party else ["", "Nobody is seated yet. Press **Join**."]),
            "",
            *rows,
        ]
        if sum(text.length(line) + 1 for line in lines) <= text.BODY_LIMIT:
            break
    embed = text.embed(f"Session {session.id}", lines, footer=_footer(game))
    return Reply(embed, _buttons(game, session), card_of=session)


def pool_reply(turn: Turn, session: Session) -> Reply:
    own = actors.own_actors(turn)
    others = [
        a for a in actors.known_actors(turn) if a not in own and (a.player or turn.rules.fate)
    ]
    draw = partial(_row, turn, for_gm=turn.by_gm)
    lines = list(map(draw, own))
    lines += [*([""] if own else []), *_gm_lines(turn), *text.drawn(others, draw)]
    return Reply(text.embed("Your dice" if own else "The table's dice", lines), private=True)


def recap_reply(turn: Turn, recap: Recap) -> Reply:
    session = recap.session
    lines = [bold(session.name)] if session.name else []
    if recap.turning_points:
        lines.append("**Turning points**")
        lines += [f"• {escape(names.shorten(describe(e), 200))}" for e in recap.turning_points]
        lines.append("")
    if turn.rules.fate and recap.unrewarded:
        lines += [
            f"**No award this time:** {text.clip(escape(', '.join(recap.unrewarded)), 900)}",
            "",
        ]
    lines.append("**Dice**")
    lines += filter(None, (_tally(turn, tally) for tally in recap.tallies))
    footer = "Ended by mistake? /gm undo brings it all back"
    return Reply(text.embed(f"Session {session.id} has ended", lines, text.GREY, footer))


def _tally(game: Game, tally: Tally) -> str:
    parts = []
    if game.rules.fate:
        parts.append(f"earned {tally.earned}, spent {amounts.fate_dice(tally.spent)}")
    if game.rules.story and tally.story_spent is not None:
        parts.append(f"{'' if parts else 'spent '}{amounts.story_dice(tally.story_spent)}")
    return f"{bold(tally.name)} {' and '.join(parts)}" if parts else ""


def _row(
    game: Game, actor: Actor, name_limit: int = 50, with_pips: bool = True, *, for_gm: bool = False
) -> str:
    tag = "" if actor.character else " (hidden NPC)" if actor.hidden else " (NPC)"
    name = bold(names.shorten(actor.name, name_limit))
    state = vitals_of(game, actor)
    health = state and creatures.health(actor.key, state, game.rules, for_gm=for_gm)
    tag += f" · {health}" if health else ""
    tag += f" · AC +{bonus}" if (bonus := game.ac_bonus(actor.key)) else ""
    return f"{name}{tag}\n{pools.summary(game, actor, with_pips=with_pips)}"


def _footer(game: Game) -> str:
    """The board shows the number and size of the dice already."""
    differences = house_rules(game.rules, but=("story_dice", "fate_dice", "fate_die"))
    said = text.clip(f"House rules: {' · '.join(differences)}", _FOOTER_LENGTH)
    return f"{said}\n" * bool(differences) + "/help explains the dice"


def _gm_lines(game: Game) -> list[str]:
    if not game.rules.fate:
        return []
    levels = game.party_levels() if game.rules.fate_die == "level" else []
    average = f" · party's average level {average_level(levels)}" if levels else ""
    return [f"**The GM**{average}\n{pools.summary(game, game.gm())}"]


def _battle_lines(game: Game) -> list[str]:
    lines = []
    for battle in game.battles() if game.has_battles else ():
        mobs = [each for each in game.combatants(battle) if keys.kind(each.who.key) == "mob"]
        bonuses = [f"{escape(m.who.name)} AC +{m.ac_bonus}" for m in mobs if m.ac_bonus]
        bonuses = bonuses if game.rules.fate else []
        line = f"**Battle** in <#{battle.channel}>, round {battle.round}"
        lines.append(text.clip(" · ".join((line, *bonuses)), 300))
    return ["", *lines] if lines else []


def _buttons(game: Game, session: Session) -> list[Row]:
    def id(action: str, *args: int) -> str:
        return control_id(action, game.state.id, session.id, *args)

    seats = [Button("Join", id("join"), SUCCESS), Button("Leave", id("leave"))]
    story = []
    if game.rules.story:
        story = [Button(f"Story {n}d4", id("story", n), PRIMARY) for n in range(1, MOST_PAID + 1)]
        has_statements = any(a.character and a.character.statements for a in game.party())
        if game.rules.statement_bonus and has_statements:
            story.append(Button("With a statement", id("statements")))
    others = [Button("Undo", id("undo_latest", game.state.last_entry), DANGER)]
    if game.rules.fate:
        others[:0] = [Button("Spend fate die", id("spend"), PRIMARY), Button("Award", id("award"))]
    return [seats, story, others]
