"""Hints, and agreeing to one."""

from bot.chat.routing.context import Context
from bot.chat.routing.menus import OPEN_BOARD, has_hints
from bot.chat.routing.registry import button, command
from bot.chat.sending.responder import Expect
from bot.render import coaching
from bot.render.message import Message, Tone
from bot.service.matches.group_rules import Petition
from bot.service.model.match import Ask
from bot.service.model.refusals import HintsOff
from engine.text import sentences, tr

_TURNED_OFF = Message(tr("This server has turned off hints and the solver."))
_GIVEN = Message(tr("A hint has been given."))


@OPEN_BOARD.offers(tr("Hint"), 20, when=has_hints)
@button("hint", Expect.MATCH, focuses=True)
@command("absurdle hint", tr("A nudge, then a good guess. The game will not be ranked"), Expect.MATCH)
async def hint(context: Context) -> None:
    await _hint(context, in_place=False)


@button("agree_hint", Expect.IN_PLACE)
async def agree(context: Context) -> None:
    try:
        await _hint(context, in_place=True)
    except HintsOff:
        await context.replace(_TURNED_OFF)


async def close_requests(context: Context) -> None:
    """Close the server's open requests for a hint, once hints have been turned off."""
    for match in await context.service.coach.asking_for_hints(context.request.scope):
        await context.prompts.close(
            context.responder.place._replace(channel=match.key.channel), match, Ask.HINT, _TURNED_OFF
        )


async def _hint(context: Context, *, in_place: bool) -> None:
    result = await context.service.coach.hint(context.request)
    if isinstance(result, Petition):
        await _ask(context, result)
        return
    answer = coaching.hint(result)
    in_place = in_place and not answer.private
    await (context.replace if in_place else context.send)(answer)
    await context.prompts.close(context.responder.place, result.match, Ask.HINT, None if in_place else _GIVEN)


async def _ask(context: Context, vote: Petition) -> None:
    if not vote.fresh:
        await context.send(Message(tr("You have asked already, so the yes must come from someone else."), private=True))
        return
    text = sentences(
        tr("{player} would like a hint.", player=context.who),
        tr("That takes this game out of the rankings."),
        tr("A second player must agree."),
    )
    yes = agree.button(tr("Agree to a hint"), vote.match.id, tone=Tone.PRIMARY)
    await context.prompts.open(context.responder, vote.match, Ask.HINT, Message(text, buttons=(yes,)))
