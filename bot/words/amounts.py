"""Numbers in words: "1 fate die", "3 Story Dice", "+4"."""


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def fate_dice(count: int) -> str:
    return plural(count, "fate die", "fate dice")


def story_dice(count: int) -> str:
    return plural(count, "Story Die", "Story Dice")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def duration(milliseconds: int) -> str:
    """To the nearest minute, hour or day. Under two days it is in hours."""
    minutes = round(milliseconds / 60_000)
    if minutes < 60:
        return plural(minutes, "minute") if minutes > 0 else "under a minute"
    hours = round(minutes / 60)
    return plural(hours, "hour") if hours < 48 else plural(round(hours / 24), "day")
