"""A roll's card, which always shows it as it is now, and the receipts for changes to it."""

from msgspec.structs import replace

from bot.play.attacks import Resolved
from bot.play.chances import MOST_DICE
from bot.play.describe import describe_fully, is_proxy, show_dice
from bot.play.fumbles import waits_on
from bot.play.open_rolls import WHY_CLOSED, RollEvent
from bot.play.rolling import PlainRoll
from bot.play.turn import Turn
from bot.rules import keys, names, rolls
from bot.rules.game import Game
from bot.rules.records import Member, Party, Roll, Step
from bot.rules.secrecy import mask, mask_roll
from cogs.ui import text
from cogs.ui.cards import audience, pools
from cogs.ui.cards.story import story_card
from cogs.ui.reply import DANGER, PRIMARY, SECONDARY, SUCCESS, Button, Reply, Row, control_id
from cogs.ui.text import bold, escape

_VERDICTS = {"success": "Success", "failure": "Failure"}
_ATTACK_VERDICTS = {"success": "Hit", "near_miss": "Near miss", "failure": "Miss"}
_COLOURS = {"success": text.GREEN, "near_miss": text.AMBER, "failure": text.RED}
_STEPS_SHOWN = 12


def roll_reply(turn: Turn, event: RollEvent | PlainRoll) -> Reply:
    """The card itself if that is new or was pressed; otherwise a receipt, and the card follows."""
    roll = event.roll
    if isinstance(event, PlainRoll):
        return _plain(turn, roll)
    pressed = roll.card is not None and roll.card.message == turn.caller.pressed_message
    if not roll.secret and _is_remote(turn, event):
        reply = audience.private_copy(roll_card(turn, roll), replaces=True)
    elif roll.secret or event.is_new or pressed or roll.card is None:
        reply = roll_card(turn, roll, for_gm=roll.secret and turn.by_gm)
        reply.replaces = not event.is_new and (pressed or roll.secret)
    else:
        reply = _receipt(turn, event)
    if event.entry and event.entry.kind == "fumble" and not audience.is_away(turn):
        _ask_for_answer(turn, roll, reply)
    return reply


def resolved_reply(turn: Turn, resolved: Resolved) -> Reply:
    reply = roll_reply(turn, resolved.attack)
    if damage := resolved.damage:
        card = roll_card(turn, damage, for_gm=damage.secret)
        reply.then = audience.private_copy(card) if audience.is_away(turn) else card
    return reply


def roll_card(game: Game, roll: Roll, *, for_gm: bool = False) -> Reply:
    if roll.story:
        return story_card(game, roll)
    shown = roll if for_gm else mask_roll(game, roll)
    lines = [*_opening(game, shown), *_steps(game, shown), *_effect(shown)]
    if outlook := _outlook(game, shown):
        lines += ["", *outlook]
    state = f"Closed: {WHY_CLOSED[roll.closed]}" if roll.closed else "Open"
    footer = f"Roll #{roll.id} · {state}" + (" · Secret" if roll.secret else "")
    embed = text.embed(_headline(roll), lines, _colour(roll), footer)
    return Reply(embed, _buttons(game, roll), private=roll.secret, card_of=roll)


def spenders_shown(roll: Roll) -> list[Party]:
    """Whose dice the card counts: whoever has paid, and the owner if they have reason to."""
    if roll.steps:
        return list(dict.fromkeys([roll.owner, *[step.who for step in roll.steps]]))
    return [roll.owner] if roll.live and rolls.outcome(roll) in ("failure", "near_miss") else []


def _is_remote(turn: Turn, event: RollEvent) -> bool:
    if not event.is_new:
        return audience.is_remote(turn, event.roll)
    # Reveal is always pressed on a private card, and is meant to post a public one.
    return event.entry is not None and event.entry.kind == "reveal" and audience.is_away(turn)


def _outlook(game: Game, roll: Roll) -> list[str]:
    """The chance of a rescue, and what everyone has left."""
    session = game.session
    if not game.rules.fate or session is None or session.id != roll.session:
        return []
    spenders = filter(None, map(game.actor, spenders_shown(roll)))
    return [*_chances(game, roll), *pools.fate_left(game, spenders)]


def _plain(turn: Turn, roll: Roll) -> Reply:
    hint = (
        "Press Join to play with this table's dice." if turn.session else "No session is running."
    )
    embed = text.embed(
        _headline(roll), _opening(turn, roll), _colour(roll), f"A plain roll. {hint}"
    )
    return Reply(embed, private=roll.secret)


def _receipt(turn: Turn, event: RollEvent) -> Reply:
    """It tells what happened then, so it stays true without being edited."""
    roll, shown = event.roll, mask_roll(turn, event.roll)
    if entry := event.entry:
        masked = replace(entry, who=tuple(mask(turn, party) for party in entry.who))
        lines = [escape(describe_fully(masked, turn))]
    else:
        lines = [*_opening(turn, shown), *_steps(turn, shown)]
    lines += _outlook(turn, shown)
    assert roll.card is not None
    link = text.message_link(turn.server.id, roll.card.channel, roll.card.message)
    lines.append(f"[Roll #{roll.id}]({link})")
    embed = text.embed(_headline(roll), lines, _colour(roll))
    # Answering on a fumble's notice turns it into the answer, so its buttons go away.
    answers = entry is not None and entry.kind in ("counter", "pass")
    return Reply(embed, _buttons(turn, roll) if roll.live else (), replaces=answers)


def _ask_for_answer(turn: Turn, roll: Roll, reply: Reply) -> None:
    """An edit notifies nobody, and a private reply reaches nobody, so those get a notice too."""
    waiting = [member for member in waits_on(turn, roll) if member != turn.member_id]
    if not waiting:
        return
    call = f"{text.mentions(waiting)} Counter the fumble with a fate die, or pass?"
    if not (reply.replaces or reply.private):
        reply.content, reply.pings = call, waiting
        return
    notice = None if roll.secret else _receipt(turn, RollEvent(roll, turn.entry)).embed
    reply.then = Reply(notice, [_answer_buttons(turn, roll)], content=call, pings=waiting)


def _headline(roll: Roll) -> str:
    total = rolls.total(roll)
    if total is None:
        return f"{names.signed(rolls.adjustment(roll))} to the roll"
    shown = f"{total} damage" if roll.damage else str(total).replace("-", "−")
    verdict = (_ATTACK_VERDICTS if roll.strike else _VERDICTS).get(rolls.outcome(roll) or "")
    if rolls.fails_automatically(roll):
        return f"{shown} · {verdict or 'Failure'} (natural 1)"
    return f"{shown} · {verdict}" if verdict else shown


def _colour(roll: Roll) -> int:
    if rolls.fails_automatically(roll):
        return text.RED
    return _COLOURS.get(rolls.outcome(roll) or "", text.BLUE)


def _named(game: Game, party: Party, by: Member) -> str:
    return escape(party.name) + (f" (by {escape(by.name)})" if is_proxy(game, party, by) else "")


def _opening(game: Game, roll: Roll) -> list[str]:
    # Someone else may open a roll of real dice, or another bot's, without having made it.
    by_proxy = roll.working and is_proxy(game, roll.owner, roll.by)
    who = bold(roll.owner.name) + (f" (by {escape(roll.by.name)})" if by_proxy else "")
    lines = [" · ".join(filter(None, (who, escape(roll.label))))]
    if (strike := roll.strike) and roll.target is not None:
        luck = (
            f" ({roll.target - strike.ac_bonus} + {strike.ac_bonus} luck)"
            if strike.ac_bonus
            else ""
        )
        lines.append(f"Against {escape(strike.on.name)}, AC {roll.target}{luck}")
    elif roll.target is not None:
        lines.append(f"Target {roll.target}")
    if roll.source:
        link = f"https://discord.com/channels/{roll.source.partition('#')[0]}"
        lines.append(f"{roll.base}, from [this message]({link})")
    elif roll.working:
        lines.append(f"{escape(roll.working)} = {roll.base}")
    elif roll.base is not None:
        lines.append(f"Rolled {roll.base}")
    else:
        lines.append("Apply this to the dice you rolled.")
    if roll.base is not None and not roll.working and _is_hearsay(game, roll):
        lines[-1] += f", entered by {escape(roll.by.name)}"
    if roll.natural == 20:
        lines[-1] += " · natural 20"
    elif roll.natural == 1 and not rolls.fails_automatically(roll):
        lines[-1] += " · natural 1, lifted by a fate die"
    return lines


def _is_hearsay(game: Game, roll: Roll) -> bool:
    """Whether the total came from someone who does not control the roll's owner."""
    if game.is_gm(roll.by.id):
        return False
    return not keys.on_players_side(roll.owner.key) or is_proxy(game, roll.owner, roll.by)


def _steps(game: Game, roll: Roll) -> list[str]:
    lines = [_step(game, roll, step) for step in roll.steps[-_STEPS_SHOWN:]]
    if earlier := roll.steps[:-_STEPS_SHOWN]:
        net = names.signed(rolls.adjustment(replace(roll, steps=earlier)))
        lines.insert(0, f"{net} from {names.plural(len(earlier), 'earlier spend')}")
    return lines


def _step(game: Game, roll: Roll, step: Step) -> str:
    dice, who = show_dice(step.die, step.faces), _named(game, step.who, step.by)
    if step.kind != "fumble":
        return f"+{dice} {'help' if step.kind == 'help' else 'fate'} from {who}"
    line = f"−{dice} fumble from {who}"
    answerer = _named(game, roll.owner, step.answered_by) if step.answered_by else ""
    if step.answer == "countered":
        return f"~~{line}~~ countered by {answerer}"
    if step.answer == "passed":
        return f"{line}, passed by {answerer}"
    return f"{line}, **awaiting Counter or Pass**" if roll.live else line


def _effect(roll: Roll) -> list[str]:
    return [f"**Effect:** {escape(roll.effect)}"] if roll.effect else []


def _chances(game: Game, roll: Roll) -> list[str]:
    owner = game.actor(roll.owner) if roll.live and roll.target is not None else None
    held = game.dice(owner.pool) if owner else 0
    if not owner or not held or (one := rolls.rescue_chance(roll, 1, owner.die)) is None:
        return []
    line = f"Chance to {'hit' if roll.strike else 'succeed'}: {text.percent(one)} with one fate die"
    if 1 < held <= MOST_DICE:
        every = rolls.rescue_chance(roll, held, owner.die)
        line += f", {text.percent(every or one)} with all {held}"
    return [line]


def _buttons(game: Game, roll: Roll) -> list[Row]:
    """A closed roll keeps its buttons, greyed, so that pressing one explains why it is closed."""

    def id(action: str) -> str:
        return control_id(action, game.state.id, roll.id)

    main = []
    if game.rules.fate:
        main.append(Button("Add fate die", id("boost"), PRIMARY if roll.live else SECONDARY))
        main.append(Button("Fumble", id("fumble")))
        if roll.live and keys.kind(mask(game, roll.owner).key) in ("pc", "npc"):
            main.append(Button("Help", id("help")))
    extra = []
    if roll.strike and not roll.strike.resolved and roll.closed != "session":
        extra.append(Button("Resolve", id("resolve"), SUCCESS))
    if roll.secret:
        extra.append(Button("Reveal", id("reveal"), DANGER))
    return [_answer_buttons(game, roll), main, extra]


def _answer_buttons(game: Game, roll: Roll) -> list[Button]:
    """For the latest fumble. Once it is answered, the one before it takes its place."""
    waiting = rolls.unanswered_fumbles(roll)
    if not waiting or not game.rules.fate:
        return []
    args = (game.state.id, roll.id, waiting[-1].entry)
    return [
        Button("Counter", control_id("counter", *args), SUCCESS),
        Button("Pass", control_id("pass", *args)),
    ]
