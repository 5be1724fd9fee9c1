"""Slowing a member who floods the bot, without touching anyone else."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable


class Throttle:
    """Each key may do `burst` things at once, and `per_second` from then on."""

    def __init__(
        self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._step = 1 / per_second
        self._window = burst * self._step
        self._clock = clock
        # When each key's allowance will be whole again. A whole one need not be remembered.
        self._whole_at: OrderedDict[Hashable, float] = OrderedDict()

    def wait(self, key: Hashable, cost: int = 1) -> float:
        """0 if the key may go ahead, which is then counted; otherwise the seconds until it may."""
        now = self._clock()
        while self._whole_at and next(iter(self._whole_at.values())) <= now:
            self._whole_at.popitem(last=False)
        whole_at = max(self._whole_at.get(key, now), now) + cost * self._step
        if (excess := whole_at - now - self._window) > 1e-6:
            return excess
        self._whole_at[key] = whole_at
        self._whole_at.move_to_end(key)
        return 0
