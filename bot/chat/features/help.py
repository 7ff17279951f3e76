"""How to play, a page at a time."""

from bot.chat.routing.context import Context
from bot.chat.routing.menus import OPEN_BOARD, is_new
from bot.chat.routing.registry import button, command
from bot.chat.sending.responder import Expect
from bot.render.help import help_pages
from bot.render.message import Message
from engine.text import tr


@OPEN_BOARD.offers(tr("How to play"), 95, when=is_new)
@button("help", Expect.PRIVATE)
@command("absurdle help", tr("How to play"), Expect.PRIVATE)
async def how_to_play(context: Context) -> None:
    await context.send(await _page(context, 0))


@button("help_page", Expect.IN_PLACE)
async def turn_page(context: Context) -> None:
    assert context.press
    await context.replace(await _page(context, context.press.number))


async def _page(context: Context, number: int) -> Message:
    snapshot = await context.service.matches.load(context.request)
    pages = help_pages(snapshot.private_look, snapshot.settings.language)
    number = min(number, len(pages) - 1)
    buttons = tuple(turn_page.button(name, number=to) for to, (name, _) in enumerate(pages) if to != number)
    return Message(pages[number][1], True, buttons)
