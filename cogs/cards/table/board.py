"""The board, a member's private view of the pools, and the recap."""

from functools import partial

from bot.game.game import Game
from bot.game.health import vitals_of
from bot.model import keys, names
from bot.model.creature import Creature
from bot.model.records import Session
from bot.play.engine.turn import Turn
from bot.play.finding import actors
from bot.play.table.game_system import Setup
from bot.play.table.recap import Recap, Tally
from bot.play.table.sessions import Started
from bot.rules.gm import average_level
from bot.rules.story_dice import MOST_PAID
from bot.words import creatures
from bot.words.entries import describe
from bot.words.settings import house_rules
from bot.words.vocabulary import reworded
from cogs.cards import audience, pools
from cogs.cards.lines import dotted, small
from cogs.cards.table.game_system import setup_chosen, setup_menu
from cogs.cards.table.unfinished import call_to_finish
from cogs.messaging import text
from cogs.messaging.reply import DANGER, PRIMARY, SUCCESS, Button, Reply, Row, control_id
from cogs.messaging.text import bold, escape

# Each way of drawing the party is tried until one fits: (longest name, terse).
_DENSITIES = ((50, False), (24, False), (16, True))
# Beyond this many, each has one line, so that the buttons stay in view.
_MOST_IN_FULL = 8
_INVITED_AT_MOST = 50
_RULES_NAMED = 3
_NAME_IN_A_TITLE = 40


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
    game = game.in_public
    if session.ended:
        after = "`/session start` begins the next one."
        after = "`/session board` shows the one that is running." if game.session else after
        lines = [*_name_line(session), after]
        return Reply(text.embed(f"Session {session.id} has ended", lines, text.GREY))
    name = text.in_title(session.name, "") if len(session.name) <= _NAME_IN_A_TITLE else ""
    head = [*([] if name else _name_line(session)), *_battle_lines(game), *_gm_lines(game)]
    party = game.party()
    npcs = [game.npc(npc) for npc in game.npcs() if not npc.hidden and game.rules.fate]
    head += [] if party else [*[""] * bool(head), "Nobody is seated yet. Press **Join**."]

    densities = _DENSITIES[-1:] if len(party) + len(npcs) > _MOST_IN_FULL else _DENSITIES
    call, finish = call_to_finish(game)
    # Above the party, where no number of names can push it off the card.
    head = [*_legend(game), *call, *[""] * bool(head), *head]

    def draw(at: int) -> list[str]:
        rows = text.drawn((*party, *npcs), lambda actor: _row(game, actor, *densities[at]))
        return [*head, "", *rows]

    lines = text.fitted(draw, len(densities))
    embed = text.embed(dotted(f"Session {session.id}", name), lines, footer=_footer(game))
    rows = [*_buttons(game, session, finish), *setup_menu(game, session)]
    return Reply(embed, rows, card_of=session)


def set_up_reply(turn: Turn, setup: Setup) -> Reply:
    reply = board(turn, turn.require_session())
    reply.replaces, reply.then = True, setup_chosen(setup, turn.rules)
    return reply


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
    lines = [*_name_line(session), ""] if session.name else []
    if recap.turning_points:
        lines.append("**Turning points**")
        lines += [
            f"• {escape(names.shorten(describe(e, turn.rules.system), 200))}"
            for e in recap.turning_points
        ]
        lines.append("")
    if turn.rules.fate and recap.unrewarded:
        lines += [
            f"**No award this time:** {text.clip(escape(', '.join(recap.unrewarded)), 900)}",
            "",
        ]
    if tallies := list(filter(None, (_tally(turn, tally) for tally in recap.tallies))):
        lines += ["**Dice spent**", *tallies, ""]
    lines.append("Ended by mistake? `/gm undo`")
    return Reply(text.embed(f"Session {session.id} has ended", lines, text.GREY))


def _name_line(session: Session) -> list[str]:
    return [bold(session.name)] if session.name else []


def _tally(game: Game, tally: Tally) -> str:
    counts = {
        "fate": tally.spent if game.rules.fate else None,
        "Story": tally.story_spent if game.rules.story else None,
    }
    if all(count is None for count in counts.values()):
        return ""
    spent = ", ".join(f"{count} {kind}" for kind, count in counts.items() if count) or "none"
    earned = f"earned {tally.earned}" if game.rules.fate and tally.earned else ""
    return dotted(f"{escape(tally.name)}: {spent}", earned)


def _row(
    game: Game,
    actor: Creature,
    name_limit: int = 50,
    terse: bool = False,
    *,
    for_gm: bool = False,
) -> str:
    tag = "" if actor.character else " (hidden NPC)" if actor.hidden else " (NPC)"
    name = bold(names.shorten(actor.name, name_limit))
    state = vitals_of(game, actor)
    health = state and creatures.health(actor.key, state, game.rules, for_gm=for_gm)
    tag += f" · {health}" if health else ""
    tag += " · sheet closed until their player joins or rolls" * actor.withheld
    if bonus := game.ac_bonus(actor.key):
        tag += reworded(f" · AC +{bonus}", game.rules.system)
    return f"{name}{tag}" + (" · " if terse else "\n") + pools.summary(game, actor, terse=terse)


def _legend(game: Game) -> list[str]:
    """What the dice are for, for someone who has read nothing."""
    story = "**Story Dice**: spend 1–3 in place of a roll. The highest decides how it goes."
    fate = "**Fate dice**: spend one to raise your roll, fumble the other side's, or heal."
    return [
        small(line) for line, is_on in ((story, game.rules.story), (fate, game.rules.fate)) if is_on
    ]


def _footer(game: Game) -> str:
    """The board shows the number and size of the dice already, and How to play lists them all."""
    differences = house_rules(game.rules, but=("story_dice", "fate_dice", "fate_die"))
    if len(differences) > _RULES_NAMED:
        differences[_RULES_NAMED - 1 :] = [f"and {len(differences) - _RULES_NAMED + 1} more"]
    return f"House rules: {dotted(*differences)}" if differences else ""


def _gm_lines(game: Game) -> list[str]:
    if not game.rules.fate:
        return []
    by_level = game.rules.fate_die == "level" and not game.levels_awaited(game.gm())
    levels = game.party_levels() if by_level else []
    average = f" · party level {average_level(levels)}" if levels else ""
    return [f"**The GM**{average}\n{pools.summary(game, game.gm())}"]


def _battle_lines(game: Game) -> list[str]:
    lines = []
    for battle in game.battles() if game.has_battles else ():
        mobs = [each for each in game.combatants(battle) if keys.is_label(each.who.key)]
        ac = reworded(" AC", game.rules.system)
        bonuses = [f"{escape(m.who.name)}{ac} +{m.ac_bonus}" for m in mobs if m.ac_bonus]
        bonuses = bonuses if game.rules.fate else []
        line = f"**Battle** in <#{battle.channel}>, round {battle.round}"
        lines.append(text.clip(" · ".join((line, *bonuses)), 300))
    return [*lines, ""] if lines else []


def _buttons(game: Game, session: Session, finish: list[Button]) -> list[Row]:
    def id(action: str, *args: int) -> str:
        return control_id(action, game.state.id, session.id, *args)

    seats = [Button("Join", id("join"), SUCCESS), Button("Leave", id("leave"))]
    seats.append(Button("How to play", control_id("how_to_play", 0)))
    story = []
    if game.rules.story:
        story = [Button(f"Story {n}d4", id("story", n), PRIMARY) for n in range(1, MOST_PAID + 1)]
        has_statements = any(a.character and a.character.statements for a in game.party())
        if game.rules.statement_bonus and has_statements:
            story.append(Button("With a statement", id("statements")))
    others = [Button("Undo", id("undo_latest", game.state.last_entry), DANGER)]
    if game.rules.fate:
        others[:0] = [
            Button("Spend fate die", id("spend"), PRIMARY),
            Button("Fumble", id("fumble_latest"), PRIMARY),
            Button("Heal", id("heal"), PRIMARY),
            Button("Award", id("award")),
        ]
    return [[*seats, *finish], story, others]
