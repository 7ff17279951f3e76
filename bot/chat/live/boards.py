"""Post boards, and keep one full board for each key by shrinking the one before."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.chat.live.messages import take_over
from bot.chat.routing.menus import FINISHED_BOARD, OPEN_BOARD
from bot.chat.sending.responder import Outbox, Responder
from bot.render import board as render
from bot.render.message import Message
from bot.service.app import Service
from bot.service.model.match import MatchView
from bot.service.model.settings import Look
from bot.store.errors import Unavailable
from bot.store.live import Live
from bot.store.values import Key, Place
from bot.store.votes import VOTE
from engine.text import Text

_REMEMBERED = 20_000


class _Posted(NamedTuple):
    """A posted board. These compare so that the later board is the greater."""

    match: int
    revision: int
    message: int
    turn: int  # the id of the newest turn on the board


def board(view: MatchView, note: Text | None = None, look: Look | None = None) -> Message:
    """Return the channel's board with its buttons, or a private copy if a `look` is given."""
    match = view.match
    drawn = render.board(view, note, look)
    return replace(drawn, buttons=(*drawn.buttons, *(FINISHED_BOARD if match.outcome else OPEN_BOARD).buttons(view)))


def shrunk_edition(view: MatchView, edition: int) -> Message:
    """Draw an older board of a game by vote. It always shrinks, since its buttons and its countdown are out of date."""
    return Message(render.shrunk(view, edition or view.match.given))


class BoardPoster:
    def __init__(self, outbox: Outbox, service: Service) -> None:
        self._outbox, self._matches, self._live = outbox, service.matches, service.store.live
        self._newest: LRUCache[Key, _Posted] = LRUCache(_REMEMBERED)

    async def post(self, responder: Responder, view: MatchView, note: Text | None = None) -> None:
        message = await responder.send(board(view, note))
        try:
            if view.private_look != view.settings.look:
                await responder.send(board(view, look=view.personal_look))
        finally:
            if message is not None:  # a board that Discord forced to be private is not the channel's
                await self._shrink_previous(view, message, responder.place)

    async def post_in_thread(self, view: MatchView, thread: Place) -> None:
        await self._shrink_previous(view, await self._outbox.post(thread, board(view), f"{view.match.id:x}"), thread)

    async def _shrink_previous(self, view: MatchView, message: int, place: Place) -> None:
        """Replies can finish out of order, so the board that shrinks may be the one that was just posted."""
        match = view.match
        if view.ballot:
            new_live = Live(VOTE, match.id, place, message, view.ballot.edition)
            with suppress(Unavailable):  # the next choice posts the board again
                await take_over(self._live, self._outbox, new_live, partial(shrunk_edition, view))
        if match.vote_seconds or not view.settings.shrink_boards:
            return
        new, old = _Posted(match.id, match.revision, message, match.newest_turn), self._newest.get(match.key)
        if old and old.match > match.id:
            return  # the last board of a match that another has already followed
        if old and old.match != match.id:
            self._outbox.forget(old.message)
        if old is None or old.match != match.id:
            old = _Posted(match.id, 0, match.board_message, match.board_turn or 0) if match.board_message else None
        if old and old > new:
            old = new
        else:
            self._newest[match.key] = new
            await self._matches.note_board(match, message)
        if old:
            shrunk = Message(render.shrunk(view, old.turn))
            await self._outbox.edit(place, old.message, shrunk)
