"""The form that takes stat blocks, as a paste or as a file."""

from bot.model import limits
from bot.model.errors import Refusal
from cogs.messaging.presses import Press
from cogs.messaging.reply import Interaction
from cogs.messaging.text import length
from cogs.messaging.uploads import Upload, upload_in_form


def pasted_or_added(interaction: Interaction, press: Press) -> tuple[Upload, bool]:
    """And whether it was cut short, as a client does without a word, perhaps inside a number."""
    pasted, upload = press.fields.get("stat_block", ""), upload_in_form(interaction)
    if bool(pasted.strip()) == bool(upload):
        raise Refusal("Either paste a stat block or add a file. Use /sheet import again.")
    is_cut = length(pasted) >= limits.PASTE_LENGTH - 1
    pasted = (pasted.rpartition("\n")[0] or pasted.rpartition(" ")[0]) if is_cut else pasted
    return upload or Upload.of_text(pasted), is_cut
