"""A battle's combatants as lines: the order, whose turn it is, health and AC."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from bot.game import order, places
from bot.game.effects import armor_of, held_by
from bot.game.game import Game
from bot.game.health import death_saves, vitals_of
from bot.game.order import Fighter, Slot
from bot.game.secrecy import is_seen
from bot.model import keys
from bot.model.records import Battle, Combatant, Effect, Party
from bot.rules import hit_points, turns
from bot.rules.effects import costs_turns
from bot.rules.monsters import split_number
from bot.words import creatures
from bot.words.outcomes import clipped_name, number
from bot.words.vocabulary import reworded
from cogs.cards.effects import in_brief
from cogs.cards.lines import dotted, small, telling_length
from cogs.messaging import text
from cogs.messaging.text import escape

# With more than this, a phone would have to scroll, so monsters of a kind share their lines.
_LISTED_SINGLY = 14
_NAME_LENGTHS = (50, 24, 16, 14, 10)
_NOW, _ENDED = "▶ ", "✓ "
_STATES = get_args(hit_points.Condition)


class _View(NamedTuple):
    game: Game
    for_gm: bool
    name_length: int
    # Under each combatant; in a list of their own; or, with no room for that, only counted.
    effects: Literal["under", "apart", "counted"]


def in_public(game: Game, battle: Battle, *, most: int | None = None) -> Sequence[str]:
    """With `most`, a long order is cut down to that many turns, from the present one on."""
    is_cut = len(order.slots(game, battle)) > _LISTED_SINGLY
    return game.once(_lines, battle, False, most if is_cut else None)


def for_gm(game: Game, battle: Battle) -> Sequence[str]:
    return _lines(game, battle, True, None)


def _lines(game: Game, battle: Battle, for_gm: bool, most: int | None) -> list[str]:
    slots = order.slots(game, battle, with_hidden=for_gm)
    marks = _marks(game, battle, slots)
    slots = slots if for_gm else [_as_seen(game, slot) for slot in slots]
    is_long = sum(len(slot.fighters) for slot in slots) > _LISTED_SINGLY
    is_ordered = not all(slot.rank.has_not_rolled for slot in slots)
    standing = sum(len(slot.standing) for slot in slots)
    names = {each.actor.name for slot in slots for each in slot.fighters}
    if most:
        at = next((at for at, x in enumerate(slots) if marks.get(x.leader.id) == _NOW), 0)
        slots = [slot for slot in (*slots[at:], *slots[:at]) if slot.able][:most]
    longest = telling_length(names) if is_long else _NAME_LENGTHS[0]
    lengths = [each for each in _NAME_LENGTHS if each <= longest]

    is_crowded = sum(len(slot.fighters) for slot in slots) > _LISTED_SINGLY
    views = [_View(game, for_gm, each, "apart" if is_crowded else "under") for each in lengths]
    views += [each._replace(effects="counted") for each in views]

    def draw(at: int) -> list[str]:
        view = views[at]
        drawn = [
            line
            for slot in slots
            for line in _slot(
                view, slot, _place(slot) * is_ordered, marks.get(slot.leader.id, ""), is_long
            )
        ]
        return [*drawn, *_effects_apart(view, slots, standing)]

    return text.fitted(draw, len(views))


def effects_on(game: Game, fighter: Fighter, *, for_gm: bool = False) -> list[Effect]:
    held = held_by(game, fighter.actor.key, fighter.combatant)
    return [each for each in held if for_gm or is_seen(game, each)]


def looks_otherwise(before: Game, after: Game, struck: Combatant) -> bool:
    """Whether a change of hit points shows in public. Most leave a foe as "hurt" as they were."""
    key = struck.who.key
    if hit_points.health_shown(key, after.rules) == "numbers":
        return True

    def look(game: Game) -> object:
        actor = game.creature(struck.who)
        vitals = actor and vitals_of(game, actor, struck)
        acts = turns.can_act(vitals.hp if vitals else None, game.rules.system)
        return acts, vitals and creatures.health(key, vitals, game.rules)

    return look(before) != look(after)


def _marks(game: Game, battle: Battle, slots: list[Slot]) -> dict[str, str]:
    """Whose turn it is, and who in a block has ended theirs."""
    sharing = {keys.pc(each.seat) for each in battle.block}
    ended = (x.leader for x in slots if x.leader.who.key in sharing)
    marks = {each.id: _ENDED for each in ended if not places.unended(battle, each)}
    return marks | {each.leader.id: _NOW for each in order.acting(game, battle, slots)}


def _as_seen(game: Game, slot: Slot) -> Slot:
    """Nobody is said to lose a turn to a secret effect."""

    def seen(fighter: Fighter) -> Fighter:
        is_known = any(costs_turns(x, game.rules.system) for x in effects_on(game, fighter))
        return fighter._replace(loses_turn=is_known)

    if not any(each.loses_turn for each in slot.fighters):
        return slot
    return slot._replace(fighters=[seen(x) if x.loses_turn else x for x in slot.fighters])


def _effects(view: _View, fighter: Fighter) -> list[str]:
    held = effects_on(view.game, fighter, for_gm=view.for_gm)
    return list(dict.fromkeys(in_brief(view.game, each, 2 * view.name_length) for each in held))


def _effects_apart(view: _View, slots: Sequence[Slot], standing: int) -> list[str]:
    """Many share each effect, so in a large battle each has one line."""
    holders: dict[str, list[Party]] = {}
    for fighter in (x for slot in slots for x in slot.standing) if view.effects != "under" else ():
        for each in _effects(view, fighter):
            holders.setdefault(each, []).append(fighter.actor.party)
    if view.effects == "counted":
        count = sum(map(len, holders.values()))
        return [small(f"{count} effects are too many to list. A panel has its own.")] * bool(count)
    return [
        f"{text.bold(effect)}: "
        + (
            "everyone"
            if len(who) == standing
            else escape(creatures.in_ranges(who, view.name_length, len(who)))
        )
        for effect, who in holders.items()
    ]


def _place(slot: Slot) -> str:
    initiative = slot.fighters[0].combatant.initiative
    return f"`{'–' if initiative is None else number(initiative):>2}` "


def _slot(view: _View, slot: Slot, place: str, mark: str, is_long: bool) -> Iterator[str]:
    if is_long and len(slot.fighters) > 1 and slot.rank.is_foe:
        yield from _pack(view, slot.fighters, place + mark)
        for each in _pack_effects(view, slot.standing) if view.effects == "under" else ():
            yield small(each)
        return
    able = slot.able
    acting = able or slot.fighters
    for fighter in slot.fighters:
        marker = mark * (fighter in acting)
        name = escape(clipped_name(fighter.actor.name, view.name_length))
        is_out = not fighter.takes_a_turn
        name = f"~~{name}~~" if is_out else f"**{name}**"
        hidden = "hidden" * fighter.actor.hidden
        is_no_news = is_long and _condition(view, fighter) == "unhurt"
        health = "" if is_no_news else _health(view, fighter)
        facts = dotted(
            health,
            "" if is_out else _armor(view, fighter),
            hidden,
            "loses its turn" * (fighter.loses_turn and not is_out),
        )
        yield f"{place}{marker}{name} {facts}".rstrip()
        if tally := _death_saves(view, fighter):
            yield f"↳ {tally}"
        if view.effects == "under" and not is_out and (held := _effects(view, fighter)):
            yield small(escape(dotted(*held)))


def _pack_effects(view: _View, fighters: Sequence[Fighter]) -> Iterator[str]:
    holders: dict[str, list[int]] = {}
    for fighter in fighters:
        for each in _effects(view, fighter):
            holders.setdefault(each, []).append(split_number(fighter.actor.name)[1] or 1)
    return (f"{escape(name)}: {creatures.ranges(who)}" for name, who in holders.items())


def _pack(view: _View, fighters: Sequence[Fighter], lead: str) -> Iterator[str]:
    """Such as "Goblin ×20", and under it "unhurt: 1–5, 9"."""
    first = fighters[0]
    kind = escape(clipped_name(creatures.kind_name(first.actor.party), view.name_length))
    yield f"{lead}**{kind} ×{len(fighters)}** {_armor(view, first, with_luck=False)}".rstrip()
    # Numbers and luck come first, and then each condition from best to worst.
    by_state: dict[tuple[int, str], list[int]] = {}
    for each in fighters:
        ac, luck = (None, 0) if each.is_down else armor_of(view.game, each.actor, each.combatant)
        is_known = view.for_gm or hit_points.shows_ac(each.actor.key, view.game.rules)
        own_ac = f"AC {number(ac)}" if is_known and ac not in (None, each.actor.sheet.ac) else ""
        condition = _condition(view, each)
        health = (_STATES.index(condition), condition) if condition else (-1, _health(view, each))
        which = split_number(each.actor.name)[1] or 1
        armor = (own_ac, f"+{luck} luck to AC" if luck else "")
        for place, words in (health, *((-1, reworded(x, view.game.rules.system)) for x in armor)):
            if words:
                by_state.setdefault((place, words), []).append(which)
    for (_, words), numbers in sorted(by_state.items(), key=lambda item: item[0][0]):
        yield f"↳ {words}: {creatures.ranges(numbers)}"


def _condition(view: _View, fighter: Fighter) -> hit_points.Condition | None:
    """None where the reader gets numbers instead, or nothing."""
    if fighter.is_down:
        return "down"
    in_words = hit_points.health_shown(fighter.actor.key, view.game.rules) == "words"
    is_told = in_words and not view.for_gm
    return hit_points.condition(fighter.vitals) if fighter.vitals and is_told else None


def _health(view: _View, fighter: Fighter) -> str:
    if fighter.vitals is None:
        return ""
    return creatures.health(fighter.actor.key, fighter.vitals, view.game.rules, for_gm=view.for_gm)


def _death_saves(view: _View, fighter: Fighter) -> str:
    """H9. A monster is just down."""
    actor = fighter.actor
    is_known = view.for_gm or hit_points.health_shown(actor.key, view.game.rules) == "numbers"
    if not (fighter.is_down and is_known) or actor.uses_gms_dice:
        return ""
    wounds = death_saves(view.game, actor, fighter.combatant)
    return creatures.death_saves(wounds) if wounds else ""


def _armor(view: _View, fighter: Fighter, *, with_luck: bool = True) -> str:
    game, actor = view.game, fighter.actor
    is_known = view.for_gm or hit_points.shows_ac(actor.key, game.rules)
    ac, luck = armor_of(game, actor, fighter.combatant) if with_luck else (actor.sheet.ac, 0)
    ac = ac if is_known else None
    parts = ("" if ac is None else number(ac), f"+{luck} luck" if luck else "")
    name = reworded("AC", game.rules.system)
    return " ".join(filter(None, (name, *parts))) if any(parts) else ""
