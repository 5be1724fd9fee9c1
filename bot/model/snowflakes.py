"""Discord's ids, which hold the moment they were made."""

_EPOCH = 1_420_070_400_000
_TIME_SHIFT = 22


def milliseconds(snowflake: int) -> int:
    return (snowflake >> _TIME_SHIFT) + _EPOCH


def first_at(moment: int) -> int:
    """The lowest id of that millisecond."""
    return max(moment - _EPOCH, 0) << _TIME_SHIFT
