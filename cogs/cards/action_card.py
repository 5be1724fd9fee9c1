"""An action's card: a line for each roll, and under each attack what has followed from it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.game.game import Game, recast
from bot.game.secrecy import mask
from bot.model import keys
from bot.model.records import Roll
from bot.readers.named_rolls import without_printed_critical
from bot.rules import hit_points, hits, rolls, saved_attacks
from bot.words import amounts
from bot.words.creatures import kind_name, together
from bot.words.outcomes import number, verdict
from bot.words.rolls import PLAIN_ROLL_MARK
from cogs.cards import health, initiative, line_buttons, lines
from cogs.cards.lines import DENSITIES, ROOMY, Density, arithmetic, joined, small
from cogs.messaging import text
from cogs.messaging.reply import DANGER, SECONDARY, SUCCESS, Button, Reply, control_id
from cogs.messaging.text import escape, in_title

# With more lines than these, showing every die would bury the results.
_ATTACKS_WITH_DICE, _ROLLS_WITH_DICE = 3, 10
_PLURALS = {"miss": "misses", "near miss": "near misses", "success": "successes"}


class _Group(NamedTuple):
    """A line that was asked for, with the rolls that have followed from it."""

    lead: Roll
    followers: list[Roll]
    confirmation: Roll | None
    damage: list[Roll]
    verdict: str

    @classmethod
    def of(cls, lead: Roll, followers: list[Roll]) -> "_Group":
        confirmation = next((r for r in followers if r.role == "confirmation" and r.counts), None)
        damage = [roll for roll in followers if roll.damage and roll.counts]
        is_critical = hits.is_critical(lead, confirmation) and hits.is_hit(lead)
        said = "critical hit" if is_critical else verdict(lead)
        return cls(lead, followers, confirmation, damage, said)


class _Parts(NamedTuple):
    """What differs from line to line, and so is on each."""

    owner: bool
    label: bool
    victims: bool


def has_action_card(roll: Roll) -> bool:
    """A roll that is nothing but a number keeps the simpler card."""
    weapon = roll.attack
    return bool(roll.action or roll.on or (weapon and (weapon.damage or weapon.effect)))


def action_card(game: Game, roll: Roll, *, for_gm: bool = False) -> Reply:
    stored = game.lines_of(roll.action) if roll.action else [roll]
    shown = [recast(each, game.named_now if for_gm else partial(mask, game)) for each in stored]
    first = stored[0]
    state = "" if first.story or any(each.live for each in stored) else "Closed"
    footer = joined(state, "Secret" if first.secret else "", line_buttons.whose_fumble(game, shown))
    rows = [
        line_buttons.card_answer_buttons(game, first.id, stored),
        line_buttons.spend_buttons(game, first.id, shown),
        _other_buttons(game, stored) + health.blast_buttons(game, stored),
    ]
    if initiative.is_everyones(stored):
        rows.append(initiative.turn_buttons(game, stored))
        embed = initiative.embed(game, shown, footer)
    else:
        embed = _embed(game, shown, footer, for_gm=for_gm)
    return Reply(embed, rows, private=first.secret, card_of=first)


def plain_card(game: Game, made: Sequence[Roll], hint: str) -> Reply:
    return Reply(_embed(game, made, f"{PLAIN_ROLL_MARK}. {hint}"), private=made[0].secret)


def _grouped(shown: Sequence[Roll]) -> list[_Group]:
    leads = [roll for roll in shown if roll.follows is None]
    followers: dict[int, list[Roll]] = {lead.id: [] for lead in leads}
    for roll in shown:
        if roll.follows is not None:
            followers[roll.follows].append(roll)
    return [_Group.of(lead, followers[lead.id]) for lead in leads]


def _embed(game: Game, shown: Sequence[Roll], footer: str, *, for_gm: bool = False) -> text.Embed:
    groups = _grouped(shown)
    has_attacks = any(group.lead.kind == "attack" for group in groups)
    skipped = len(groups) > (_ATTACKS_WITH_DICE if has_attacks else _ROLLS_WITH_DICE)
    densities = DENSITIES[skipped:]
    with_owner = len({group.lead.owner.key for group in groups}) > 1
    with_label = len({group.lead.label for group in groups}) > 1

    with_victims = len({group.lead.victims for group in groups}) > 1
    heading = _heading(game, groups, with_label=not with_label, for_gm=for_gm)
    left = health.left_by(game, shown, for_gm=for_gm)

    def draw(at: int) -> list[str]:
        density = densities[at]
        if len(groups) == 1 and density.with_dice:
            return [heading, *_in_full(game, groups[0]), left]
        parts = _Parts(with_owner, with_label, with_victims)
        effects = [line for group in groups for line in _effect(group, density, named=True)]
        drawn = (_line(game, group, density, parts) for group in groups if not group.lead.story)
        stories = (
            lines.story_line(group.lead, density, owner=with_owner, label=with_label)
            for group in groups
            if group.lead.story
        )
        return [heading, *drawn, *effects, left, *stories]

    body = list(filter(None, text.fitted(draw, len(densities))))
    return text.embed(_title(groups), body, _colour(groups), footer)


def _heading(game: Game, groups: Sequence[_Group], *, with_label: bool, for_gm: bool) -> str:
    """What all the lines share, less what the title says."""
    first, name = groups[0].lead, _rollers(groups)
    who = "" if in_title(name, "") else text.bold(name)
    if first.working and game.is_proxy(first.owner, first.by):
        who = f"{who} Rolled by {escape(first.by.name)}".strip()
    link = lines.from_source(first) or lines.from_post(first)
    says_more = with_label and first.label.lower() not in ("", "to hit", "attack", first.kind)
    leads = [
        replace(lead, target=None)
        if hit_points.hides_target(lead, game.rules) and not for_gm
        else lead
        for lead in (group.lead for group in groups)
    ]
    is_titled = bool(_titled_victim(groups))
    aims = {_aim(lead, is_titled=is_titled) for lead in leads}
    if len(aims) > 1 and len({group.lead.victims for group in groups}) == 1:
        aims = {_aim(replace(first, target=None), is_titled=is_titled)}
    aim = aims.pop() if len(aims) == 1 else ""
    return lines.heading(who, text.bold(first.label) if says_more else "", aim, link)


def _aim(roll: Roll, *, is_titled: bool) -> str:
    victims = "" if is_titled else lines.listed(roll.victims, DENSITIES[len(roll.victims) > 10])
    if roll.target is None:
        luck = f"+{roll.luck} luck to their AC" if roll.luck else ""
        return joined(victims and f"on {victims}", luck)
    luck = f" ({roll.target - roll.luck} + {roll.luck} luck)" if roll.luck else ""
    word = "AC" if roll.kind == "attack" else "DC" if roll.kind else "target"
    return f"against {', '.join(filter(None, (victims, f'{word} {number(roll.target)}{luck}')))}"


def _rollers(groups: Sequence[_Group]) -> str:
    owners = list({group.lead.owner.key: group.lead.owner for group in groups}.values())
    # A post can roll for creatures of several kinds.
    if len(set(map(kind_name, owners))) > 1:
        return f"{owners[0].name} and {len(owners) - 1} more"
    return together(owners)


def _titled_victim(groups: Sequence[_Group]) -> str:
    victims = {party.name for group in groups for party in group.lead.victims}
    is_attack = all(group.lead.kind == "attack" for group in groups)
    has_room = is_attack and len(victims) == 1 and in_title(_rollers(groups), "")
    return in_title(victims.pop(), "") if has_room else ""


def _in_full(game: Game, group: _Group) -> list[str]:
    lead = group.lead
    is_attack = lead.kind == "attack"
    body = [("To hit: " if is_attack else "") + _test(game, lead, ROOMY, verdict(lead))]
    for roll in sorted(group.followers, key=lambda each: each.damage):
        if roll.damage:
            kind = _damage_words(roll, lead)
            line = f"Damage{kind}: {arithmetic(roll, ROOMY)}{_if_confirmed(group, roll)}"
            body.append(
                joined(line, lines.waiting(game, roll)) if roll.counts else _void(line, roll)
            )
        elif roll.counts:
            body.append(f"To confirm: {_test(game, roll, ROOMY, verdict(roll))}")
    odds = (lines.chance(game, roll) for roll in (lead, *group.followers))
    return [*body, *_effect(group, ROOMY, named=False), *map(small, odds)]


def _void(line: str, roll: Roll) -> str:
    """Damage that was typed is shown struck out, lest it seem lost. The bot's own just goes."""
    return f"~~{line.replace('~~', '')}~~ does not count" if roll.joined or roll.steps else ""


def _damage_words(damage: Roll, attack: Roll) -> str:
    """Its label, less what the card says already."""
    words = damage.label.removeprefix(attack.weapon.name if attack.weapon else "")
    words = " ".join(word for word in words.split() if word.lower() not in ("damage", "dmg"))
    words = without_printed_critical(words).strip("()/,· ")
    return f" ({escape(words)})" if words else ""


def _if_confirmed(group: _Group, damage: Roll) -> str:
    in_doubt = hits.is_critical(group.lead, group.confirmation) is None
    return (
        f", and {damage.critical.total} more if confirmed" if in_doubt and damage.critical else ""
    )


def _test(game: Game, roll: Roll, density: Density, result: str) -> str:
    if not density.with_detail:
        return joined(arithmetic(roll, density), result)
    notes = (lines.natural(roll, density), result, lines.waiting(game, roll))
    return joined(arithmetic(roll, density), *notes)


def _line(game: Game, group: _Group, density: Density, parts: _Parts) -> str:
    lead = group.lead
    who = lines.shown_name(lead.owner.name, density) if parts.owner else ""
    if parts.label and lead.label:
        who = f"{who} {lines.shown_name(lead.label, density)}".strip()
    if parts.victims and lead.victims:
        who = f"{who} → {lines.listed(lead.victims, density)}".strip()
    result = group.verdict
    if rolls.is_amount(lead):
        return joined(who, f"{arithmetic(lead, density)} {lead.kind}", lines.waiting(game, lead))
    terse = density._replace(with_dice=False)
    if group.damage:
        each = [arithmetic(roll, terse) for roll in group.damage]
        dealt = (
            " and ".join(each) if len(each) < 3 and density.with_detail else f"**{_sum([group])}**"
        )
        dealt += " damage" if result else " damage if it hits"
        dealt += _if_confirmed(group, group.damage[0]) if density.with_detail else ""
        result = ", ".join(filter(None, (result, dealt)))
    if not density.with_detail:
        return joined(who, _test(game, lead, density, result))
    # A phone has no room for names, dice and damage on one line, so the dice go under it.
    is_crowded = bool(who and density.with_dice and lead.working and lead.kind == "attack")
    rows = [
        joined(who, _test(game, lead, terse if is_crowded else density, result)),
        small(joined(escape(lead.working) * is_crowded, lines.chance(game, lead))),
    ]
    if confirmation := group.confirmation:
        rows.append(f"↳ To confirm: {_test(game, confirmation, terse, verdict(confirmation))}")
        rows.append(small(lines.chance(game, confirmation)))
    return "\n".join(filter(None, rows))


def _effect(group: _Group, density: Density, *, named: bool) -> list[str]:
    lead = group.lead
    effect = lead.effect if lead.strike or hits.deals_damage(lead) else ""
    effect = lead.near_effect if lead.attack and group.verdict == "near miss" else effect
    if not (effect and density.with_detail):
        return []
    whom = f" on {lines.listed(lead.victims, density)}" if named and lead.victims else ""
    return [f"**Effect{whom}:** {escape(effect)}"]


def _sum(groups: Sequence[_Group]) -> int:
    return sum(rolls.total(roll) or 0 for group in groups for roll in group.damage)


def _title(groups: Sequence[_Group]) -> str:
    is_attack = all(group.lead.kind == "attack" for group in groups)
    victim = _titled_victim(groups)
    name = in_title(_rollers(groups), "")
    s = "s" * (len({group.lead.owner.key for group in groups}) == 1)
    if is_attack:
        deed = f"{name} attack{s} {victim}".strip() if name else "Attack"
    else:
        deed = f"{name} roll{s}" if name else "Rolled"
    verdicts = [group.verdict for group in groups]
    is_decided = any(verdicts) if is_attack and len(groups) > 2 else all(verdicts)
    if len(groups) > 1 and is_decided and not any(group.lead.story for group in groups):
        tally = Counter(word.removeprefix("critical ") for word in verdicts if word)
        results = [amounts.plural(n, w, _PLURALS.get(w, f"{w}s")) for w, n in sorted(tally.items())]
        results += [f"{verdicts.count('')} to judge"] if "" in verdicts else []
    elif len(groups) > _ROLLS_WITH_DICE:
        results = [f"{len(groups)} {'attacks' if is_attack else 'rolls'}"]
    else:
        results = [_result(group) for group in groups]
    if any(group.damage for group in groups) and all(verdicts) and (victim or len(groups) == 1):
        results.append(f"{_sum(groups)} damage")
    return f"{deed}: {', '.join(results)}"


def _result(group: _Group) -> str:
    lead, total = group.lead, number(rolls.total(group.lead))
    if lead.story:
        return f"Story {total}"
    if lead.kind == "attack":
        return group.verdict or f"{total} to hit"
    return f"{total} {lead.kind}" if rolls.is_amount(lead) else joined(total, group.verdict)


def _colour(groups: Sequence[_Group]) -> int:
    """From the players' side, to whom a goblin's hit is bad news."""
    leads = [group.lead for group in groups if group.verdict and not group.lead.story]
    if not leads:
        return text.BLUE
    went_well = not all(map(rolls.is_failing, leads))
    if not went_well and any(rolls.outcome(lead) == "near_miss" for lead in leads):
        return text.AMBER
    return text.GREEN if went_well == keys.on_players_side(leads[0].owner.key) else text.RED


def _other_buttons(game: Game, stored: Sequence[Roll]) -> list[Button]:
    first = stored[0]
    is_untouched = first.live and not any(each.steps for each in stored)
    offers = (
        (
            saved_attacks.awaits_gm(first) and first.closed != "session",
            "Resolve",
            "resolve",
            SUCCESS,
        ),
        (game.rules.story and any(each.story for each in stored), "Narrate", "check_narrate", None),
        (first.source and is_untouched, "Whose roll?", "whose", None),
        (first.secret, "Reveal", "reveal", DANGER),
    )
    return [
        Button(label, control_id(id, game.state.id, first.id), style or SECONDARY)
        for is_offered, label, id, style in offers
        if is_offered
    ]
