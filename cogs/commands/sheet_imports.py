"""`/sheet import`, from a file or a form, through its preview to Save."""

from collections.abc import Awaitable, Callable, Mapping
from typing import cast

from msgspec.structs import replace

from bot.model import names
from bot.model.errors import Refusal
from bot.model.roll_kinds import System
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee, Request, nothing
from bot.play.engine.turn import Turn
from bot.play.roster.characters import check_level
from bot.play.sheet_import import saving, targets
from bot.play.sheet_import.drafts import UnsavedImport
from bot.play.sheet_import.saving import Choice, ImportPlan
from bot.play.sheet_import.targets import Into, Target
from bot.play.table import game_system
from bot.readers.sheets.collection_model import Contents, PackedCreature
from bot.readers.sheets.model import Gap
from bot.words.alignments import parse_alignment
from cogs.answering.desk import answer, desk_of
from cogs.cards import forms
from cogs.cards.roster import import_preview, import_steps
from cogs.cards.table.game_system import chosen
from cogs.commands.shared.pastes import pasted_or_added
from cogs.messaging.presses import Handler, Press, on_press
from cogs.messaging.reply import Interaction, Reply
from cogs.messaging.uploads import Upload

Drawn = tuple[Turn, Reply]
Step = Callable[[Referee, Caller, UnsavedImport, Press], Awaitable[Drawn]]

_CUT_SHORT = Gap("the end of the paste, which reached Discord's limit: attach it as a text file")


async def begin(
    interaction: Interaction,
    aim: Request[Target],
    upload: Upload | None,
    typed: Mapping[str, object] | None = None,
) -> None:
    if upload is None:
        await answer(interaction, aim, lambda turn, to: forms.sheet_paste(turn.state.id, to))
    else:
        await _read(interaction, aim, upload, typed or {})


async def _read(
    interaction: Interaction,
    aim: Request[Target],
    upload: Upload,
    typed: Mapping[str, object],
    *,
    cut_short: bool = False,
) -> None:
    desk = desk_of(interaction)

    async def errand(referee: Referee, caller: Caller) -> Drawn:
        turn, target = await referee.run(caller, aim)
        contents = await desk.sheet_reader.read(*upload)
        contents = _with_cut_end(contents) if cut_short else contents
        draft = UnsavedImport(
            caller.interaction_id, caller.member.id, caller.at, contents, target, typed
        )
        if len(contents.creatures) > 1:
            reply = import_steps.which_creature(turn, draft)
        else:
            turn, reply = await _preview(referee, caller, draft, draft.pick(0))
        desk.sheet_drafts.keep(draft)
        reply.replaces = False
        reply.content = "\n".join(filter(None, (reply.content, import_steps.left_out(contents))))
        return turn, reply

    await answer(interaction, errand, lambda _, reply: reply, heavy=True)


def _with_cut_end(contents: Contents) -> Contents:
    *whole, last = contents.creatures
    cut = replace(read := last.unpacked(), unread=(_CUT_SHORT, *read.unread))
    return contents._replace(creatures=[*whole, PackedCreature.of(cut)])


async def _preview(referee: Referee, caller: Caller, draft: UnsavedImport, choice: Choice) -> Drawn:
    turn, plan = await referee.run(caller, saving.preview(choice))
    draft.choice, draft.saved = plan.choice, None
    return turn, import_preview.preview(turn, draft, plan)


def _on_draft(action: str) -> Callable[[Step], Handler]:
    """For a control whose id begins with a draft's number."""

    def register(step: Step) -> Handler:
        async def handle(interaction: Interaction, press: Press) -> None:
            async def errand(referee: Referee, caller: Caller) -> Drawn:
                draft = desk_of(interaction).sheet_drafts.get(UnsavedImport, press.number(), caller)
                return await step(referee, caller, draft, press)

            await answer(interaction, errand, lambda _, reply: reply)

        return on_press(action)(handle)

    return register


@on_press("sheet_paste")
async def _pasted(interaction: Interaction, press: Press) -> None:
    into, id, *flags = press.args
    target = Target(cast(Into, into), int(id) if id else None, *(each == "1" for each in flags))
    upload, cut_short = pasted_or_added(interaction, press)
    await _read(interaction, targets.confirm(target), upload, {}, cut_short=cut_short)


@_on_draft("import_list")
async def _list(referee: Referee, caller: Caller, draft: UnsavedImport, press: Press) -> Drawn:
    turn, _ = await referee.run(caller, nothing())
    page = int(press.picked[0]) if press.picked else None
    return turn, import_steps.which_creature(turn, draft, page)


@_on_draft("import_pick")
async def _pick(referee: Referee, caller: Caller, draft: UnsavedImport, press: Press) -> Drawn:
    return await _preview(referee, caller, draft, draft.pick(int(press.picked[0])))


@_on_draft("import_into")
async def _into(referee: Referee, caller: Caller, draft: UnsavedImport, press: Press) -> Drawn:
    into, id = press.picked[0].split(":")
    choice = draft.previewed()
    hidden = id == "0" and (draft.target.hidden or choice.target.hidden)
    target = Target(cast(Into, into), int(id), hidden)
    return await _preview(referee, caller, draft, choice._replace(target=target))


@_on_draft("import_clashes")
async def _clashes(referee: Referee, caller: Caller, draft: UnsavedImport, press: Press) -> Drawn:
    choice = draft.previewed()._replace(file_wins=bool(press.number(1)))
    return await _preview(referee, caller, draft, choice)


@_on_draft("import_edit")
async def _edit(referee: Referee, caller: Caller, draft: UnsavedImport, press: Press) -> Drawn:
    turn, plan = await referee.run(caller, saving.preview(draft.previewed()))
    return turn, import_steps.details_form(turn, draft, plan, then_save=False)


@_on_draft("import_details")
async def _details(referee: Referee, caller: Caller, draft: UnsavedImport, press: Press) -> Drawn:
    choice = _with_details(draft.previewed(), press.fields)
    return await (_save if press.number(1) else _preview)(referee, caller, draft, choice)


def _with_details(choice: Choice, fields: Mapping[str, str]) -> Choice:
    creature, target = choice.creature, choice.target
    if "name" in fields and (name := names.tidy_name(fields["name"])) != creature.name:
        # The new name may be that of someone who is here already.
        creature, target = replace(creature, name=name), target._replace(id=None)
    if "level" in fields:
        level, ecl = check_level(forms.whole_number(fields["level"], "level")), creature.ecl
        if "adjustment" in fields:
            adjustment = forms.whole_number(fields["adjustment"].strip() or "0", "level adjustment")
            ecl = check_level(level + adjustment)
        creature = replace(creature, level=level, ecl=ecl)
    if "alignment" in fields:
        creature = replace(creature, alignment=parse_alignment(fields["alignment"]))
    return choice._replace(creature=creature, target=target)


async def _save(referee: Referee, caller: Caller, draft: UnsavedImport, choice: Choice) -> Drawn:
    turn, result = await referee.run(caller, saving.save(choice))
    if not isinstance(result, ImportPlan):
        draft.finish(result)
        return turn, import_steps.saved(turn, draft, result)
    draft.choice = result.choice
    if result.missing:
        return turn, import_steps.details_form(turn, draft, result, then_save=True)
    reply = import_preview.preview(turn, draft, result)
    reply.content = "Not saved yet: it would do something else by now. Look again, then save."
    return turn, reply


@_on_draft("import_save")
async def _save_pressed(
    referee: Referee, caller: Caller, draft: UnsavedImport, press: Press
) -> Drawn:
    return await _save(referee, caller, draft, draft.previewed())


@_on_draft("import_undo")
async def _undo(referee: Referee, caller: Caller, draft: UnsavedImport, press: Press) -> Drawn:
    if draft.saved is None or draft.saved.before is None:
        raise Refusal("That import has been undone already, so this did nothing more.")
    turn, restored = await referee.run(caller, saving.put_back(draft.saved))
    draft.saved = None
    return turn, import_steps.put_back(turn, draft, restored)


@on_press("import_cancel")
async def _cancel(interaction: Interaction, press: Press) -> None:
    drafts = desk_of(interaction).sheet_drafts

    async def errand(referee: Referee, caller: Caller) -> tuple[Turn, bool]:
        draft = drafts.find(press.number(), caller)
        if draft:
            drafts.drop(draft.id)
        return (await referee.run(caller, nothing()))[0], bool(draft and not draft.saved)

    await answer(interaction, errand, import_steps.closed)


@on_press("system")
async def _system(interaction: Interaction, press: Press) -> None:
    await answer(interaction, game_system.choose(cast(System, press.args[0])), chosen)
