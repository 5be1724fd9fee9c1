"""What a creature's sheet lacks of its file, in phrases for whoever will play it."""

from bot.readers.sheets.model import ImportedCreature

# They set a fate die and its claims, and a monster has neither.
NOT_FOR_MONSTERS = ("level", "ECL", "alignment")


def of_a_monster(creature: ImportedCreature) -> list[str]:
    unread = [each for each in creature.unread if each.about not in NOT_FOR_MONSTERS]
    explained = {each.about for each in unread}
    numbers = {"AC": creature.sheet.ac, "hit points": creature.sheet.max_hp}
    absent = [name for name, x in numbers.items() if x is None and name not in explained]
    return [*absent, *(each.words for each in unread)]
