"""Every interaction comes in here: duplicates and floods stop, and whatever is raised becomes a reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord
from cachetools import FIFOCache

from bot.chat.responder import UNDELIVERED, Expect, Responder
from bot.render import pages, prompts
from bot.render.message import Message
from bot.service.rate_limit import RateLimit
from bot.service.refusals import AlreadyDone
from engine import Refusal

log = logging.getLogger(__name__)
_REMEMBERED = 10_000
_NO_WAY_TO_ANSWER = (10003, 10015, 10062, 40060, 50027)  # the channel or the token is gone, or it was answered

Act = Callable[[Responder], Awaitable[object]]


class Dispatcher:
    def __init__(self, commands_per_minute: int) -> None:
        self._rate_limit = RateLimit(commands_per_minute)
        self._recent: FIFOCache[int, None] = FIFOCache(_REMEMBERED)
        self._inside: set[asyncio.Task[object]] = set()
        self._closing = False

    async def serve(
        self, interaction: discord.Interaction, act: Act, expect: Expect = Expect.PUBLIC, game: int | None = None
    ) -> None:
        if self._is_duplicate(interaction.id):
            return
        responder, task = Responder(interaction, expect, game), asyncio.current_task()
        request = responder.request
        ids = f"interaction={request.id} server={request.server} channel={request.channel}"
        assert task is not None
        self._inside.add(task)
        try:
            if answer := self._turn_away(request.player) or await _attempt(act, responder, ids):
                await responder.send(answer)
        except UNDELIVERED as error:
            log.warning("A reply could not be delivered: %s: %s", ids, _describe(error))
        finally:
            responder.close()
            self._inside.discard(task)

    async def close(self, seconds: float) -> None:
        """Turn new interactions away, and wait for those in hand."""
        self._closing = True
        if self._inside:
            await asyncio.wait(self._inside, timeout=seconds)

    async def cancel(self) -> None:
        for task in self._inside:
            task.cancel()
        await self.close(1)

    def _is_duplicate(self, id_: int) -> bool:
        """The database is what keeps a request from acting twice. This only spares Discord a second answer."""
        if id_ in self._recent:
            return True
        self._recent[id_] = None
        return False

    def _turn_away(self, player: int) -> Message | None:
        if self._closing:
            return pages.RESTARTING
        if self._rate_limit.is_spent(player):
            return pages.TOO_FAST
        self._rate_limit.spend(player)
        return None


async def _attempt(act: Act, responder: Responder, ids: str) -> Message | None:
    """Do what was asked. If that fails, give what to tell the player."""
    try:
        await act(responder)
    except AlreadyDone:
        log.info("Ignored an interaction that has acted before: %s", ids)
    except Refusal as refusal:
        log.debug("Refused (%s): %s", refusal.code, ids)
        return prompts.refusal(refusal)
    except (discord.HTTPException, aiohttp.ClientError) as error:
        log.warning("A reply could not be delivered: %s: %s", ids, _describe(error))
        return None if getattr(error, "code", None) in _NO_WAY_TO_ANSWER else pages.NOT_SHOWN
    except Exception:
        log.exception("Unexpected error: %s", ids)
        return pages.APOLOGY
    else:
        log.debug("Answered: %s", ids)
    return None


def _describe(error: Exception) -> str:
    # Not the error's own text, which can hold an address with the interaction's token in it.
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
