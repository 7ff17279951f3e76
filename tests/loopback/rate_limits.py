"""The rate limits on what a bot does with its own token. An interaction's token is outside them."""

from __future__ import annotations

import time
from collections import defaultdict, deque

from aiohttp import web

from .faults import Fault

HEADERS = web.RequestKey("rate limit headers", dict)
_GLOBAL = (50, 1.0)  # so many requests in so many seconds
_EACH_CHANNEL = (5, 5.0)  # for each kind of request. Discord documents no figure; this is the one that users report


class RateLimits:
    def __init__(self) -> None:
        self._times: defaultdict[object, deque[float]] = defaultdict(deque)
        self.hits: list[str] = []

    def refusal(self, request: web.Request) -> web.Response | None:
        """Count the request, or else give its 429. `request[HEADERS]` then says what is left of a channel's bucket."""
        if not request.match_info.keys() & {"channel", "guild", "user"}:
            return None
        now, limits = time.monotonic(), {None: _GLOBAL}
        if "channel" in request.match_info:
            limits[request.method, request.match_info["channel"]] = _EACH_CHANNEL
        for bucket, (most, seconds) in limits.items():
            times = self._times[bucket]
            while times and times[0] <= now - seconds:
                times.popleft()
            if len(times) >= most:
                self.hits.append(request.path)
                return Fault("*", "", 429, 0, 1, times[0] + seconds - now, False).response()
        for bucket, (most, seconds) in limits.items():
            (times := self._times[bucket]).append(now)
            if bucket:
                left = {"Limit": most, "Remaining": most - len(times), "Reset-After": seconds, "Bucket": request.method}
                request[HEADERS] = {f"X-RateLimit-{name}": str(value) for name, value in left.items()}
        return None
