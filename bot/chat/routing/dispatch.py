"""Pass each interaction to its handler. Duplicates and floods are stopped here, and exceptions become replies."""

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
from bot.chat.sending.responder import Expect, NotPosted, Outbox, Responder
from bot.render import notices
from bot.render.message import Message, Press
from bot.service.app import Service
from bot.service.model.request import Request
from bot.service.rate_limit import RateLimit
from bot.service.saving import not_saved
from bot.store.errors import AlreadyDone, Erased, Unavailable
from engine import Refusal

log = logging.getLogger(__name__)
_REMEMBERED = 10_000
_NO_WAY_TO_ANSWER = (10003, 10015, 10062, 40060, 50027)  # the channel or the token is gone, or it was answered


class Dispatcher:
    def __init__(self, service: Service, outbox: Outbox, commands_per_minute: int) -> None:
        self._service, self._boards = service, BoardPoster(outbox, service)
        self._outbox, self._prompts = outbox, Prompts(outbox, service.matches)
        self._rate_limit = RateLimit(commands_per_minute)
        self._recent: FIFOCache[int, None] = FIFOCache(_REMEMBERED)
        self._running: set[asyncio.Task[object]] = set()
        self._admission = Admission()
        self._closing = False

    async def command(self, request: Request, responder: Responder, path: str, options: Mapping[str, object]) -> None:
        command = COMMANDS[path]
        is_private = any(options.get(name) is not None and options[name] is not False for name in command.private_with)
        expect = Expect.PRIVATE if is_private else command.expect
        await self._serve(request, responder, partial(command.handler, **options), expect)

    async def press(
        self, request: Request, responder: Responder, id_: str, fields: Mapping[str, object] | None = None
    ) -> None:
        """Handle a button, or a submitted form if `fields` is given."""
        press = Press.read(id_)
        action = (BUTTONS if fields is None else FORMS).get(press.action) if press else None
        if not (press and action):
            await self.say(request, responder, notices.OUT_OF_DATE)
            return
        match = press.subject if action.of_match and press.subject else None
        request = replace(request, match=match, focuses=action.focuses, confirmed=press.word == CONFIRMED)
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
        context = Context(request, responder, self._service, self._boards, self._prompts, self._outbox, expect, press)
        task = asyncio.current_task()
        ids = f"interaction={request.id} server={request.server} channel={request.channel}"
        assert task is not None
        self._running.add(task)
        explaining = asyncio.create_task(_explain_compiling(context)) if self._service.solver.is_compiling else None
        try:
            waited = await self._admission.wait()
            # A public deferral shows the command's options, so an answer is private until its match is known.
            responder.begin(Expect.PRIVATE if expect is Expect.MATCH else expect, waited.seconds)
            if answer := self._turn_away(request.player, waited) or await _attempt(handler, context, ids):
                await responder.send(answer)
            if press and press.once and answer not in (notices.RESTARTING, notices.BUSY, notices.TOO_FAST):
                await responder.close_question()
        except UNDELIVERED as error:
            log.warning("A reply could not be delivered: %s: %s", ids, _describe(error))
        finally:
            responder.close()
            if explaining:
                explaining.cancel()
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
    """Call the handler. If it fails, return what to tell the player."""
    try:
        try:
            if context.expect is Expect.MATCH:
                context = replace(context, request=(request := await context.service.matches.locate(context.request)))
                context.expect_match(private=bool(request.key and request.key.player))
            await handler(context)
        except (Erased, Unavailable) as error:
            raise not_saved(error) from error
    except AlreadyDone:
        log.info("Ignored an interaction that has acted before: %s", ids)
    except Refusal as refusal:
        log.debug("Refused (%s): %s", refusal.code, ids)
        answer = REFUSALS.get(type(refusal))
        return answer(refusal).as_question() if answer else Message(refusal.text, private=True)
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, NotPosted) as error:
        log.warning("A reply could not be delivered: %s: %s", ids, _describe(error))
        return None if getattr(error, "code", None) in _NO_WAY_TO_ANSWER else notices.NOT_SHOWN
    except Exception:
        log.exception("Unexpected error: %s", ids)
        return notices.APOLOGY
    else:
        log.debug("Answered: %s", ids)
    return None


async def _explain_compiling(context: Context) -> None:
    """Tell a player whose request is waiting for the solver to compile, which happens once after an install."""
    while context.service.solver.is_compiling:
        await asyncio.sleep(0.5)
        if context.service.solver.waits_for_compiler(context.request.player):
            context.responder.explain_wait(notices.COMPILING.text)
            return


def _describe(error: Exception) -> str:
    # Not the error's own text, which can hold an address with the interaction's token in it.
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
