"""What cards say of effects: who has which, for how long, and what they did to a roll."""

from collections.abc import Callable, Iterable, Sequence

from bot.game import concentration, durations
from bot.game.game import Game
from bot.game.secrecy import is_public, is_seen, may_see, shows_what_it_gives
from bot.model import names
from bot.model.creature import Creature
from bot.model.ledger import Entry
from bot.model.records import Effect, Party, Roll
from bot.play.effects.by_hand import EffectEvent
from bot.play.effects.giving import is_immunity_known
from bot.play.engine.turn import Turn
from bot.rules import hit_points, hits
from bot.words import amounts, effects
from bot.words.creatures import in_ranges
from bot.words.entries import list_names, who_is
from bot.words.vocabulary import reworded
from cogs.cards.lines import dotted, small
from cogs.messaging import text
from cogs.messaging.reply import DANGER, PRIMARY, Button, Reply, control_id
from cogs.messaging.text import bold, escape

_LONGEST_NOTE = 400
_MOST_TOLD = 6


def effect_reply(turn: Turn, event: EffectEvent) -> Reply:
    return effect_card(turn, event, private=not is_public(turn, event.entry))


def effect_card(turn: Turn, event: EffectEvent, *, private: bool) -> Reply:
    entry, made, immune = event
    titles = list_names(list(dict.fromkeys(each.name for each in made)))
    holders = list(dict.fromkeys(turn.named_now(each.who) for each in made))
    if entry.kind == "effect_end":
        said, lines = f"{titles} ends for {in_ranges(holders)}", []
    else:
        said = f"{in_ranges(holders)} {'have' if holders[1:] else 'has'} {titles}"
        if titles.casefold() in made[0].gives.conditions:
            said = f"{in_ranges(holders)} {'are' if holders[1:] else 'is'} {titles.casefold()}"
        alike = {each.name: each for each in made}.values()
        lines = [described(turn, each, in_private=private, titled=len(alike) > 1) for each in alike]
        lines.append(_spared(turn, immune, in_private=private))
        lines.append(just_ended(turn, turn.entry, but_not={each.name for each in made}))
    colour = text.GREY if entry.kind == "effect_end" else text.BLUE
    reveal = Button("Reveal", control_id("reveal_effect", turn.state.id, entry.id), DANGER)
    is_secret = entry.kind != "effect_end" and any(each.secret for each in made)
    embed = text.headed(said, list(filter(None, lines)), colour)
    return Reply(embed, [[reveal]] * is_secret, private=private)


def _spared(turn: Turn, immune: Sequence[Creature], *, in_private: bool) -> str:
    for_gm = in_private and turn.by_gm
    seen = [each for each in immune if for_gm or not each.hidden]
    why = "immune" if for_gm or is_immunity_known(turn, seen) else "not affected"
    return f"{escape(who_is([each.name for each in seen]))} {why}." if seen else ""


def described(game: Game, effect: Effect, *, in_private: bool, titled: bool = True) -> str:
    """Its name and how long it has left, and under that what it gives."""
    is_open = in_private or shows_what_it_gives(game, effect)
    gives = effects.in_full(effect, game.rules.system, only_conditions=not is_open)
    rounds = effects.lasting(durations.rounds_left(game, effect))
    rounds += " of battle" * bool(rounds and not effect.since)
    head = dotted(
        bold(effect.name) if titled else "", rounds if titled else rounds and f"For {rounds}"
    )
    if not (gives or titled or not is_open):
        gives = "A reminder, which changes no number"
    return "\n".join(filter(None, (head, small(text.clip(escape(gives), _LONGEST_NOTE)))))


def in_brief(game: Game, effect: Effect, length: int) -> str:
    """Its name, and the rounds that it has left."""
    rounds = durations.rounds_left(game, effect)
    name = names.shorten(effects.with_conditions(effect), length)
    return f"{name} ({rounds} rd)" if rounds else name


def just_ended(game: Game, entry: Entry | None, but_not: Iterable[str] = ()) -> str:
    by_name: dict[str, list[Party]] = {}
    for each in entry.effects if entry else ():
        if not each.began and is_seen(game, each) and each.name not in but_not:
            by_name.setdefault(each.name, []).append(game.named_now(each.who))
    told = [f"{bold(name)} ({escape(in_ranges(who))})" for name, who in by_name.items()]
    return (told and f"Ended: {', '.join(_at_most(told))}") or ""


def given_by(game: Game, card: int, *, with_secrets: bool) -> list[str]:
    """What the results on this card give as they stand, and what a save on it has broken."""
    if not game.state.count(Effect):
        return []
    given: dict[str, list[Party]] = {}
    on_card = [x for x in game.state.all(Effect) if x.action == card and not x.ended]
    on_card = sorted((x for x in on_card if with_secrets or is_seen(game, x)), key=lambda x: x.id)
    for each in on_card:
        if each.is_in_force:
            what = dotted(bold(effects.with_conditions(each)), effects.lasting(each.rounds))
            given.setdefault(what, []).append(game.named_now(each.who))
    lines = [
        f"On {escape(in_ranges(list(dict.fromkeys(who))))}: {what}" for what, who in given.items()
    ]
    unjudged = dict.fromkeys(each.name for each in on_card if _awaits_the_table(game, each))
    lines += (f"If it hits, /effect add gives {bold(name)}." for name in unjudged)
    lost = (x for x in game.state.all(Effect) if f"roll:{card}" in x.breaks)
    broken = dict.fromkeys(x.name for x in lost if with_secrets or not x.secret)
    return [*_at_most(lines), *(f"{bold(name)} ends." for name in broken)]


def _awaits_the_table(game: Game, effect: Effect) -> bool:
    """With no AC to go by, the bot cannot tell whether the attack gives it."""
    roll = None if effect.on_failure else game.state.find(Roll, effect.roll or 0)
    return roll is not None and roll.is_attack and roll.counts and hits.is_hit(roll) is None


def notes_on(game: Game, rolls: Sequence[Roll], *, with_dice: bool, for_gm: bool) -> list[str]:
    """What effects did to these rolls, less what their working shows."""
    modifiers = list(dict.fromkeys(each for roll in rolls for each in roll.modifiers))
    parts = [part for roll in rolls if roll.counts for part in roll.parts if part.effect]
    if not (modifiers or parts):
        return []
    is_known = for_gm or not any(hit_points.hides_target(roll, game.rules) for roll in rolls)
    notes = effects.edges(modifiers)
    for each in modifiers:
        if each.name and each.does == "adds" and not with_dice:
            notes.append(f"{each.name} {each.dice}")
        elif each.name and each.does == "AC" and is_known:
            to_ac = reworded(" AC", game.rules.system)
            notes.append(f"{each.name} {amounts.signed(each.amount)}{to_ac}")
    if not (with_dice and len({roll.follows or roll.id for roll in rolls}) == 1):
        notes += (f"{x.effect} {'' if x.dice[0] == '-' else '+'}{x.dice} damage" for x in parts)
    said = [dotted(*dict.fromkeys(notes)), *effects.reminders(modifiers, game.rules.system)[:3]]
    return [small(text.clip(escape(each), _LONGEST_NOTE)) for each in said if each]


def concentration_buttons(turn: Turn, is_for: Callable[[Creature], bool]) -> list[Button]:
    """For a private view: the earliest save that is owed, even for a secret effect."""
    for roll, jolt in concentration.owed_anywhere(turn):
        maker = turn.creature(jolt.who)
        if maker and is_for(maker) and may_see(turn, turn.member_id, roll):
            id = control_id(
                "concentrate", turn.state.id, roll.action or roll.id, jolt.effects[0].id
            )
            return [Button("Concentration", id, PRIMARY)]
    return []


def _at_most(told: list[str]) -> list[str]:
    more = len(told) - _MOST_TOLD
    return [*told[:_MOST_TOLD], f"and {more} more"] if more > 0 else told
