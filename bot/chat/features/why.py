"""Why?: the buckets of a guess, in private."""

from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD, MORE
from bot.chat.routing.registry import button
from bot.chat.sending.responder import Expect
from bot.render.buckets import bucket_table
from bot.render.message import Message
from bot.service.model.match import MatchView
from engine import Opponent
from engine.refusals import NotAllowed
from engine.text import tr


def _can_explain(view: MatchView) -> bool:
    """In a scored try, the table would be help, so it waits for the end."""
    match = view.match
    is_scored = match.key.round and not match.outcome
    return bool(match.turns) and match.opponent is not Opponent.FIXED and not is_scored


@FINISHED_BOARD.offers(tr("Why?"), 40, when=lambda view: view.match.key.round and _can_explain(view))
@MORE.offers(tr("Why?"), 5, when=_can_explain)
@button("why", Expect.PRIVATE)
async def why(context: Context) -> None:
    await context.send(await _page(context, None))


@button("why_page", Expect.IN_PLACE)
async def turn_page(context: Context) -> None:
    assert context.press
    await context.replace(await _page(context, context.press.number))


async def _page(context: Context, number: int | None) -> Message:
    view = await context.service.turns.show(context.request)
    match = view.match
    if not _can_explain(view):
        raise NotAllowed(tr("There is no reply to explain in this game just now."))
    last = max(1, len(match.turns) - 1) if match.won else len(match.turns)
    number = min(number or last, last)
    steps = ((tr("Earlier"), number - 1), (tr("Later"), number + 1))
    buttons = tuple(turn_page.button(label, match.id, to) for label, to in steps if 1 <= to <= last)
    return Message(bucket_table(match.game, number, view.private_look), True, buttons)
