"""Markdown viewers do not draw Discord's bars."""

from tests.support.exported import chronicle
from tests.support.posting import narrate_post


async def test_a_spoiler_is_folded_away_and_never_opens_a_block_of_raw_html(table):
    await table.do(table.ana, "story", dice=1, faces=[4])
    await narrate_post(table, table.ana, "She leaps.\n\n||It was <b>Bo||")
    folded = r"> <span><details><summary>Spoiler</summary>||It was \<b\>Bo||</details></span>"
    assert folded in (await chronicle(table, table.bo)).split("\n")
