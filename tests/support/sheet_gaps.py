def gaps(creature):
    """The phrases that the preview lists as not read."""
    return tuple(each.words for each in creature.unread)
