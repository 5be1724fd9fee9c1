"""Knowing one of Storyfate's own messages again, when it has no button to say what it shows.

A plain roll is never stored, and nor is every receipt, so the message is all that there is.
"""

import re

from bot.readers.other_bots import Post
from bot.words.rolls import PLAIN_ROLL_MARK, ROLL_MARK

# In a card's footer or a receipt's last line. Users' text is escaped, so it cannot match.
_ROLL_NUMBER = re.compile(rf"^\[?{re.escape(ROLL_MARK)}([0-9]+)", re.MULTILINE)


def is_plain_roll(post: Post) -> bool:
    return any(embed.footer.startswith(PLAIN_ROLL_MARK) for embed in post.embeds)


def roll_number(post: Post) -> int | None:
    for embed in post.embeds:
        if number := _ROLL_NUMBER.search(f"{embed.description}\n{embed.footer}"):
            return int(number[1])
    return None
