"""Taking back a guess."""

from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD, MORE
from bot.chat.routing.registry import button, command
from bot.chat.sending.responder import Expect
from engine.text import tr


@FINISHED_BOARD.offers(tr("Undo"), 30, when=lambda view: view.match.can_be_reopened)
@MORE.offers(tr("Undo"), 20, when=lambda view: view.match.mode.offers_undo and view.match.has_guesses)
@button("undo", Expect.MATCH, focuses=True)
@command("absurdle undo", tr("Take back the last guess. The game will not be ranked"), Expect.MATCH)
async def undo(context: Context) -> None:
    undone = await context.service.turns.undo(context.request, context.seen)
    word = undone.view.match.upper(undone.guess)
    shared = tr("{player} took back `{word}`.", player=context.who, word=word)
    await context.post_board(
        undone.view, tr("You took back `{word}`.", word=word) if undone.view.match.is_private else shared
    )
