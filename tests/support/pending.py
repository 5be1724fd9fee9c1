"""Reading `/pending`, and acting from it."""

from tests.support.cards import controls, picks, text


async def waits(table, member, **options):
    """The items of their `/pending`, without the link or the line under each."""
    lines = text(await table.do(member, "pending", **options)).split("\n")
    return [line[2:].partition(" · [Go")[0] for line in lines if line.startswith("• ")]


async def recall(table, member, words, **options):
    """The card that they pick from `/pending`."""
    listing = await table.do(member, "pending", **options)
    menu = controls(listing)[0]
    (value,) = [each["value"] for each in menu["options"] if words in each["label"]]
    result = await member.select(listing.response, [value], custom_id=menu["custom_id"])
    return (result.followups or [result.response])[0]


async def nudge(table, member=None, *, only=None, label="Nudge", **options):
    """It may be refused, and `/pending` changes nothing, so `table.refused` can take it."""
    member = member or table.gm
    listing = await table.do(member, "pending", **options)
    if only is None:
        return await member.click(listing.response, label=label)
    menu = listing.response.components[-2]["components"][0]["custom_id"]
    return await member.select(listing.response, [picks(listing)[only]], custom_id=menu)
