"""The text of an action's card: a heading, each line and what followed it, and hit points."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.game.game import Game
from bot.game.secrecy import UNSEEN
from bot.model.damage_words import TYPE_WORD
from bot.model.records import Roll
from bot.readers.named_rolls import without_printed_critical
from bot.rules import hits, impacts, rolls
from bot.words.outcomes import amount_name, number, verdict
from bot.words.sheets import number_name
from bot.words.vocabulary import reworded
from cogs.cards import effects, health
from cogs.cards.lines import DENSITIES, ROOMY, Density, dotted, heading, listed, shown_name, small
from cogs.cards.rolls import blows, order_rows, roll_lines, saves, spends
from cogs.cards.rolls.action_title import ActionTitle
from cogs.cards.rolls.roll_lines import arithmetic, chance
from cogs.cards.rolls.saves import ShownCheck
from cogs.cards.rolls.shown_action import ActionLine, ShownAction, is_one_number
from cogs.messaging import text
from cogs.messaging.text import bold, escape

# With more lines than these, showing every die would bury the results.
_ATTACKS_WITH_DICE, _ROLLS_WITH_DICE = 3, 10
_SAVES_WITH_DICE = 6
_VICTIMS_IN_FULL = 10
_IS_SAID_BY_PARTS = re.compile(TYPE_WORD, re.IGNORECASE)


class _Differing(NamedTuple):
    """What differs from line to line, and so is on each. The heading has the rest."""

    owner: bool = False
    label: bool = False
    victims: bool = False


_NOTHING = _Differing()


def body(action: ShownAction, title: ActionTitle, called: Sequence[ShownCheck] = ()) -> list[str]:
    game, lines = action.game, action.lines
    differing = _differing(lines) if len(lines) > 1 else _NOTHING
    head = _heading(action, title, differing)
    left = health.left_by(game, action.rolls, for_gm=action.for_gm)
    densities = _densities(lines, sum(len(each.check.asked) for each in called))
    # A save stands under the attack that called it, or its own damage. One with no dice is last.
    under: dict[int, list[ShownCheck]] = {}
    for each in called:
        under.setdefault(each.check.follows or (each.damage.id if each.damage else 0), []).append(
            each
        )
    first = action.rolls[0]
    given = effects.given_by(game, first.action or first.id, with_secrets=first.secret)
    own = [each for each in action.rolls if not each.is_answer]
    last = [each for each in called if not (each.check.follows or each.damage)]

    def beneath(line: ActionLine, density: Density) -> list[str]:
        rows = [] if line.lead.check else _each_victim(action, line, density)
        for save in under.get(line.lead.id, ()):
            rows += saves.beneath_a_line(save, density, with_damage=line.lead.check is None)
        return rows

    def draw(at: int) -> list[str]:
        density = densities[at]
        if len(lines) == 1 and lines[0].lead.check and lines[0].lead.id in under:
            save = under[lines[0].lead.id][0]
            asked = save.asked
            rows = [head, asked, saves.damage_row(save, density), *saves.answer_rows(save, density)]
        elif len(lines) == 1 and density.with_dice:
            rows = [head, *_in_full(game, lines[0]), *beneath(lines[0], density)]
        else:
            rows = [head]
            for line in (each for each in lines if not each.lead.story):
                rows += _in_brief(game, line, density, differing), *beneath(line, density)
            rows += (_effect(line, density, named=True) for line in lines)
        rows += (row for each in last for row in saves.beneath_a_line(each, density))
        if density.with_detail:
            rows += effects.notes_on(game, own, with_dice=density.with_dice, for_gm=action.for_gm)
            rows += order_rows.rows(action.rolls)
        rows += *given, left, *(_story(x.lead, density, differing) for x in lines if x.lead.story)
        return list(filter(None, rows))

    # A roll of real dice has no total to be brief with, and one number's spends are few enough.
    return draw(0) if is_one_number(lines[0].lead) else text.fitted(draw, len(densities))


def _densities(lines: Sequence[ActionLine], saves_asked: int) -> Sequence[Density]:
    is_long = len(lines) > _ATTACKS_WITH_DICE and (
        len(lines) > _ROLLS_WITH_DICE or any(line.lead.kind == "attack" for line in lines)
    )
    return DENSITIES[is_long or saves_asked > _SAVES_WITH_DICE :]


def _differing(lines: Sequence[ActionLine]) -> _Differing:
    return _Differing(
        len({line.lead.owner.key for line in lines}) > 1,
        len({line.lead.label for line in lines}) > 1,
        len({line.lead.on for line in lines}) > 1,
    )


def _heading(action: ShownAction, title: ActionTitle, differing: _Differing) -> str:
    """What all the lines share, less what the title says."""
    first = action.lines[0].lead
    # Someone else may open a roll of real dice, or another bot's, without having made it.
    by_proxy = first.working and action.game.is_proxy(first.owner, first.by)
    label = "" if title.has_label or differing.label else first.label
    if is_one_number(first):
        # Its title stands out alone, and its dice say what it needs and where they were read.
        aim = _shared_aim(action, title, differing) if first.on else ""
        about = [label and escape(label), aim]
        source = roll_lines.post_link(first)
    else:
        about = [label and bold(label), _shared_aim(action, title, differing)]
        source = roll_lines.source_link(first) or roll_lines.post_link(first)
    return heading(
        title.unnamed_roller and bold(title.unnamed_roller),
        *about,
        f"Rolled by {escape(first.by.name)}" if by_proxy else "",
        source=source,
    )


def _shared_aim(action: ShownAction, title: ActionTitle, differing: _Differing) -> str:
    aims = {_aim(line.lead, action.known_target(line.lead), title) for line in action.lines}
    if len(aims) == 1:
        return aims.pop()
    return "" if differing.victims else _aim(action.lines[0].lead, None, title)


def _aim(roll: Roll, target: int | None, title: ActionTitle) -> str:
    density = DENSITIES[len(roll.on) > _VICTIMS_IN_FULL]
    victims = "" if title.has_victim or roll.check else listed(roll.on, density)
    if target is None:
        luck = reworded(f"+{roll.ac_bonus} luck to their AC", roll.system) if roll.ac_bonus else ""
        against = roll.swing and roll.swing.against and f"against {number_name(roll.swing.against)}"
        return dotted(victims and f"on {victims}", against or "", luck)
    luck = f" ({target - roll.ac_bonus} + {roll.ac_bonus} luck)" if roll.ac_bonus else ""
    against = number_name(roll.swing.against if roll.swing else None)
    word = against if roll.is_attack else "DC" if roll.kind else "target"
    word = reworded(f" {word}", roll.system).lstrip()
    return f"against {', '.join(filter(None, (victims, f'{word} {number(target)}{luck}')))}"


def _in_full(game: Game, line: ActionLine) -> list[str]:
    """A line that has the card to itself: a row for each roll, then the effect and the odds."""
    lead = line.lead
    if is_one_number(lead):
        rows = [roll_lines.first_total(game, lead), *spends.each(game, lead)]
    else:
        rows = ["To hit: " * (lead.kind == "attack") + _test(game, lead, ROOMY, verdict(lead))]
    if confirmation := line.confirmation:
        rows.append(f"To confirm: {_test(game, confirmation, ROOMY, verdict(confirmation))}")
    rows += [_damage(game, line, roll) for roll in line.followers if roll.damage]
    rows += (f"↳ {each}" for each in _parts(line))
    if lead.attack and lead.attack.save and hits.is_hit(lead) is None:
        rows.append(f"On a hit, a save: {escape(lead.attack.save)}")
    rows.append(_effect(line, ROOMY, named=False))
    in_doubt = (None if line.outcome == "success" else lead, confirmation)
    return rows + [small(chance(game, roll)) for roll in in_doubt if roll]


def _in_brief(game: Game, line: ActionLine, density: Density, differing: _Differing) -> str:
    lead = line.lead
    who = shown_name(lead.owner.name, density) if differing.owner else ""
    if differing.label and lead.label:
        who = f"{who} {shown_name(lead.label, density)}".strip()
    if differing.victims and lead.on and not lead.check:
        who = f"{who} → {listed(lead.on, density)}".strip()
    if rolls.is_amount(lead):
        return dotted(
            who, f"{arithmetic(lead, density)} {amount_name(lead)}", spends.waiting(game, lead)
        )
    terse = density._replace(with_dice=False)
    result = ", ".join(filter(None, (line.verdict, _damage_in_brief(line, terse))))
    if not density.with_detail:
        return dotted(who, _test(game, lead, density, result))
    # A phone has no room for names, dice and damage on one line, so the dice go under it.
    has_more = who or lead.modifiers
    is_crowded = bool(has_more and density.with_dice and lead.working and lead.kind == "attack")
    rows = [
        dotted(who, _test(game, lead, terse if is_crowded else density, result)),
        small(dotted(escape(lead.working) if is_crowded else "", chance(game, lead))),
    ]
    if confirmation := line.confirmation:
        rows.append(f"↳ To confirm: {_test(game, confirmation, terse, verdict(confirmation))}")
        rows.append(small(chance(game, confirmation)))
    if _parts(line) and not _fits_on_its_line(line):
        rows.append(f"↳ {dotted(*_parts(line))}")
    return "\n".join(filter(None, rows))


def _story(roll: Roll, density: Density, differing: _Differing) -> str:
    """A Story roll among a post's others."""
    story = roll.story
    assert story is not None
    who = shown_name(roll.owner.name, density) if differing.owner else ""
    what = shown_name(roll.label, density) if differing.label else ""
    dice, free = f"Story **{roll.base}**", ""
    if density.with_detail:
        dice += f" ({', '.join(map(str, story.faces))})" * (len(story.faces) > 1)
        # S3: the statement is quoted, so that the GM can object.
        free = story.statement and f"free die for “{shown_name(story.statement, density)}”"
    return dotted(who, dice, what, free, verdict(roll)) + roll_lines.narration(roll, density)


def _test(game: Game, roll: Roll, density: Density, result: str) -> str:
    if not density.with_detail:
        return dotted(arithmetic(roll, density), result)
    notes = (roll_lines.natural(roll), result, spends.waiting(game, roll))
    return dotted(arithmetic(roll, density), *notes)


def _damage(game: Game, line: ActionLine, roll: Roll) -> str:
    sort = _damage_words(roll, line)
    row = f"Damage{sort}: {arithmetic(roll, ROOMY)}{_if_confirmed(line, roll)}"
    if roll.counts:
        return dotted(row, spends.waiting(game, roll))
    # Damage that was typed is shown struck out, lest it seem lost. The bot's own just goes.
    return f"~~{row}~~ does not count" if roll.joined or roll.steps else ""


def _damage_in_brief(line: ActionLine, density: Density) -> str:
    if not line.damage:
        return ""
    blow, if_it_hits = line.blow, "" if line.verdict else " if it hits"
    if len(line.damage) >= 3 or not density.with_detail:
        rolled = sum(rolls.total(each) or 0 for each in line.damage)
        return f"**{rolled if density.with_detail else line.dealt}** damage{if_it_hits}"
    dealt = " and ".join(arithmetic(roll, density) for roll in line.damage)
    what = "damage"
    if blow and _fits_on_its_line(line):
        outcome = blow.outcome(blow.shares[0])
        dealt, what = dealt.replace("**", "") if "→" in outcome else dealt, blow.sort() + outcome
    elif blow and line.dealt != sum(rolls.total(each) or 0 for each in line.damage):
        dealt = f"{dealt.replace('**', '')} → **{line.dealt}**"
    return f"{dealt} {what}{if_it_hits}{_if_confirmed(line, line.damage[0])}"


def _fits_on_its_line(line: ActionLine) -> bool:
    blow = line.blow
    return blow is not None and not blow.is_plain and len(line.damage) == len(blow.shares) == 1


def _parts(line: ActionLine) -> list[str]:
    return [] if line.blow is None or line.blow.is_plain else line.blow.parts()


def _each_victim(action: ShownAction, line: ActionLine, density: Density) -> list[str]:
    """For damage that is no hit's: its parts, and what it comes to for those who have defences."""
    rows = []
    amounts = [line.lead] if line.lead.damage else [x for x in line.damage if x.blast]
    for roll in amounts if density.with_detail else ():
        impact = impacts.of_amount(roll)
        whole = blows.shown(action.game, impact, None)
        rows += [f"↳ {dotted(*whole.parts())}"] * bool(whole.shares[1:])
        for guard in (each for each in roll.guards if each.who != UNSEEN):
            blow = blows.shown(action.game, impact, guard, for_gm=action.for_gm)
            if blow.adjusted or any(share.why for share in blow.shares):
                rows.append(f"↳ {shown_name(guard.who.name, density)}: {dotted(*blow.parts())}")
    return rows


def _damage_words(damage: Roll, line: ActionLine) -> str:
    """Its label, less what the card says already."""
    weapon, has_parts = line.lead.attack, bool(_parts(line)) and not damage.joined
    words = without_printed_critical(damage.label.removeprefix(weapon.name if weapon else ""))
    kept = [word for word in words.split() if word.lower() not in ("damage", "dmg")]
    if has_parts and all(word == "plus" or _IS_SAID_BY_PARTS.fullmatch(word) for word in kept):
        return ""
    words = " ".join(kept).strip("()/,· ")
    swing = line.lead.swing
    is_added = weapon and weapon.damage and swing and words == swing.label and not damage.joined
    return f" ({'with ' * bool(is_added)}{escape(words)})" if words else ""


def _if_confirmed(line: ActionLine, damage: Roll) -> str:
    if damage.critical and hits.is_critical(line.lead, line.confirmation) is None:
        return f", and {damage.critical.total} more if confirmed"
    return ""


def _effect(line: ActionLine, density: Density, *, named: bool) -> str:
    lead = line.lead
    effect = lead.effect
    if lead.attack and not lead.resolution:
        effect = lead.near_effect if line.outcome == "near_miss" else effect
        effect *= line.outcome == "near_miss" or hits.deals_damage(lead)
    if not (effect and density.with_detail):
        return ""
    whom = f" on {listed(lead.on, density)}" if named and lead.on else ""
    return f"**Effect{whom}:** {escape(effect)}"
