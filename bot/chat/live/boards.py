"""Post boards, and keep one full board for each key by shrinking the one before."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.live.messages import take_over
from bot.chat.routing.menus import FINISHED_BOARD, OPEN_BOARD
from bot.chat.sending.responder import Outbox, Responder
from bot.render import board as render
from bot.render.message import Message
from bot.service.app import Service
from bot.service.model.match import MatchView
from bot.service.model.settings import Look
from bot.store.errors import Unavailable
from bot.store.live import BOARD, Live
from bot.store.values import Place
from engine.text import Text


def board(view: MatchView, note: Text | None = None, look: Look | None = None) -> Message:
    """Return the channel's board with its buttons, or a private copy if a `look` is given."""
    match = view.match
    drawn = render.board(view, note, look)
    return replace(drawn, buttons=(*drawn.buttons, *(FINISHED_BOARD if match.outcome else OPEN_BOARD).buttons(view)))


def shrunk(view: MatchView, revision: int) -> Message:
    return Message(render.shrunk(view, revision or view.match.given))


class BoardPoster:
    def __init__(self, outbox: Outbox, service: Service) -> None:
        self._outbox, self._live = outbox, service.store.live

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
        with suppress(Unavailable):  # the older board is left as it is
            older = await take_over(self._live, Live(BOARD, view.match.id, place, message, view.match.revision))
            if older.message and (view.settings.shrink_boards or view.standings):  # a countdown must not stay
                await self._outbox.edit(place, older.message, shrunk(view, older.edition))
