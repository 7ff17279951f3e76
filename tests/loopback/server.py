"""The HTTP server: login, and what happens to every request (faults, latency, the token, refusals)."""

from __future__ import annotations

import asyncio
import ssl
from email.utils import formatdate

from aiohttp import web
from aiohttp.typedefs import Handler

from .clock import Clock
from .faults import Fault
from .gateway import Gateway
from .interactions import Interactions
from .messages import ERRORS_KEPT
from .protocol import API, APP_ID, FILE_LIMIT, TOKEN, Refusal, answer, user_json
from .rate_limits import HEADERS, RateLimits


class Server:
    def __init__(self, gateway: Gateway, interactions: Interactions, clock: Clock, *, history: bool) -> None:
        self._gateway, self._interactions, self._clock, self._history = gateway, interactions, clock, history
        self.shards, self.latency = 1, 0.0
        self.rate_limits = RateLimits(clock)
        self.faults: list[Fault] = []
        self.refused: list[tuple[str, str, int]] = []
        self.injected: list[tuple[str, str, int]] = []

    async def start(self, routes: list[web.RouteDef], tls: ssl.SSLContext | None) -> str:
        """Listen on a free loopback port. Returns the API's URL."""
        app = web.Application(middlewares=[self._handle], client_max_size=2 * FILE_LIMIT)
        app.on_response_prepare.append(self._date)
        app.add_routes([*self._interactions.routes(), *routes])
        app.router.add_get(API + "/users/@me", self._user)
        app.router.add_get(API + "/gateway/bot", self._sharding)
        app.router.add_get("/gateway", self._gateway.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096, ssl_context=tls).start()
        host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self._gateway.url = f"ws://{host}/gateway"
        return f"http{'s' * bool(tls)}://{host}{API}"

    async def stop(self) -> None:
        await self._runner.cleanup()

    @web.middleware
    async def _handle(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.path == "/gateway":
            return await handler(request)
        if self.latency:  # half on the way there, which counts towards the 3 seconds, and half on the way back
            await asyncio.sleep(self.latency / 2)
        if fault := next((fault for fault in self.faults if fault.matches(request)), None):
            response = await self._inject(fault, request, handler)
        else:
            response = self.rate_limits.refusal(request)
            response = await self._answer(request, handler) if response is None else response
            response.headers.update(request.get(HEADERS, {}))
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        return response

    async def _inject(self, fault: Fault, request: web.Request, handler: Handler) -> web.Response:
        fault.times -= 1
        if fault.applied:
            await self._answer(request, handler)
        if fault.code == 10062 and (reply := self._interactions.by_token.get(request.match_info.get("token", ""))):
            reply.lapsed = True
        self._record(self.injected, request, fault.code or fault.status)
        return fault.response()

    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        token = request.match_info.get("token")
        try:
            _admit(request)
            return await handler(request)
        except Refusal as refusal:
            self._record(self.refused, request, refusal.code)
            if reply := self._interactions.by_token.get(token or ""):
                reply.refusals.append(f"{refusal.code} {refusal.text}")
            return answer({"code": refusal.code, "message": refusal.text}, refusal.status)
        except ConnectionError:  # the bot died in mid-request
            return web.Response(status=400)

    def _record(self, record: list[tuple[str, str, int]], request: web.Request, code: int) -> None:
        if self._history or len(record) < ERRORS_KEPT:
            record.append((request.method, request.path, code))

    async def _date(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(self._clock.seconds(), usegmt=True)

    async def _user(self, _: web.Request) -> web.Response:
        return answer(user_json(APP_ID))

    async def _sharding(self, _: web.Request) -> web.Response:
        starts = {"total": 1000, "remaining": 1000 - self._gateway.identifies, "reset_after": 0, "max_concurrency": 1}
        return answer({"url": self._gateway.url, "shards": self.shards, "session_start_limit": starts})


def _admit(request: web.Request) -> None:
    if request.match_info.http_exception:
        raise Refusal(404, 0, "the fake has no such route")
    if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {TOKEN}":
        raise Refusal(401, 0, "401: Unauthorized")
