"""The review of a finished game."""

from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD
from bot.chat.routing.registry import button, command
from bot.chat.sending.responder import Expect
from bot.render import coaching
from engine.text import tr


@FINISHED_BOARD.offers(tr("Review"), 10, when=lambda view: view.match.has_guesses)
@button("review", Expect.PRIVATE)
@command("absurdle review", tr("See how well the last game here was played"), Expect.MATCH)
async def review(context: Context) -> None:
    reviewed = await context.service.coach.review(context.request)
    await context.send(coaching.review(reviewed, private=context.press is not None or reviewed.view.match.is_private))
