"""Rate limits. An interaction's token has a bucket of its own, and is outside the global limit and the channel's."""

from __future__ import annotations

import time
from collections import defaultdict, deque

from aiohttp import web

from .clock import EPOCH_MS, Clock
from .faults import Fault

HEADERS = web.RequestKey("rate limit headers", dict)
_GLOBAL = (50, 1.0)  # so many requests in so many seconds
_EACH_CHANNEL = (5, 5.0)  # for each kind of request. Discord documents no figure; this is the one that users report
_EACH_TOKEN = (5, 2.0)  # as reported for webhooks
_OLD_MESSAGES = (3, 6.0)  # edits, in a channel, of messages that are over an hour old


class RateLimits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._times: defaultdict[object, deque[float]] = defaultdict(deque)
        self.hits: list[str] = []

    def refusal(self, request: web.Request) -> web.Response | None:
        """Count the request, or else give its 429. `request[HEADERS]` then says what is left of a channel's bucket."""
        now, limits = time.monotonic(), self._limits(request)
        if len(self._times) > 20_000:
            self._times = defaultdict(
                deque, {key: times for key, times in self._times.items() if times and times[-1] > now - 6}
            )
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

    def _limits(self, request: web.Request) -> dict[object, tuple[int, float]]:
        route = request.match_info
        if "/webhooks/" in request.path and "token" in route:
            return {route["token"]: _EACH_TOKEN}
        limits: dict[object, tuple[int, float]] = {None: _GLOBAL} if route.keys() & {"channel", "guild", "user"} else {}
        if "channel" in route:
            limits[request.method, route["channel"]] = _EACH_CHANNEL
            posted_at = ((int(route.get("message", 0)) >> 22) + EPOCH_MS) / 1000
            if request.method == "PATCH" and self._clock.seconds() - posted_at > 3600:
                limits["old", route["channel"]] = _OLD_MESSAGES
        return limits
