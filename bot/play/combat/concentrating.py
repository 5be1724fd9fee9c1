"""The save that keeps a spell going when its maker is hurt (E3)."""

from bot.game import concentration
from bot.game.concentration import Jolt
from bot.game.secrecy import is_hiding
from bot.model import limits
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import say
from bot.model.records import ConcentrationSave, Effect
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.finding import actors
from bot.play.rolls import modifying
from bot.play.rolls.check_lines import bare, line_for
from bot.play.rolls.open_rolls import RollEvent, find_roll, open_rolls, record_roll
from bot.play.rolls.planning import PlannedLine
from bot.play.rolls.single_rolls import roll_line

_NAME, _SAVE = "Concentration", "Constitution save"


@action
async def save(turn: Turn, action_id: int, effect: int | None = None) -> RollEvent:
    """It closes none of its maker's rolls, as they did not choose to make it.

    A panel's button says which `effect` it is for, since one blast can hurt several casters.
    """
    lines = await turn.load_lines(action_id)
    # A spell outlasts /session refresh, and so does the save that it is owed.
    first = lines[0].id if lines else action_id
    lines = await turn.load_action(await find_roll(turn, first, any_session=bool(turn.session)))
    owed = [(x, c) for x in concentration.owed_for(turn, lines) if (c := turn.creature(x.who))]
    owed = [(jolt, maker) for jolt, maker in owed if turn.by_gm or not maker.hidden]
    owed = [(jolt, x) for jolt, x in owed if effect in (None, *(e.id for e in jolt.effects))]
    if not owed:
        raise Refusal("Nobody owes a save to concentrate for that now, so nothing was rolled.")
    jolt, maker = _meant(turn, owed, is_named=effect is not None)
    own = (
        line_for(turn, maker, _NAME)
        or line_for(turn, maker, _SAVE)
        or _without_modifier(turn, maker)
    )
    line = PlannedLine(own.expression, _NAME, "save", jolt.dc, owner=maker.party)
    line = modifying.modified(turn, line, _SAVE)
    secret = is_hiding(turn, maker.key) or all(each.secret for each in jolt.effects)
    made = roll_line(turn, turn.table.last_roll + 1, maker.party, line, secret=secret)
    open_rolls(turn, [made], spares=lambda _: True)
    rolled = ConcentrationSave(action_id, jolt.roll, made.id)
    for each in jolt.effects:
        saves = (*each.saves, rolled)[-limits.CONCENTRATION_SAVES :]
        turn.change(turn.state.by_id(Effect)[each.id], saves=saves)
    return record_roll(turn, "roll", made, detail=made.working)


def _meant(
    turn: Turn, owed: list[tuple[Jolt, Creature]], *, is_named: bool
) -> tuple[Jolt, Creature]:
    """A GM's own creatures come before any player's."""
    able = {c.key: (jolt, c) for jolt, c in reversed(owed) if actors.controls(turn, c)}
    if not able:
        raise Refusal("Only the player of whoever is concentrating, or a GM, can roll that.")
    own = {key: each for key, each in able.items() if each[1].on_players_side != turn.by_gm}
    if is_named or len(own) == 1:
        return next(iter((own or able).values()))
    offered = [Answer(maker.name, key) for key, (_, maker) in reversed(able.items())]
    return able[turn.ask("who", say("Roll to concentrate for whom?"), offered)]


def _without_modifier(turn: Turn, maker: Creature) -> PlannedLine:
    if maker.character:
        prompt = say(
            "{name}'s sheet has no Constitution save. /sheet add keeps one.", name=maker.name
        )
        turn.ask("modifier", prompt, [Answer("Roll a plain d20", "plain")])
    return bare(_NAME)
