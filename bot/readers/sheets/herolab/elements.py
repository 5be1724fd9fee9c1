"""The values in Hero Lab's XML, nearly all of which are attributes."""

import re
from xml.etree.ElementTree import Element

from bot.model import limits
from bot.readers.sheets import fields

DICE_COUNT = re.compile(r"(?<![0-9/.])([0-9]{1,4})d[0-9]")


def value(element: Element, path: str, attribute: str) -> str:
    found = element.find(path)
    return "" if found is None else fields.plain(found.get(attribute, "")[: limits.TEXT_LENGTH])
