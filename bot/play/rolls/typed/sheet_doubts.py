"""Text that is no named roll of the roller's, but may mean one: part of a name, or another's."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from bot.model import keys, limits, names
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import say
from bot.model.records import NamedRoll
from bot.model.spelling import spell, spell_name
from bot.play.engine.turn import Turn
from bot.play.finding import actors, choosing, creatures
from bot.play.rolls import named_rolls
from bot.play.rolls.planning import Given, kind_of
from bot.play.rolls.rollers import of_kind
from bot.readers.roll_calls import names_in
from bot.readers.roll_index import RollIndex, roll_index
from bot.readers.roll_words import Word, cut, without_comments, words_of
from bot.readers.typed_rolls import TypedRoll, read_notation
from bot.rules.kinds import HELPFUL, NOT_DAMAGE, is_skill

_HAS_OWN_DICE = re.compile(r"(?<![^\W_])[0-9]*[dwкд][0-9%f]+\b|[0-9][dwкд][0-9]|\bd[0-9%]|:", re.I)
# Many names have one of these, and a roll that says no more is a roll in itself.
_OF_ANY_ROLL = frozenset(["attack", "atk", "to", "hit", "save", "saving", "throw", "check"])
_GENERIC = _OF_ANY_ROLL | {"damage", "dmg"}
_SHEETS_SEARCHED = 30


def settled(
    turn: Turn, roller: Creature, text: str, reading: list[TypedRoll] | Refusal
) -> list[TypedRoll]:
    """`longbow +2` is a whole roll with a label, unless the sheet has a Composite longbow."""
    if isinstance(reading, list):
        is_whole = ";" not in text and _has_own_dice(text)
        if is_whole or not any(each.words and not each.named for each in reading):
            return reading
    own = roll_index(tuple(named_rolls.in_play(turn, roller.sheet)))
    parts = text.split(";") if own.things and "#" not in text.partition(";")[0][:-1] else [text]
    renamed = {each: _as_meant(turn, own, each.strip()) for each in dict.fromkeys(parts)}
    meant = [renamed[each] for each in parts]
    if any(meant):
        text = "; ".join(new or old for new, old in zip(meant, parts, strict=True))
        return named_rolls.read(turn, roller, text, aimed=False)
    if isinstance(reading, Refusal):
        raise reading
    return reading


def with_extra_damage_settled(turn: Turn, typed: Sequence[TypedRoll]) -> list[TypedRoll]:
    """H4: after an attack, a named Hex of 1d6 is more damage, and a Bless of 1d4 is not."""
    settled = list(typed)
    for at, each in enumerate(typed[1:], 1):
        named, said = each.named, f"{each.expression.text} {each.label}"
        follows_a_d20 = any(x.expression.has_d20 for x in typed[:at])
        if named is None or named.kind or each.save or not (each.parts and follows_a_d20):
            continue
        if (
            NOT_DAMAGE.search(said)
            or HELPFUL.search(said)
            or kind_of(each, Given(turn.rules.system))
        ):
            continue
        prompt = say("Is {name} more damage for the hit?", name=named.name)
        offered = [Answer("Add it to the hit", "join"), Answer("It is a roll of its own", "apart")]
        if turn.ask(f"joins:{named.name}", prompt, offered) == "join":
            settled[at] = each._replace(named=replace(named, kind="damage"))
    return settled


def owners(
    turn: Turn, roller: Creature, text: str, typed: Sequence[TypedRoll]
) -> Sequence[Creature]:
    """Who rolls, if the text is on the sheet of another for whom the caller may. This asks."""
    if any(each.named for each in typed) or _has_own_dice(text):
        return []
    first = words_of(without_comments(text).partition(";")[0])
    words = " ".join(each.text for each in first if not each.is_notation)
    if not words or words in _GENERIC:
        return []
    able: dict[str, tuple[Creature, NamedRoll]] = {}
    for each in islice(_others(turn, roller), _SHEETS_SEARCHED):
        # "Perception +5" is a whole roll, though most monsters have one.
        rolls = [r for r in named_rolls.in_play(turn, each.sheet) if not typed or r.damage]
        if found := _called(words, rolls, loosely=not typed):
            able.setdefault((each.monster or each).name, (each, found))
    if not able:
        return []
    name, (_, roll) = next(iter(able.items()))
    prompt = say("{roll} is on {name}'s sheet. Roll it for {name}?", roll=roll.name, name=name)
    if len(able) > 1:
        prompt = say("{name} is on several sheets. Who rolls it?", name=roll.name)
    offered = [Answer(each, f"by:{each}") for each in islice(able, choosing.MOST_OFFERED)]
    offered += [Answer(f"Just {typed[0].expression.text}", "dice")] if typed else []
    meant = turn.ask("whose", prompt, offered)
    if meant == "dice":
        return []
    owner, _ = able[meant.removeprefix("by:")]
    return (
        of_kind(turn, owner.monster).creatures if owner.monster else [creatures.noted(turn, owner)]
    )


def _others(turn: Turn, roller: Creature) -> Iterator[Creature]:
    """Those with named rolls, one of each kind, and those in this battle first."""
    if turn.session is None:
        candidates = _foes(turn) if roller.is_gm else iter(())
    elif roller.is_gm:
        candidates = (each for group in (_foes(turn), turn.party()) for each in group)
    else:
        candidates = iter(actors.own_actors(turn))
    seen = {id(roller.sheet)}
    for each in candidates:
        sheet = each.sheet
        if sheet.rolls and id(sheet) not in seen:
            seen.add(id(sheet))
            yield each


def _foes(turn: Turn) -> Iterator[Creature]:
    if not turn.has_table:
        return
    battle = turn.battle_in(turn.caller.channel)
    for each in turn.combatants(battle) if battle else ():
        if not keys.on_players_side(each.who.key) and (actor := turn.creature(each.who)):
            yield actor
    yield from (turn.npc(each) for each in turn.npcs() if each.sheet)
    yield from (turn.label_called(each.name) for each in turn.monster_names().things)


def _called(words: str, rolls: Sequence[NamedRoll], *, loosely: bool) -> NamedRoll | None:
    """One whose whole name begins the words, or else has them, perhaps cut short."""
    spelt = [(f" {spell_name(each.name).words} ", each) for each in rolls]
    whole, part = f" {words} ", f" {words}" if loosely else f" {words} "
    found = [roll for name, roll in spelt if whole.startswith(name)]
    return next(iter(found or [roll for name, roll in spelt if part in name]), None)


def _has_own_dice(text: str) -> bool:
    """Dice that follow a sign are a bonus, as in "glaive +1d4"."""
    text = without_comments(text).partition(";")[0]
    found = _HAS_OWN_DICE.search(text)
    return found is not None and text[: found.start()].rstrip()[-1:] not in tuple("+-−–")


def _as_meant(turn: Turn, own: RollIndex, text: str) -> str | None:
    """The text with the roll's whole name first. None if it is to be read as it stands."""
    if not own.things or _has_own_dice(text) or names_in(text, own):
        return None
    words = [
        each
        for each in words_of(without_comments(text))
        if not (each.is_notation or each.is_link or each.text in _GENERIC)
    ]
    matches = _resembled(own, words)[: choosing.MOST_OFFERED] if words else []
    if not matches:
        return None
    try:
        plain = read_notation(text)[0].expression.text
    except Refusal:
        # In "adv longsword" the words are only in another order.
        whole = own.alike(" ".join(each.text for each in words))
        return _renamed(text, whole[0], words) if len(whole) == 1 else None
    # The whole bonus is typed, and the sheet has nothing to add.
    if any(each.dice == plain and not each.damage for each in matches):
        return None
    renamed = {each.name: _renamed(text, each, words) for each in matches}
    offered = [*(Answer(new, name) for name, new in renamed.items()), Answer(f"Just {plain}", "")]
    listed = " or ".join(islice(renamed, 5))
    prompt = say(
        "Does “{text}” mean {listed}, on the sheet?",
        text=names.shorten(text, limits.NAME_LENGTH),
        listed=listed,
    )
    return renamed.get(turn.ask(f"part:{spell(text).whole}", prompt, offered))


def _resembled(own: RollIndex, words: Sequence[Word]) -> list[NamedRoll]:
    typed = " ".join(each.text for each in words)
    if whole := own.same_roll(typed) or list(own.with_words(typed.split())):
        return whole
    # "Use rope" is a skill of its own, and no part of Use magic device.
    if is_skill(typed):
        return []
    if len(words) == 1 and len(typed) > 2 and (inside := own.containing(typed)):
        return inside
    telling = [each.text for each in words if len(each.text) > 2]
    some = (roll for word in telling for roll in own.with_words([word]))
    return list(dict.fromkeys(some)) or own.with_misspelt_word(typed) or own.closest(typed, 0.8)


def _renamed(text: str, roll: NamedRoll, words: Sequence[Word]) -> str:
    name = spell_name(roll.name).words
    shared = [each for each in words if each.text in name] or words
    generic = [each for each in words_of(without_comments(text)) if each.text in _OF_ANY_ROLL]
    extras = cut(text, [(each.start, each.end) for each in (*shared, *generic)])
    count = re.match(r"([0-9]+) *[x×]?(?= |$)", extras)
    return (
        f"{count[1]}x {roll.name}{extras[count.end() :]}"
        if count
        else f"{roll.name} {extras}".strip()
    )
