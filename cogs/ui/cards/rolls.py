"""A roll's card, which always shows it as it is now, and the receipts for changes to it."""

from functools import partial

from msgspec.structs import replace

from bot.game.counters import waiting_fumbles
from bot.game.game import Game, recast
from bot.game.secrecy import UNSEEN, mask
from bot.model import keys
from bot.model.ledger import Entry
from bot.model.records import Check, Member, Party, Roll, Step
from bot.model.step_kinds import STEP_TRAITS
from bot.play.combat.attacks import Resolved
from bot.play.engine.turn import Turn
from bot.play.queries.chances import MOST_DICE
from bot.play.rolls.fumbles import waits_on
from bot.play.rolls.open_rolls import RollEvent
from bot.play.rolls.rolling import PlainRoll
from bot.rules import hit_points, rolls
from bot.words import amounts
from bot.words.actions import number, verdict
from bot.words.entries import describe_fully, show_dice
from bot.words.rolls import PLAIN_ROLL_MARK, WHY_CLOSED, roll_name, step_word
from cogs.ui import text
from cogs.ui.cards import actions, audience, checks, entries, health, pools
from cogs.ui.cards.line_buttons import answer_buttons, spend_buttons
from cogs.ui.cards.story import story_card
from cogs.ui.reply import DANGER, PRIMARY, SECONDARY, SUCCESS, Button, Reply, Row, control_id
from cogs.ui.text import bold, escape

_COLOURS = {"success": text.GREEN, "near_miss": text.AMBER, "failure": text.RED}
_STEPS_SHOWN = 12
_SHOWN_ON_A_LINE = ("roll", "boost", "help", "fumble", "counter", "pass")


def roll_reply(turn: Turn, event: RollEvent | PlainRoll) -> Reply:
    """The card itself if that is new or was pressed; otherwise a receipt, and the card follows."""
    roll = event.roll
    if isinstance(event, PlainRoll):
        return _plain(turn, event)
    pressed = roll.card is not None and roll.card.message == turn.caller.pressed_message
    if not roll.secret and _is_remote(turn, event):
        reply = audience.private_copy(
            roll_card(turn, roll, for_gm=roll.called and turn.by_gm), replaces=True
        )
    elif roll.secret or event.is_new or pressed or roll.card is None:
        reply = roll_card(turn, roll, for_gm=roll.secret and turn.by_gm)
        reply.replaces = not event.is_new and (pressed or roll.secret)
    else:
        reply = _receipt(turn, event)
    if event.entry and event.entry.kind == "fumble" and not audience.is_away(turn):
        _ask_for_answer(turn, roll, reply)
    elif event.entry and event.entry.kind == "roll" and roll.action:
        reply.then = health.blast_question(turn, turn.lines_of(roll.action))
    return reply


def line_reply(turn: Turn, event: RollEvent) -> Reply:
    """For a button on a card of several lines. After a question, the card tells the table."""
    roll = event.roll
    if not turn.caller.answers or roll.secret or roll.card is None:
        return roll_reply(turn, event)
    told = [_told(turn, event.entry)] if event.entry else []
    reply = Reply(text.embed("", [*told, _link(turn, roll)], text.GREY), private=True)
    if event.entry and event.entry.kind == "fumble" and not audience.is_away(turn):
        _ask_for_answer(turn, roll, reply)
    return reply


def resolved_reply(turn: Turn, resolved: Resolved) -> Reply:
    reply = roll_reply(turn, resolved.attack)
    if damage := resolved.damage:
        card = roll_card(turn, damage, for_gm=damage.secret)
        reply.then = audience.private_copy(card) if audience.is_away(turn) else card
        reply.then.then = health.blast_question(turn, [damage])
    return reply


def roll_card(game: Game, roll: Roll, *, for_gm: bool = False) -> Reply:
    if roll.story:
        return story_card(game, roll)
    if roll.called and (check := game.state.find(Check, roll.action or 0)):
        return checks.check_card(game, check, for_gm=for_gm)
    if actions.has_action_card(roll):
        return actions.action_card(game, roll, for_gm=for_gm)
    shown = game.roll_now(roll) if for_gm else _as_public(game, roll)
    lines = [*_opening(game, shown, for_gm=for_gm), *_steps(game, shown), *_effect(shown)]
    lines += filter(None, [health.left_by(game, [roll], for_gm=for_gm)])
    if outlook := _outlook(game, shown):
        lines += ["", *outlook]
    state = f"Closed: {WHY_CLOSED[roll.closed]}" if roll.closed else "Open"
    footer = f"{roll_name(roll.id)} · {state}" + (" · Secret" if roll.secret else "")
    embed = text.embed(_headline(roll), lines, _colour(roll), footer)
    return Reply(embed, _buttons(game, roll), private=roll.secret, card_of=roll)


def spenders_shown(roll: Roll) -> list[Party]:
    """Whose dice the card counts: whoever has paid, and the owner if they have reason to."""
    if roll.steps:
        paid = [step.who for step in roll.steps[-_STEPS_SHOWN:]]
        return list({party.key: party for party in (roll.owner, *paid)}.values())
    return [roll.owner] if roll.live and rolls.outcome(roll) in ("failure", "near_miss") else []


def _as_public(game: Game, roll: Roll) -> Roll:
    return recast(roll, partial(mask, game))


def _is_remote(turn: Turn, event: RollEvent) -> bool:
    if not event.is_new:
        return audience.is_remote(turn, event.roll)
    # Reveal is always pressed on a private card, and is meant to post a public one.
    return event.entry is not None and event.entry.kind == "reveal" and audience.is_away(turn)


def _outlook(game: Game, roll: Roll) -> list[str]:
    """The chance of a rescue, and what everyone has left."""
    # A closed roll's card is not edited again, so it says nothing that could go out of date.
    if not (game.rules.fate and roll.live):
        return []
    spenders = filter(None, map(game.actor, spenders_shown(roll)))
    return [*_chances(game, roll), *pools.fate_left(game, spenders)]


def _plain(turn: Turn, plain: PlainRoll) -> Reply:
    roll = plain.roll
    hint = (
        "Press Join to play with this table's dice." if turn.session else "No session is running."
    )
    if plain.others or actions.has_action_card(roll):
        return actions.plain_card(turn, [roll, *plain.others], hint)
    embed = text.embed(
        _headline(roll), _opening(turn, roll), _colour(roll), f"{PLAIN_ROLL_MARK}. {hint}"
    )
    return Reply(embed, private=roll.secret)


def echo(turn: Turn, roll: Roll, entry: Entry, *, is_newest: bool) -> Reply:
    """An earlier receipt or ping, as it should read now.

    The newest goes on showing the roll, as does one whose fumble waits. Any other is cut down to
    what happened, which stays true.
    """
    fumble = next((step for step in rolls.fumbles(roll) if step.entry == entry.id), None)
    is_asking = turn.rules.fate and fumble in waiting_fumbles(turn, roll)
    call = _call(waits_on(turn, roll)) if is_asking else ""
    if roll.secret and fumble is None:
        return entries.secret_card()
    if roll.secret:
        rows = [answer_buttons(turn, roll, fumble)] if is_asking else []
        content = call or "This fumble no longer waits for an answer."
        return Reply(rows=rows, content=content, echo_of=roll if roll.live else None)

    # The total that it led to is left out, since the roll may have moved on.
    lines = [_told(turn, entry if entry.kind == "resolve" else _as_begun(entry))]
    if fumble and (fumble.answer or not is_asking):
        lines.append("It was **countered**." if fumble.answer == "countered" else "It stands.")
    if (is_newest and entry.kind != "reopen") or is_asking:
        reply = _showing(turn, roll, lines, entry)
        reply.content = call
        if is_asking:
            reply.rows = [answer_buttons(turn, roll, fumble), *reply.rows[1:]]
        return reply
    # Until it is answered, a fumble may yet be countered.
    may_change = roll.live and fumble is not None and fumble.answer is None
    embed = text.embed("", [*lines, _link(turn, roll)], text.GREY)
    return Reply(embed, echo_of=roll if may_change else None)


def _as_begun(entry: Entry) -> Entry:
    return entry if entry.kind == "roll" else replace(entry, total=None, facts=None)


def _receipt(turn: Turn, event: RollEvent) -> Reply:
    roll, entry = event.roll, event.entry
    if entry and entry.kind == "reopen":
        # Only what stays true, since a roll with no dice on it is not known to have a receipt.
        return Reply(echo(turn, roll, entry, is_newest=False).embed, echo_of=roll)
    reply = _showing(turn, roll, [_told(turn, entry)] if entry else [], entry)
    # Answering on a fumble's notice turns it into the answer.
    reply.replaces = entry is not None and entry.kind in ("counter", "pass")
    reply.echo_of = roll
    # With no entry nothing has happened, so there is nothing to tell the table.
    reply.private = entry is None
    return reply


def _showing(turn: Turn, roll: Roll, told: list[str], entry: Entry | None) -> Reply:
    if actions.has_action_card(roll):
        # The line itself shows a roll and the dice on it.
        is_shown = entry is not None and entry.kind in _SHOWN_ON_A_LINE
        if entry and entry.facts and entry.facts.other_rollers:
            embed = actions.action_card(turn, roll).embed
        else:
            embed = actions.excerpt(turn, roll, [] if is_shown else told)
        rows = [answer_buttons(turn, roll), _usable_buttons(turn, roll)]
        return Reply(embed, rows, echo_of=roll) if roll.live else Reply(embed)
    shown = _as_public(turn, roll)
    lines = [*told] or [*_opening(turn, shown), *_steps(turn, shown)]
    lines += filter(None, [health.left_by(turn, [roll])])
    lines = [*lines, *_outlook(turn, shown), _link(turn, roll)]
    embed = text.embed(_headline(roll), lines, _colour(roll))
    return Reply(embed, _buttons(turn, roll), echo_of=roll) if roll.live else Reply(embed)


def _told(turn: Turn, entry: Entry) -> str:
    masked = replace(entry, who=tuple(mask(turn, party) for party in entry.who))
    return escape(describe_fully(masked, turn))


def _link(turn: Turn, roll: Roll) -> str:
    if roll.card is None:
        return roll_name(roll.id)
    link = text.message_link(turn.server.id, roll.card.channel, roll.card.message)
    return f"[{roll_name(roll.id)}]({link})"


def _call(members: list[str]) -> str:
    return f"{text.mentions(members)} Counter the fumble with a fate die, or pass?".strip()


def _ask_for_answer(turn: Turn, roll: Roll, reply: Reply) -> None:
    """An edit notifies nobody, and a private reply reaches nobody, so those get a notice too."""
    waiting = [member for member in waits_on(turn, roll) if member != turn.member_id]
    if not waiting:
        return
    if not (reply.replaces or reply.private):
        reply.content, reply.pings = _call(waiting), waiting
        return
    notice = None if roll.secret else _receipt(turn, RollEvent(roll, turn.entry)).embed
    rows = [answer_buttons(turn, roll)]
    reply.then = Reply(notice, rows, content=_call(waiting), pings=waiting, echo_of=roll)


def _headline(roll: Roll) -> str:
    total = rolls.total(roll)
    if total is None:
        return f"{amounts.signed(rolls.adjustment(roll))} to the roll"
    if rolls.is_amount(roll):
        return f"{total} {roll.kind or 'damage'}"
    word = verdict(roll).capitalize()
    is_natural = rolls.fails_automatically(roll) or rolls.succeeds_automatically(roll)
    why = f" (natural {roll.natural})" if is_natural else ""
    return f"{number(total)} · {word}{why}" if word else number(total)


def _colour(roll: Roll) -> int:
    if rolls.fails_automatically(roll):
        return text.RED
    return _COLOURS.get(rolls.outcome(roll) or "", text.BLUE)


def _named(game: Game, party: Party, by: Member) -> str:
    return escape(party.name) + (f" (by {escape(by.name)})" if game.is_proxy(party, by) else "")


def _opening(game: Game, roll: Roll, *, for_gm: bool = False) -> list[str]:
    # Someone else may open a roll of real dice, or another bot's, without having made it.
    by_proxy = roll.working and game.is_proxy(roll.owner, roll.by)
    who = bold(roll.owner.name) + (f" (by {escape(roll.by.name)})" if by_proxy else "")
    lines = [" · ".join(filter(None, (who, escape(roll.label))))]
    if roll.victims and hit_points.hides_target(roll, game.rules) and not for_gm:
        lines.append(f"Against {escape(roll.victims[0].name)}")
    elif (strike := roll.strike) and roll.target is not None:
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
    elif roll.critical and roll.base is not None:
        working = f"{roll.working} + {roll.critical.working}"
        lines.append(f"{escape(working)} = {roll.base + roll.critical.total} · critical hit")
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
        would_fail = rolls.fails_automatically(replace(roll, steps=()))
        lines[-1] += " · natural 1" + (", lifted by a fate die" if would_fail else "")
    return lines


def _is_hearsay(game: Game, roll: Roll) -> bool:
    """Whether the total came from someone who does not control the roll's owner."""
    if game.is_gm(roll.by.id):
        return False
    return not keys.on_players_side(roll.owner.key) or game.is_proxy(roll.owner, roll.by)


def _steps(game: Game, roll: Roll) -> list[str]:
    # A hidden NPC's stand-in has no pool, but is always asked.
    is_waiting = roll.live and (roll.owner == UNSEEN or bool(waiting_fumbles(game, roll)))
    lines = [_step(game, roll, step, is_waiting) for step in roll.steps[-_STEPS_SHOWN:]]
    if earlier := roll.steps[:-_STEPS_SHOWN]:
        net = amounts.signed(rolls.adjustment(replace(roll, steps=earlier)))
        lines.insert(0, f"{net} from {amounts.plural(len(earlier), 'earlier spend')}")
    return lines


def _step(game: Game, roll: Roll, step: Step, is_waiting: bool) -> str:
    dice, who = show_dice(step.die, step.faces), _named(game, step.who, step.by)
    traits = STEP_TRAITS[step.kind]
    line = f"{'+' if traits.sign > 0 else '−'}{dice} {step_word(step.kind)} from {who}"
    if traits.paid_by != "other_side":
        return line
    answerer = _named(game, roll.owner, step.answered_by) if step.answered_by else ""
    if step.answer == "countered":
        return f"~~{line}~~ countered by {answerer}"
    if step.answer == "passed":
        return f"{line}, passed by {answerer}"
    return f"{line}, **awaiting Counter or Pass**" if is_waiting else line


def _effect(roll: Roll) -> list[str]:
    return [f"**Effect:** {escape(roll.effect)}"] if roll.effect else []


def _chances(game: Game, roll: Roll) -> list[str]:
    owner = game.actor(roll.owner) if roll.live and roll.target is not None else None
    held = game.dice(owner.pool) if owner and not hit_points.hides_target(roll, game.rules) else 0
    if not owner or not held or (one := rolls.rescue_chance(roll, 1, owner.die)) is None:
        return []
    goal = "hit" if roll.strike or roll.kind == "attack" else "succeed"
    line = f"Chance to {goal}: {text.percent(one)} with one fate die"
    if 1 < held <= MOST_DICE:
        every = rolls.rescue_chance(roll, held, owner.die)
        line += f", {text.percent(every or one)} with all {held}"
    return [line]


def _usable_buttons(game: Game, roll: Roll) -> list[Button]:
    """Those of its action's card, but for this one line."""
    offered = spend_buttons(game, roll.id, [_as_public(game, roll)])
    own = {"Fumble": "fumble", "Help": "help"}
    return [
        each._replace(id=control_id(own.get(each.label, "boost"), game.state.id, roll.id))
        for each in offered
    ]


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
    if roll.source and roll.live and not roll.steps:
        extra.append(Button("Whose roll?", id("whose")))
    if roll.secret:
        extra.append(Button("Reveal", id("reveal"), DANGER))
    return [answer_buttons(game, roll), main, extra + health.blast_buttons(game, [roll])]
