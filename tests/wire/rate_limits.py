"""Discord's rate limits, and the headers that tell of them.

Its docs give only the global figure. The others are those that its headers are reported to show.
"""

import math
import re
import time
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from tests.wire.world import Json

TOO_MANY_OLD_EDITS = 30046
OLD_SECONDS = 3600


class Limit(NamedTuple):
    name: str
    requests: int
    seconds: float


GLOBAL = Limit("global", 50, 1)
OLD_EDITS = Limit("old-edits", 3, 6)
# Each is counted apart for what the route names: a token or a channel.
BY_ROUTE = {
    re.compile(r"\w+ /webhooks/\d+/([^/]+)"): Limit("webhook", 5, 2),
    re.compile(r"PATCH /channels/(\d+)/messages/"): Limit("edit", 5, 5),
    re.compile(r"POST /channels/(\d+)/messages"): Limit("send", 5, 5),
    re.compile(r"\w+ /channels/(\d+)/messages/pins/"): Limit("pin", 5, 5),
}


def counts_globally(path: str) -> bool:
    return not path.startswith(("/interactions/", "/webhooks/"))


class Verdict(NamedTuple):
    headers: dict[str, str]
    # The body of a 429.
    refusal: Json | None = None


@dataclass(slots=True)
class Window:
    ends: float
    left: int

    @property
    def seconds_left(self) -> float:
        return math.ceil(max(self.ends - time.monotonic(), 0.001) * 1000) / 1000


class RateLimits:
    """Each limit counts in a window that opens with its first request."""

    def __init__(self) -> None:
        self.enforced = True
        self._windows: dict[Hashable, Window] = {}

    def judge(self, method: str, path: str, *, edits_old_message: bool = False) -> Verdict:
        if not self.enforced:
            return Verdict({})
        if counts_globally(path) and (window := self._count(GLOBAL, "")).left < 0:
            return refuse(window, {"X-RateLimit-Global": "true"}, "global")
        for route, limit in BY_ROUTE.items():
            if named := route.match(f"{method} {path}"):
                window = self._count(limit, named[1])
                headers = describe(limit, window)
                if window.left < 0:
                    return refuse(window, headers, "user")
                if edits_old_message and (old := self._count(OLD_EDITS, named[1])).left < 0:
                    return refuse(old, headers, "shared", code=TOO_MANY_OLD_EDITS)
                return Verdict(headers)
        return Verdict({})

    def _count(self, limit: Limit, subject: str) -> Window:
        now, window = time.monotonic(), self._windows.get((limit, subject))
        if window is None or window.ends <= now:
            window = self._windows[limit, subject] = Window(now + limit.seconds, limit.requests)
        window.left -= 1
        return window


def describe(limit: Limit, window: Window) -> dict[str, str]:
    return {
        "X-RateLimit-Limit": str(limit.requests),
        "X-RateLimit-Remaining": str(max(window.left, 0)),
        "X-RateLimit-Reset": f"{time.time() + window.seconds_left:.3f}",
        "X-RateLimit-Reset-After": f"{window.seconds_left:.3f}",
        "X-RateLimit-Bucket": limit.name,
    }


def refuse(window: Window, headers: dict[str, str], scope: str, **more: int) -> Verdict:
    wait = window.seconds_left
    body = {
        "message": "You are being rate limited.",
        "retry_after": wait,
        "global": scope == "global",
    }
    return Verdict(
        headers | {"X-RateLimit-Scope": scope, "Retry-After": str(math.ceil(wait))}, body | more
    )
