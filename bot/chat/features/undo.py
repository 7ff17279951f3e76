"""Taking back a guess."""

from bot.chat.context import Context
from bot.chat.menus import FINISHED_BOARD, MORE
from bot.chat.registry import button, command


@FINISHED_BOARD.offers("Undo", 30, when=lambda view: view.match.mode.way_back(view.match))
@MORE.offers("Undo", 20, when=lambda view: view.match.mode.offers_undo and view.match.has_guesses)
@button("undo")
@command("absurdle undo", "Take back the last guess. The game will not be ranked")
async def undo(context: Context) -> None:
    undone = await context.service.turns.undo(context.request, context.seen)
    await context.post_board(undone.view, f"{context.who} took back `{undone.guess.upper()}`.")
