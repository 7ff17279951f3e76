"""Post boards, and keep one full board in a channel by shrinking the one before."""

import logging
import time
from dataclasses import dataclass, replace

import discord
from cachetools import TTLCache

from bot.chat.responder import UNDELIVERED, Responder, deliver, view
from bot.render import board as render
from bot.render.message import Message
from bot.service.matches.match import MatchView
from bot.service.matches.repository import Repository
from bot.store.values import Key

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * 60  # an interaction's token lives for 15 minutes
_REMEMBERED = 20_000


@dataclass(frozen=True, slots=True)
class _Posted:
    game: int
    order: tuple[int, int]  # the game's revision, then the message's id
    message: int
    turn: int  # the newest on it
    webhook: discord.Webhook | None = None  # edits through it need no permissions, and skip the global rate limit
    expires: float = 0


class BoardPoster:
    def __init__(self, client: discord.Client, matches: Repository) -> None:
        self._client, self._matches = client, matches
        self._newest: TTLCache[Key, _Posted] = TTLCache(_REMEMBERED, _TOKEN_SECONDS)

    async def post(self, responder: Responder, board: MatchView, note: str | None = None) -> None:
        message = await responder.send(render.board(board, note))
        try:
            if board.own_look and board.own_look != board.settings.look:
                await responder.send(render.board(board, own=board.own_look))
        finally:
            if message is not None:
                await self._take_over(board, message, responder.interaction.followup, responder.sees_channel)

    async def post_in_thread(self, thread: discord.Thread, board: MatchView, *, may_attach: bool) -> None:
        async def send(message: Message, files: list[discord.File]) -> int:
            return (await thread.send(message.text, view=view(message) or discord.utils.MISSING, files=files)).id

        await self._take_over(board, await deliver(render.board(board), send, may_attach=may_attach), None, True)

    async def _take_over(
        self, board: MatchView, message: int, webhook: discord.Webhook | None, sees_channel: bool
    ) -> None:
        """Replies can finish out of order, so the board that shrinks may be the one that was just posted."""
        if not board.settings.shrink_boards:
            return
        match = board.match
        expires = time.monotonic() + _TOKEN_SECONDS
        new = _Posted(match.id, (match.revision, message), message, match.newest_turn, webhook, expires)
        old = self._newest.get(match.key)
        if old and old.game > match.id:
            return  # the last board of a game that another has already followed
        if old is None or old.game != match.id:
            old = None
            if match.board_message is not None:
                old = _Posted(match.id, (0, 0), match.board_message, match.board_turn or 0)
        if old and old.order > new.order:
            await self._shrink(board, new, sees_channel)
            return
        self._newest[match.key] = new
        await self._matches.note_board(match, message)
        if old:
            await self._shrink(board, old, sees_channel)

    async def _shrink(self, board: MatchView, posted: _Posted, sees_channel: bool) -> None:
        channel, shrunk = board.match.key.channel, render.shrunk(board, posted.turn)
        webhook = posted.webhook if posted.expires > time.monotonic() else None
        try:
            if webhook:
                await webhook.edit_message(posted.message, content=shrunk, view=None, attachments=[])
            elif sees_channel:
                message = self._client.get_partial_messageable(channel).get_partial_message(posted.message)
                await message.edit(content=shrunk, view=None, attachments=[])
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if webhook and code in (10015, 50027):  # the token has died early
                await self._shrink(board, replace(posted, webhook=None), sees_channel)
            else:
                log.debug("An old board was left as it is: channel=%d code=%s", channel, code)
