"""Discord's ids, which hold the moment they were made."""

from datetime import UTC, datetime, timedelta

_EPOCH = 1_420_070_400_000
_TIME_SHIFT = 22


def milliseconds(snowflake: int) -> int:
    return (snowflake >> _TIME_SHIFT) + _EPOCH


def moment(milliseconds: int) -> datetime:
    # Windows refuses a far-off timestamp, which an imported entry may have.
    return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=milliseconds)


def first_at(moment: int) -> int:
    """The lowest id of that millisecond."""
    return max(moment - _EPOCH, 0) << _TIME_SHIFT
