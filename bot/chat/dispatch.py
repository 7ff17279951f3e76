"""Pass each interaction to its handler. Duplicates and floods are stopped here, and exceptions become replies."""

import asyncio
import logging
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import aiohttp
import discord
from cachetools import FIFOCache

from bot.chat.members import UNDELIVERED
from bot.chat.outbox import NotPosted, Outbox
from bot.chat.registry import (
    BEFORE,
    BUTTONS,
    COMMANDS,
    CONFIRMED,
    FORMS,
    MESSAGE_COMMANDS,
    REFUSALS,
    WRAPPERS,
    Context,
    Handler,
)
from bot.chat.responder import Expect, Responder
from bot.core.app import App
from bot.core.errors import AlreadyDone, Erased, Unavailable
from bot.core.hooks import load_features
from bot.core.limits import RateLimit
from bot.core.refusals import not_saved
from bot.core.request import Request
from bot.views.message import Message, Press
from engine import Refusal
from engine.text import tr

log = logging.getLogger(__name__)

AT_A_TIME = 8
PATIENCE = 2.0  # seconds, of Discord's 3, which lets a burst through whole
_LEAST_PATIENCE, _WEAR = 1.0, 0.01  # each rejection cuts the wait limit by 10 ms, to drain a standing queue

_REMEMBERED = 10_000
_NO_WAY_TO_ANSWER = (10003, 10015, 10062, 40060, 50027)  # the channel or the token is gone, or it was answered


APOLOGY = Message(
    tr("Sorry, something went wrong on my side. `/absurdle board` shows where the game stands."), private=True
)
NOT_SHOWN = Message(tr("Discord would not take my reply. `/absurdle board` shows where the game stands."), private=True)
TOO_FAST = Message(tr("That is too many commands in one minute, so nothing was played. Wait a moment."), private=True)
BUSY = Message(tr("I am very busy, so nothing was played. Try again in a moment."), private=True)
COMPILING = Message(
    tr("I am setting up my solver, which I do once after an install or update. Your answer will follow.")
)
RESTARTING = Message(tr("I am restarting, so nothing was played. Try again in a moment."), private=True)
OUT_OF_DATE = Message(tr("That command or button is out of date. `/absurdle help` lists mine."), private=True)


class Waited(NamedTuple):
    seconds: float
    too_long: bool = False


class Admission:
    """Queues commands that arrive faster than they can be served, and rejects those that wait too long.

    If all began at once, each would be slow and would need a deferral as well as its answer. So only `AT_A_TIME` begin
    in each iteration of the event loop. An iteration waits for the processor, never for the network.
    """

    def __init__(self) -> None:
        self._waiting: deque[tuple[asyncio.Future[Waited], float]] = deque()
        self._places, self._refusals = AT_A_TIME, 0

    async def wait(self) -> Waited:
        loop = asyncio.get_running_loop()
        if self._places == AT_A_TIME:
            loop.call_soon(self._next_pass)
        if self._places:
            self._places -= 1
            return Waited(0)
        turn: asyncio.Future[Waited] = loop.create_future()
        self._waiting.append((turn, loop.time()))
        return await turn

    def _next_pass(self) -> None:
        if not self._waiting:
            self._places, self._refusals = AT_A_TIME, 0
            return
        loop, places = asyncio.get_running_loop(), float(AT_A_TIME)
        while self._waiting and places > 0:
            turn, since = self._waiting.popleft()
            seconds = loop.time() - since
            too_long = seconds >= max(PATIENCE - _WEAR * self._refusals, min(PATIENCE, _LEAST_PATIENCE))
            self._refusals += too_long
            places -= 0.5 if too_long else 1  # a refusal is half the work
            if not turn.cancelled():
                turn.set_result(Waited(seconds, too_long))
        loop.call_soon(self._next_pass)  # the admitted commands wake then, so newcomers must queue until then


class Dispatcher:
    def __init__(self, app: App, outbox: Outbox, commands_per_minute: int) -> None:
        load_features("commands")
        self._app, self._outbox = app, outbox
        self._rate_limit = RateLimit(commands_per_minute)
        self._recent: FIFOCache[int, None] = FIFOCache(_REMEMBERED)
        self._running: set[asyncio.Task[object]] = set()
        self._admission = Admission()
        self._closing = False

    async def command(self, request: Request, responder: Responder, path: str, options: Mapping[str, object]) -> None:
        command = COMMANDS.get(path) or MESSAGE_COMMANDS[path]
        is_private = any(options.get(name) is not None and options[name] is not False for name in command.private_with)
        expect = Expect.PRIVATE if is_private else command.expect
        handler = _wrapped(f"/{path}", partial(command.handler, **options))
        await self._serve(Context(request, responder, self._app, self._outbox, expect, None, options), handler)

    async def press(
        self, request: Request, responder: Responder, id_: str, fields: Mapping[str, object], *, is_form: bool
    ) -> None:
        """Handle a button, a menu or a submitted form. `fields` is what was picked or typed."""
        press = Press.read(id_)
        action = (FORMS if is_form else BUTTONS).get(press.action) if press else None
        if not (press and action):
            await self.say(request, responder, OUT_OF_DATE)
            return
        match = press.subject if action.of_match and press.subject else None
        request = replace(request, match=match, confirmed=press.word == CONFIRMED)
        handler = _wrapped(action.name, partial(action.handler, **fields))
        handler = partial(_focusing, handler) if action.focuses else handler
        await self._serve(Context(request, responder, self._app, self._outbox, action.expect, press), handler)

    async def say(self, request: Request, responder: Responder, notice: Message) -> None:
        context = Context(request, responder, self._app, self._outbox, Expect.PRIVATE)
        await self._serve(context, lambda _: context.send(notice))

    async def close(self, seconds: float) -> None:
        """Turn new interactions away, and wait for those in hand."""
        self._closing = True
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await self.close(1)

    async def _serve(self, context: Context, handler: Handler) -> None:
        request, responder, expect, press = context.request, context.responder, context.expect, context.press
        # The database is what keeps a request from acting twice. This only spares Discord a second answer.
        if request.id in self._recent:
            return
        self._recent[request.id] = None
        task = asyncio.current_task()
        ids = f"interaction={request.id} server={request.server} channel={request.channel}"
        assert task is not None
        self._running.add(task)
        explaining = asyncio.create_task(_explain_compiling(context)) if self._app.solver.is_compiling else None
        try:
            waited = await self._admission.wait()
            # A public deferral shows the command's options, so an answer is private until its match is known.
            responder.begin(Expect.PRIVATE if expect is Expect.MATCH else expect, waited.seconds)
            if answer := self._turn_away(request.player, waited) or await _attempt(handler, context, ids):
                await responder.send(answer)
            if press and press.once and answer not in (RESTARTING, BUSY, TOO_FAST):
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
            return RESTARTING
        if waited.too_long:
            return BUSY
        if self._rate_limit.is_spent(player):
            return TOO_FAST
        self._rate_limit.spend(player)
        return None


async def _attempt(handler: Handler, context: Context, ids: str) -> Message | None:
    """Call the handler. If it fails, return what to tell the player."""
    try:
        try:
            if context.expect is Expect.MATCH:
                context = replace(context, request=(request := await context.app.matches.locate(context.request)))
                context.expect_match(private=bool(request.key and request.key.player))
            for hook in BEFORE:
                await hook(context)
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
        return None if getattr(error, "code", None) in _NO_WAY_TO_ANSWER else NOT_SHOWN
    except Exception:
        log.exception("Unexpected error: %s", ids)
        return APOLOGY
    else:
        log.debug("Answered: %s", ids)
    return None


async def _explain_compiling(context: Context) -> None:
    """Tell a player whose request is waiting for the solver to compile, which happens once after an install."""
    while context.app.solver.is_compiling:
        await asyncio.sleep(0.5)
        if context.app.solver.waits_for_compiler(context.request.player):
            context.responder.explain_wait(COMPILING.text)
            return


def _describe(error: Exception) -> str:
    # Not the error's own text, which can hold an address with the interaction's token in it.
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def _wrapped(name: str, handler: Handler) -> Handler:
    for wrapper in WRAPPERS[name]:
        handler = partial(wrapper, handler=handler)
    return handler


async def _focusing(handler: Handler, context: Context) -> None:
    """Send the player's later commands to the board that they have pressed, if its match is open."""
    snapshot = await context.app.matches.load(context.request, light=True)
    if (match := snapshot.match) and match.id == context.request.match and not match.outcome:
        await context.app.matches.focus_on(snapshot, match)
    await handler(context)
