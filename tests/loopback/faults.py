"""Errors that a test asks the REST API to answer with."""

from __future__ import annotations

import math
from dataclasses import dataclass

from aiohttp import web

from .protocol import answer


@dataclass
class Fault:
    method: str  # or "*"
    fragment: str
    status: int
    code: int
    times: float  # how many more requests it will hit: set it to 0 to lift the fault
    retry_after: float
    applied: bool  # the request takes effect, and only its answer is lost

    def matches(self, request: web.Request) -> bool:
        return self.times > 0 and self.method in ("*", request.method) and self.fragment in request.path

    def response(self) -> web.Response:
        if self.status != 429:
            return answer({"code": self.code, "message": "Injected fault"}, self.status)
        body = {"code": self.code, "message": "You are being rate limited.", "retry_after": self.retry_after}
        # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
        headers = {"Via": "1.1 google", "Retry-After": str(math.ceil(self.retry_after)), "X-RateLimit-Scope": "user"}
        return answer(body | {"global": False}, 429, headers)
