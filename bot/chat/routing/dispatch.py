"""Every interaction goes to its handler from here: duplicates and floods stop, and what is raised becomes a reply."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import aiohttp
import discord
from cachetools import FIFOCache

import bot.chat.features  # noqa: F401 - they register themselves
from bot.chat.live.boards import BoardPoster
from bot.chat.live.prompts import Prompts
from bot.chat.routing.admission import Admission, Waited
from bot.chat.routing.context import Context
from bot.chat.routing.registry import BUTTONS, COMMANDS, CONFIRMED, FORMS, REFUSALS, Handler
from bot.chat.sending.components import UNDELIVERED
from bot.chat.sending.responder import Expect, Outbox, Responder
from bot.render import notices
from bot.render.message import Message, Press
from bot.service.app import Service
from bot.service.model.refusals import AlreadyDone
from bot.service.model.request import Request
from bot.service.rate_limit import RateLimit
from bot.service.solver.pool import explain_wait
from engine import Refusal

log = logging.getLogger(__name__)
_REMEMBERED = 10_000
_NO_WAY_TO_ANSWER = (10003, 10015, 10062, 40060, 50027)  # the channel or the token is gone, or it was answered


class Dispatcher:
    def __init__(self, service: Service, outbox: Outbox, commands_per_minute: int) -> None:
        self._service, self._boards = service, BoardPoster(outbox, service.matches)
        self._outbox, self._prompts = outbox, Prompts(outbox, service.matches)
        self._rate_limit = RateLimit(commands_per_minute)
        self._recent: FIFOCache[int, None] = FIFOCache(_REMEMBERED)
        self._running: set[asyncio.Task[object]] = set()
        self._admission = Admission()
        self._closing = False

    async def command(self, request: Request, responder: Responder, path: str, options: Mapping[str, object]) -> None:
        command = COMMANDS[path]
        await self._serve(request, responder, partial(command.handler, **options), command.expects(options))

    async def press(
        self, request: Request, responder: Responder, id_: str, fields: Mapping[str, object] | None = None
    ) -> None:
        """A button, or with `fields` a form that has been filled in."""
        press = Press.read(id_)
        action = (BUTTONS if fields is None else FORMS).get(press.action) if press else None
        if not (press and action):
            await self.say(request, responder, notices.OUT_OF_DATE)
            return
        request = replace(request, game=press.game or None, focuses=action.focuses, confirmed=press.word == CONFIRMED)
        await self._serve(request, responder, partial(action.handler, **fields or {}), action.expect, press)

    async def say(self, request: Request, responder: Responder, notice: Message) -> None:
        await self._serve(request, responder, lambda context: context.send(notice), Expect.PRIVATE)

    async def close(self, seconds: float) -> None:
        """Turn new interactions away, and wait for those in hand."""
        self._closing = True
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await self.close(1)

    async def _serve(
        self, request: Request, responder: Responder, handler: Handler, expect: Expect, press: Press | None = None
    ) -> None:
        # The database is what keeps a request from acting twice. This only spares Discord a second answer.
        if request.id in self._recent:
            return
        self._recent[request.id] = None
        request = replace(request, tell_audience=responder.tell_audience)
        context = Context(request, responder, self._service, self._boards, self._prompts, self._outbox, press)
        task = asyncio.current_task()
        ids = f"interaction={request.id} server={request.server} channel={request.channel}"
        assert task is not None
        self._running.add(task)
        try:
            waited = await self._admission.wait()
            responder.begin(expect, waited.seconds)
            explain_wait.set(partial(responder.explain_wait, notices.COMPILING.text))
            if answer := self._turn_away(request.player, waited) or await _attempt(handler, context, ids):
                await responder.send(answer)
        except UNDELIVERED as error:
            log.warning("A reply could not be delivered: %s: %s", ids, _describe(error))
        finally:
            responder.close()
            self._running.discard(task)

    def _turn_away(self, player: int, waited: Waited) -> Message | None:
        if self._closing:
            return notices.RESTARTING
        if waited.too_long:
            return notices.BUSY
        if self._rate_limit.is_spent(player):
            return notices.TOO_FAST
        self._rate_limit.spend(player)
        return None


async def _attempt(handler: Handler, context: Context, ids: str) -> Message | None:
    """Do what was asked. If that fails, give what to tell the player."""
    try:
        await handler(context)
    except AlreadyDone:
        log.info("Ignored an interaction that has acted before: %s", ids)
    except Refusal as refusal:
        log.debug("Refused (%s): %s", refusal.code, ids)
        answer = REFUSALS.get(type(refusal))
        return answer(refusal) if answer else Message(refusal.text, private=True)
    except (discord.HTTPException, aiohttp.ClientError) as error:
        log.warning("A reply could not be delivered: %s: %s", ids, _describe(error))
        return None if getattr(error, "code", None) in _NO_WAY_TO_ANSWER else notices.NOT_SHOWN
    except Exception:
        log.exception("Unexpected error: %s", ids)
        return notices.APOLOGY
    else:
        log.debug("Answered: %s", ids)
    return None


def _describe(error: Exception) -> str:
    # Not the error's own text, which can hold an address with the interaction's token in it.
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
