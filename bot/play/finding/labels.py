"""When a name that a GM types is a new creature: a label, which their own dice pay for (G3)."""

import re
from collections.abc import Collection

from bot.game import indexes
from bot.model import keys, names
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import say
from bot.model.name_index import is_first_name, is_plain_part, is_slip
from bot.model.records import Monster, Npc
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.play.finding import choosing, creatures, monster_kinds, nicknames
from bot.play.finding.creatures import Kind, noted, offer, search
from bot.readers.creature_names import singulars, without_article, without_numerals
from bot.rules import monsters
from bot.rules.monsters import is_numbered

_NOBODY_NEW = (*creatures.ONESELF, "everyone else", "@here")
_MENTION = re.compile(r"<(?:@[!&]?|#)[0-9]+>")


def find_or_label(
    turn: Turn, text: str, kinds: Collection[Kind], *, likely_new: bool = False
) -> Creature:
    """`likely_new` is for where foes are brought in, so that "Wolf" is not taken for Wolfgang."""
    text = creatures.plainly(turn, text)
    if not likely_new and (found := creatures.one_of_a_kind(turn, text, kinds)):
        return found
    if found := creatures.by_whole_name(turn, text, kinds):
        # A label that has only rolled may have been saved since, under a fuller name.
        is_loose = found.is_label and not turn.fighting_labels().exact(found.name)
        rivals = search(turn, lambda index: index.partial(text), ["npc"]) if is_loose else []
        return noted(turn, _known_or_new(turn, found, rivals, kinds) if rivals else found)
    label = names.tidy_name(text)
    if monster := monster_kinds.as_saved(turn, label):
        return monster
    if "pc" not in kinds and (players := creatures.by_whole_name(turn, label, ["pc"])):
        raise Refusal(
            "{name} is a player's character, not an NPC. Use the character option.",
            name=players.name,
        )
    is_players = names.mentioned(label) or label[0] == "@" or creatures.stranger_called(turn, label)
    if "pc" in kinds and is_players:
        return creatures.find(turn, label, ["pc"])
    if not likely_new:
        creatures.check_no_count(turn, label)
    check_is_a_name(turn, label)

    new = turn.label_called(label)
    parts = search(turn, lambda index: index.partial(label))
    away = creatures.absent(turn, turn.seat_names().partial(label))
    if len(parts) == 1 and "pc" in kinds and _is_plainly(turn, label, parts[0], likely_new):
        return parts[0]
    if len(parts) == 1 and is_numbered(label) and parts[0].monster:
        return parts[0]
    parts = list(dict.fromkeys((*_monsters_like(turn, label, likely_new), *parts)))
    if not (parts or away):
        parts = _resembled(turn, label, kinds) or _monsters_within(turn, label, likely_new)
    if not (parts or away or (not likely_new and _is_unlikely(turn, label, kinds))):
        return new
    return noted(turn, _known_or_new(turn, new, [*parts, *away], kinds))


def check_is_a_name(turn: Turn, label: str) -> None:
    """Refuses what no new creature is called: a list, a mention, or numbers that were to count."""
    creatures.check_no_numbers(turn, label)
    is_everyone = creatures.means_the_party(turn, label) and not creatures.could_be_named(
        turn, label
    )
    if is_everyone or spell(label).whole in (*creatures.RESERVED, *_NOBODY_NEW):
        raise Refusal("“{label}” is not one NPC. Give a name, such as Goblin 2.", label=label)
    creatures.check_no_list(turn, label)
    if _is_names_run_together(turn, label):
        raise creatures.several_named(label)
    if _MENTION.search(label):
        raise Refusal(
            "“{label}” names no creature. Give a name, or mention one player alone.", label=label
        )


def _is_names_run_together(turn: Turn, label: str) -> bool:
    """Such as "Ana Bo", or "Goblin 1 Goblin 2". Two bare labels may well make up a third."""
    held = search(turn, lambda index: index.within(label))
    is_sure = any(not each.uses_gms_dice or is_numbered(each.name) for each in held)
    words = sorted(word for each in held for word in spell(each.name).words.split())
    return (
        is_sure and len(held) > 1 and words == sorted(spell(without_article(label)).words.split())
    )


def _is_unlikely(turn: Turn, label: str, kinds: Collection[Kind]) -> bool:
    """Where foes have sheets, a blank one is seldom the target that was meant."""
    if turn.state.count(Monster):
        return "pc" in kinds or "," in label
    return "pc" in kinds and turn.aiming is not None and any(npc.sheet for npc in turn.npcs())


def _monsters_like(turn: Turn, label: str, likely_new: bool) -> list[Creature]:
    kind, number = monsters.split_number(label)
    if number is not None:
        alike = (
            f"{monsters.stem(each.name)} {number}" for each in monster_kinds.resembled(turn, kind)
        )
        return list(filter(None, (turn.creature(turn.label_called(name).party) for name in alike)))
    # Of a kind that is fighting, it can only mean one of those, unless it is being brought in.
    return [
        turn.label_called(each.name)
        for each in monster_kinds.resembled(turn, label)
        if likely_new or not turn.fighting_kinds().exact(each.name)
    ]


def _monsters_within(turn: Turn, label: str, likely_new: bool) -> list[Creature]:
    """For "the big goblin": the saved Goblin, or those of that kind who are fighting."""
    found: list[Creature] = []
    for monster in monster_kinds.held_in(turn, label) or monster_kinds.held_in(
        turn, without_numerals(label)
    ):
        pack = None if likely_new else monster_kinds.named(turn, monster.name)
        found += (pack.standing or pack.members) if pack else [turn.label_called(monster.name)]
    return list(dict.fromkeys(found))


def _is_plainly(turn: Turn, label: str, actor: Creature, likely_new: bool) -> bool:
    """Part of a character's name is that character, unless the GM has said otherwise."""
    asked = _new_or_not(label) in turn.caller.answers or nicknames.recall(turn, label, [actor])
    fits = is_first_name if likely_new else is_plain_part
    return actor.character is not None and fits(label, actor.name) and not asked


def _resembled(turn: Turn, label: str, kinds: Collection[Kind]) -> list[Creature]:
    """Those whom a label may mean all the same. A slip must not hand an NPC the GM's dice."""
    holding = [turn.npc(npc) for npc in turn.npc_names().within(label)]
    # A public "Malachar the Black" would give away a hidden "Lord Malachar".
    hidden = turn.state.indexed(Npc, indexes.hidden_names)
    # "Goblin 2" is another goblin, and no slip for "Goblin" or "Goblin 1".
    if is_numbered(label):
        return _slips(turn, label, kinds) or list(map(turn.npc, hidden.sharing_a_word(label)))
    if holding:
        return holding
    # "Sir Borin" may be Borin, but "Borin's wolf" is not.
    if "'s " in spell(label).whole:
        kinds = [kind for kind in kinds if kind != "pc"]
    cutoff = 0.65 if "pc" in kinds else 0.8
    saved = [kind for kind in kinds if kind != "mob"]
    near = search(turn, lambda index: index.closest(label, cutoff), saved)
    if near := near or search(turn, lambda index: index.slips(label), saved):
        raise Refusal(
            "Nobody here is called “{label}”. Closest: {listed}. For a different NPC, add a "
            "number, as in “{label} 1”.",
            label=label,
            listed=", ".join(names.closest(label, near, 0)),
        )
    players = [kind for kind in kinds if kind == "pc"]
    return (
        search(turn, lambda index: index.with_misspelt_word(label), saved)
        or list(map(turn.npc, hidden.sharing_a_word(label)))
        or _slips(turn, label, kinds)
        or _fighting_as(turn, label)
        or search(turn, lambda index: index.sharing_a_word(label), players)
    )


def _slips(turn: Turn, label: str, kinds: Collection[Kind]) -> list[Creature]:
    near = search(turn, lambda index: index.closest(label, 0.75) + index.slips(label), kinds)
    return [each for each in near if is_slip(label, each.name) or _is_jumbled(label, each.name)]


def _is_jumbled(label: str, name: str) -> bool:
    """A Bat is no Rat, but "Ocr 1" and "Orcc 1" have just the letters of Orc 1."""
    (typed, number), (kind, own) = (monsters.split_number(spell(x).whole) for x in (label, name))
    return number == own and set(typed) == set(kind)


def _fighting_as(turn: Turn, label: str) -> list[Creature]:
    """Goblin 1 and Goblin 2, for "Goblins" or "second goblin"; one for "Goblin 1 flanking"."""
    held = search(turn, lambda index: index.within(label), ["mob"])
    if held := [each for each in held if is_numbered(each.name)]:
        return held
    bare = without_numerals(label)
    kinds = (k for name in singulars(bare) for k in turn.fighting_kinds().exact(name))
    return list(dict.fromkeys(turn.label(each.who) for kind in kinds for each in kind.value))


def _known_or_new(
    turn: Turn, new: Creature, rivals: list[Creature], kinds: Collection[Kind]
) -> Creature:
    """Asked once. The answer holds until someone else comes whom the name could mean."""
    rivals = rivals[: choosing.MOST_OFFERED]
    usable = [each for each in rivals if keys.kind(each.key) in kinds and turn.creature(each.party)]
    by_key = {each.key: each for each in (*usable, new)}
    if (meant := nicknames.recall(turn, new.name, rivals)) in by_key:
        return by_key[meant]
    known = " or ".join(offer(each).label for each in rivals[:5])
    prompt = say("Does “{name}” mean {known}, or a new creature?", name=new.name, known=known)
    if not rivals:
        prompt = say(
            "Nobody here is called “{name}”. A new creature has no AC or hit points.", name=new.name
        )
    elif not usable:
        why = "who is not seated" if "pc" in kinds else "who is a player's character"
        prompt = say(
            "“{new}” is part of the name of {rival}, {why}. Is this a new NPC?",
            new=new.name,
            rival=rivals[0].name,
            why=why,
        )
    answers = [*map(offer, usable), Answer(f"New: {new.name}", new.key, "Your dice pay for it")]
    meant = turn.ask(_new_or_not(new.name), prompt, answers)
    nicknames.remember(turn, new.name, meant, rivals)
    return by_key[meant]


def _new_or_not(label: str) -> str:
    return f"new:{choosing.topic(label)}"
