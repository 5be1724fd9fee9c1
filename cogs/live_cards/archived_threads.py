"""Threads that take no edits, and the work that waits for each to be reopened."""

from collections.abc import Callable, Hashable

from cachetools import FIFOCache

_ARCHIVED, _LOCKED = 50083, 160005
_MOST_THREADS, _MOST_HELD = 10_000, 100


class ArchivedThreads:
    """Known from the gateway, or after a restart from the first edit that is refused."""

    def __init__(self) -> None:
        self._held: FIFOCache[int, dict[Hashable, Callable[[], None]]] = FIFOCache(_MOST_THREADS)

    def __contains__(self, channel: int) -> bool:
        return channel in self._held

    def note(self, thread: int, *, archived: bool) -> None:
        if archived:
            self._held.setdefault(thread, {})
        else:
            for resume in self._held.pop(thread, {}).values():
                resume()

    def explains(self, channel: int, fault: Exception) -> bool:
        """Whether the fault shows the channel to be one, which it then is known as."""
        if is_shut := getattr(fault, "code", 0) in (_ARCHIVED, _LOCKED):
            self.note(channel, archived=True)
        return is_shut

    def hold(self, thread: int, key: Hashable, resume: Callable[[], None]) -> None:
        held = self._held[thread]
        if key in held or len(held) < _MOST_HELD:
            held[key] = resume
