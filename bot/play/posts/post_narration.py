"""Taking a post as the narration of a Story roll (S4)."""

from msgspec.structs import replace

from bot.game.secrecy import may_see
from bot.model import limits, names, spoilers
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Facts
from bot.model.messages import say
from bot.model.records import Member, Roll
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.finding import choosing, post_owners
from bot.play.finding.post_owners import Writing
from bot.play.rolls.open_rolls import RollEvent, record_roll
from bot.play.story import story_rolls
from bot.rules.story_dice import read_story
from bot.store import finders


@action
async def narrate(turn: Turn, writing: Writing) -> RollEvent:
    """The post is the whole telling, so it holds any consequence."""
    story_rolls.require_story(turn)
    table = turn.table
    # A narration can come late, when they have left their seat.
    cast = [turn.pc(seat) for seat in turn.seats()]
    tellers = post_owners.characters_behind(turn, writing, "use it", cast)
    text = names.tidy_paragraphs(writing.content, "post", limits.POST_LENGTH)
    if not text:
        raise Refusal("That post has no text to use. Pick one that tells what happens.")
    owners = [each.key for each in tellers or cast]
    recent = await finders.story_rolls(turn.store, table.id, owners, choosing.MOST_OFFERED)
    recent = [roll for roll in recent if may_see(turn, turn.member_id, roll)]
    link = turn.caller.link_to(writing.message_id)
    # A GM may have played in the last session, and owe a narration of their own.
    own = {each.key for each in tellers or cast if tellers or each.player == writing.author.id}
    chosen = _meant(turn, recent, link, text, own, is_gms=not tellers)
    found = await story_rolls.may_narrate(chosen.id).run(turn)
    assert found.story is not None
    if (found.story.post, found.story.narration) == (link, text):
        raise Refusal("That post is already the narration of that Story roll.")
    # A proxy's words are its player's, to be erased with them, even if a GM picked the post.
    writer = writing.author.id or (tellers and tellers[0].player) or turn.member_id
    narrator = (
        turn.caller.member if writer == turn.member_id else Member(writer, writing.author.name)
    )
    told = replace(found.story, narration=text, consequence="", narrator=narrator, post=link)
    return record_roll(
        turn,
        "narrate",
        turn.change(found, story=told),
        before=found,
        text=text,
        member=None if narrator.id == turn.member_id else narrator,
        facts=Facts(post=link),
    )


def _meant(
    turn: Turn, recent: list[Roll], link: str, text: str, own: set[str], *, is_gms: bool
) -> Roll:
    """Unasked only if it is plain: the one that is due, or the one that this post told before."""
    if not recent:
        raise Refusal("There is no Story roll to narrate. Make one first, with /story.")
    suited = [
        roll
        for roll in recent
        if roll.story
        and (is_gms if read_story(roll.story.faces).gm_narrates else roll.owner.key in own)
    ]
    if not (suited or is_gms):
        raise Refusal("That Story roll came to 1, so the GM narrates it.")
    untold = [r for r in suited if r.story and not r.story.narration]
    due = [roll for roll in untold if roll.session == untold[0].session]
    again = [roll for roll in recent if roll.story and roll.story.post == link]
    is_plain = not again and len(due) == 1 and due[0] is (suited if is_gms else recent)[0]
    if due:
        # One post may tell two rolls, so unless it has been edited it is for another.
        again = [roll for roll in again if roll.story and roll.story.narration != text]
    if "narrated" not in turn.caller.answers and (again or is_plain):
        return (again or due)[0]
    offered = {str(roll.id): roll for roll in (*untold, *(recent if is_gms else suited))}
    answers = [_offer(turn, roll) for roll in offered.values()]
    return offered[turn.ask("narrated", say("Which Story roll does this post narrate?"), answers)]


def _offer(turn: Turn, roll: Roll) -> Answer:
    assert roll.story is not None
    name = spoilers.sealed(turn.named_now(roll.owner).name)
    what = f"#{roll.id} {name}: {roll.label or f'Story {roll.base}'}"
    return Answer(f"Replace {what}" if roll.story.narration else what, str(roll.id))
