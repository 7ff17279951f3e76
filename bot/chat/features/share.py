"""A finished game's grid, with no letters, to copy."""

from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD
from bot.chat.routing.registry import button
from bot.chat.sending.responder import Expect
from bot.render import phrases
from bot.render.board import ROWS
from bot.render.markup import fitted
from bot.render.message import Message
from bot.service.model.refusals import Stale
from engine import Outcome
from engine.text import tr


@FINISHED_BOARD.offers(tr("Share"), 15, when=lambda view: view.match.outcome is not Outcome.GAVE_UP)
@button("share", Expect.PRIVATE)
async def share(context: Context) -> None:
    """The grid is the whole message, since a phone copies a message whole."""
    view = await context.service.turns.show(context.request)
    if not view.match.outcome:
        raise Stale(tr("That game has been reopened, so there is nothing to share yet."))
    await context.send(Message(fitted(lambda rows: phrases.share(view.match, view.private_look, rows), ROWS), True))
