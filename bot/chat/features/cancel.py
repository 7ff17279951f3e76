"""The way out of any question."""

from bot.chat.context import Context
from bot.chat.registry import button
from bot.chat.responder import Expect
from bot.render.message import Message


@button("cancel", Expect.IN_PLACE)
async def cancel(context: Context) -> None:
    await context.replace(Message("Nothing was changed.", private=True))
