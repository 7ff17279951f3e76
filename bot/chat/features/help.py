"""How to play."""

from bot.chat.context import Context
from bot.chat.registry import command
from bot.chat.responder import Expect
from bot.render.help import help_page


@command("absurdle help", "How to play", Expect.PRIVATE)
async def help_(context: Context) -> None:
    await context.send(help_page((await context.service.matches.load(context.request)).private_look))
