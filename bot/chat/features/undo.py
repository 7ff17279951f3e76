"""Taking back a guess."""

from bot.chat.context import Context
from bot.chat.menus import FINISHED_BOARD, MORE
from bot.chat.registry import button, command
from bot.chat.responder import Expect


@FINISHED_BOARD.offers("Undo", 30, when=lambda view: view.match.mode.way_back(view.match))
@MORE.offers("Undo", 20, when=lambda view: view.match.mode.offers_undo and view.match.has_guesses)
@button("undo", Expect.MATCH, focuses=True)
@command("absurdle undo", "Take back the last guess. The game will not be ranked", Expect.MATCH)
async def undo(context: Context) -> None:
    undone = await context.service.turns.undo(context.request, context.seen)
    await context.post_board(undone.view, f"{context.subject(undone.view)} took back `{undone.guess.upper()}`.")
