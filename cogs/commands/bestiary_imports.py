"""`/sheet import into:bestiary`, from a file or a form, through its summary to Save."""

from bot.model.errors import Refusal
from bot.play.bestiary import keeping
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee, Request, nothing
from bot.play.engine.turn import Turn
from bot.play.sheet_import.drafts import UnsavedBestiary
from cogs.answering.desk import answer, desk_of
from cogs.cards import forms
from cogs.cards.roster import bestiary as cards
from cogs.commands.shared.pastes import pasted_or_added
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction, Reply
from cogs.messaging.uploads import Upload

Drawn = tuple[Turn, Reply]


async def begin(interaction: Interaction, allowed: Request[None], upload: Upload | None) -> None:
    if upload is None:
        await answer(interaction, allowed, lambda turn, _: forms.bestiary_paste(turn.state.id))
        return
    desk = desk_of(interaction)

    async def errand(referee: Referee, caller: Caller) -> Drawn:
        await referee.run(caller, allowed)
        read = await desk.sheet_reader.read_bestiary(*upload)
        turn, growth = await referee.run(caller, keeping.growth(read))
        draft = UnsavedBestiary(caller.interaction_id, caller.member.id, caller.at, read)
        desk.sheet_drafts.keep(draft)
        return turn, cards.preview(turn, draft.id, read, growth)

    await answer(interaction, errand, lambda _, reply: reply, heavy=True)


@on_press("bestiary_paste")
async def _pasted(interaction: Interaction, press: Press) -> None:
    upload, is_cut_short = pasted_or_added(interaction, press)
    if is_cut_short:
        raise Refusal("That paste reached Discord's limit, and was cut. Attach it as a text file.")
    await begin(interaction, keeping.may_fill(), upload)


@on_press("bestiary_save")
async def _save(interaction: Interaction, press: Press) -> None:
    async def errand(referee: Referee, caller: Caller) -> Drawn:
        draft = desk_of(interaction).sheet_drafts.get(UnsavedBestiary, press.number(), caller)
        turn, growth = await referee.run(caller, keeping.save(draft.unsaved()))
        draft.finish()
        return turn, cards.saved(draft.id, draft.read, growth)

    await answer(interaction, errand, lambda _, reply: reply, heavy=True)


@on_press("bestiary_gaps")
async def _gaps(interaction: Interaction, press: Press) -> None:
    async def errand(referee: Referee, caller: Caller) -> Drawn:
        draft = desk_of(interaction).sheet_drafts.get(UnsavedBestiary, press.number(), caller)
        return (await referee.run(caller, nothing()))[0], cards.gaps(draft.read)

    await answer(interaction, errand, lambda _, reply: reply, heavy=True)
