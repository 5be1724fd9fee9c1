"""Giving dice: awards and their mirror (F3, G4, G6), claims (F4) and corrections."""

from collections.abc import Sequence

from bot.model import limits, names
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.ledger import Entry, Facts
from bot.model.name_index import NameIndex
from bot.model.records import Claim
from bot.play.engine.referee import action, query
from bot.play.engine.turn import Turn, check_dice
from bot.play.finding import actors, creatures, recipients
from bot.play.finding.creatures import EVERYONE
from bot.play.roster import untold
from bot.play.story.story_rolls import require_story
from bot.rules import fate_dice, gm, tables
from bot.words.alignments import from_trigger_label, own_trigger

REASONS = ("Role-play", "Leadership", "Problem solving", "Entertaining the group")


@action
async def award(turn: Turn, to: str, dice: int = 1, reason: str | None = None) -> Entry:
    _require_awarder(turn)
    return _award(turn, recipients.named(turn, to), dice, reason)


@action
async def award_chosen(turn: Turn, chosen: Sequence[str], message_id: int | None = None) -> Entry:
    """One die each for the characters picked from a menu, by key. A message here earned it."""
    _require_awarder(turn)
    party = turn.party()
    receivers = [actor for actor in party if EVERYONE in chosen or actor.key in chosen]
    if EVERYONE not in chosen and len(receivers) < len(chosen):
        raise Refusal("Someone you picked has left the table. Pick again.")
    return _award(turn, receivers, 1, None, message_id)


@action
async def award_member(
    turn: Turn, member_id: str, message_id: int | None = None
) -> Entry | list[Creature]:
    """One die for the member's character. If they have two, those to choose from."""
    _require_awarder(turn)
    theirs = [actor for actor in turn.party() if actor.player == member_id]
    if not theirs:
        raise Refusal("That member has no character seated here. They can use /session join.")
    return _award(turn, theirs, 1, None, message_id) if len(theirs) == 1 else theirs


@query
async def candidates(turn: Turn, like: str = "") -> list[Creature]:
    """Whom an award could go to, with the names most like `like` first."""
    _require_awarder(turn)
    party = _require_party(turn.party())
    near = names.closest(like, party, cutoff=0.3)
    index = NameIndex(party)
    same, held = (set(found) for found in (index.exact(like), index.within(like)))
    return sorted(
        party,
        key=lambda actor: (
            actor not in same,
            actor not in held,
            near.index(actor.name) if actor.name in near else len(near),
        ),
    )


@action
async def claim(
    turn: Turn, trigger: str, note: str | None = None, character: str | None = None
) -> Claim:
    turn.require_fate_session()
    actor = actors.acting_character(turn, character)
    untold.require_alignment(actor)
    assert actor.alignment is not None
    claimed = own_trigger(actor.name, actor.alignment, trigger)
    text = names.tidy(note, "note")
    if len(turn.state.all(Claim)) >= limits.OPEN_CLAIMS_PER_TABLE:
        raise Refusal("Too many claims are waiting. Ask the GM to decide some, from /pending.")
    made = turn.put(Claim(turn.next_serial(), actor.party, turn.caller.member, claimed, text))
    turn.record("claim", actor.party, detail=claimed, text=text)
    return made


@action
async def decide(turn: Turn, claim_id: int, approve: bool) -> Claim:
    turn.require_gm("decide a claim")
    turn.require_fate()
    found = await turn.fetch(Claim, claim_id)
    if found is None:
        raise Refusal("That claim was undone. The player can make it again with /fate claim.")
    if found.status == "lapsed":
        raise Refusal(
            "That claim lapsed when its session ended, or its player left for good. Use "
            "/fate award if it still counts."
        )
    if found.status != "open":
        raise Refusal(
            "That claim was {status} already. /gm undo reverses a mistake.", status=found.status
        )
    if approve:
        actor = turn.creature(found.who)
        if actor is None:
            raise Refusal(
                "{name} has left the table. Approve it once they rejoin.",
                name=turn.named_now(found.who).name,
            )
        _give(turn, [actor], fate_dice.CLAIM_DICE)
    turn.record("approve" if approve else "deny", found.who, detail=found.trigger, text=found.note)
    return turn.change(found, status="approved" if approve else "denied", judge=turn.caller.member)


@action
async def adjust(turn: Turn, to: str, pool: str, change: int, reason: str | None = None) -> Entry:
    """A correction, so there is no mirror (G4)."""
    turn.require_session()
    turn.require_gm("correct a pool")
    if not 1 <= abs(change) <= limits.DICE_AT_ONCE:
        raise Refusal(
            "The change is how many dice to add or take, up to {most:,}.", most=limits.DICE_AT_ONCE
        )
    text = names.tidy(reason, "reason")
    actor = turn.gm() if creatures.means_the_gm(turn, to) else actors.with_pool(turn, to)
    if pool == "story":
        require_story(turn)
        key = actor.story_pool
    else:
        turn.require_fate()
        key = actor.pool
    if key is None:
        raise Refusal("Only a player's character has Story Dice. Choose the fate pool.")
    if not tables.can_pay(-change, held := turn.dice(key)):
        raise Refusal(
            "{name} has only {held} in that pool. Take {held} or fewer.", name=actor.name, held=held
        )
    turn.move(key, actor.name, change)
    return turn.record("adjust", actor.party, text=text)


def _require_awarder(turn: Turn) -> None:
    turn.require_fate_session()
    turn.require_gm("award dice")


def _require_party(party: list[Creature]) -> list[Creature]:
    if not party:
        raise Refusal("Nobody is seated yet. Players press Join first.")
    return party


def _award(
    turn: Turn,
    receivers: list[Creature],
    dice: int,
    reason: str | None,
    message_id: int | None = None,
) -> Entry:
    check_dice(dice)
    text = names.tidy(from_trigger_label(reason or ""), "reason")
    for actor in _require_party(receivers):
        if gm.gains_only_by_alignment(actor):
            assert actor.alignment is not None
            try:
                text = own_trigger(actor.name, actor.alignment, text)
            except Refusal as refusal:
                raise Refusal(
                    "An NPC gains dice only through its alignment, given as the reason. {why}",
                    why=refusal.message,
                ) from None
    _give(turn, receivers, dice)
    facts = Facts(post=turn.caller.link_to(message_id)) if message_id else None
    return turn.record("award", *(actor.party for actor in receivers), text=text, facts=facts)


def _give(turn: Turn, receivers: Sequence[Creature], dice: int) -> None:
    for gain in fate_dice.award(receivers, dice):
        turn.move(gain.pool, gain.name, gain.change)
    turn.move_gm(gm.mirror(receivers, dice, turn.rules.mirror))
