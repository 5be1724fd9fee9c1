"""What a reader made of a sheet, in forms that are easy to compare."""


def gaps(creature):
    """The phrases that the preview lists as not read."""
    return tuple(each.words for each in creature.unread)


def bonuses(creature):
    rolls = (roll for roll in creature.sheet.rolls if roll.kind in ("save", "check"))
    return {roll.name: int(roll.dice.removeprefix("1d20")) for roll in rolls}


def headline(creature):
    sheet = creature.sheet
    return creature.level, creature.alignment, sheet.ac, sheet.max_hp, sheet.initiative


def rolls(creature):
    return {each.name: f"{each.dice} {each.damage}".strip() for each in creature.sheet.rolls}


def less_claws(damage):
    """Without a Pathfinder claw's types, for the many tests that are about something else."""
    return damage.replace(" bludgeoning and slashing", "")
