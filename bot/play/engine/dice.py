"""The dice that the bot rolls unless it is given others."""

import secrets


def system_roller(sides: int) -> int:
    """A face from 1 to `sides`, from the operating system's generator."""
    return secrets.randbelow(sides) + 1
