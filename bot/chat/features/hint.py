"""Hints, and agreeing to one."""

from bot.chat.context import Context
from bot.chat.menus import OPEN_BOARD
from bot.chat.registry import button, command
from bot.chat.responder import Expect
from bot.render import coaching
from bot.render.message import Message, Tone, mention
from bot.service.matches.group_rules import Vote


@OPEN_BOARD.offers("Hint", 20, when=lambda view: view.settings.hints)
@button("hint")
@command("absurdle hint", "A nudge, then a good guess. The game will not be ranked")
async def hint(context: Context) -> None:
    await context.send(await _answer(context))


@button("agree_hint", Expect.IN_PLACE)
async def agree(context: Context) -> None:
    answer = await _answer(context)
    await (context.send if answer.private else context.replace)(answer)


async def _answer(context: Context) -> Message:
    result = await context.service.coach.hint(context.request)
    if not isinstance(result, Vote):
        return coaching.hint(result)
    who = mention(result.player) if result.fresh else "A player"
    text = f"{who} would like a hint. It takes this game out of the rankings, so a second player must agree."
    if not result.fresh:  # the channel hears of it once
        return Message(text, private=True)
    return Message(text, buttons=(agree.button("Agree to a hint", result.game, tone=Tone.PRIMARY),))
