"""Hints and agreeing to one, reviews, and the reason for a reply."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.live import Drawing, changing, live_message
from bot.chat.outbox import Outbox
from bot.chat.registry import Context, button, command
from bot.chat.responder import Expect
from bot.chat.scheduler import Next
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.match import MatchView
from bot.core.request import Timer
from bot.core.timers import Live, forget_live
from bot.features.coach import rules
from bot.features.coach import view as render
from bot.features.coach.rules import HintsOff
from bot.features.coach.store import HINT
from bot.features.play.boards import FINISHED_BOARD, MORE, OPEN_BOARD, post_petition
from bot.features.play.rules import Petition, show
from bot.features.rankings.fairness import may_be_ranked
from bot.views.message import Accent, Message, Tone
from bot.views.tiles import bucket_table
from engine import Opponent
from engine.refusals import NotAllowed
from engine.text import sentences, tr

_TURNED_OFF = Message(tr("This server has turned off hints and the solver."))

_NOT_YOU = Message(tr("You have asked already, so the yes must come from someone else."), private=True)


@OPEN_BOARD.offers(tr("Hint"), 20, when=lambda view: view.settings.hints and view.match.mode.offers_hints)
@button("hint", Expect.MATCH, focuses=True)
@command("absurdle hint", tr("A nudge, then a good guess. The game will not be ranked"), Expect.MATCH)
async def hint(context: Context) -> None:
    result = await rules.hint(context.app, context.request)
    await (_ask(context, result) if isinstance(result, Petition) else context.send(render.hint(result)))


@button("agree_hint", Expect.IN_PLACE)
async def agree(context: Context) -> None:
    """The hint takes the place of the request for it."""
    async with changing(context.app, HINT, context.subject):
        try:
            result = await rules.hint(context.app, context.request)
        except HintsOff:
            await context.replace(_TURNED_OFF)
            return
        if isinstance(result, Petition):
            await context.send(_NOT_YOU)
        elif (answer := render.hint(result)).private:
            await context.send(answer)
        else:
            await context.replace(answer)
            with suppress(Unavailable):  # at worst the hint is replaced by a note that it was given
                await context.app.write(forget_live, HINT, context.subject)


@live_message(HINT)
async def draw_request(app: App, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    if not (view := await app.matches.read(live.subject, light=True)):
        return Next()
    if view.match.hint_step:
        return Drawing(Message(tr("A hint has been given.")), is_last=True)
    if view.match.outcome:
        return Drawing(Message(tr("The game is over, so the request for a hint has closed.")), is_last=True)
    return Next() if view.settings.hints else Drawing(_TURNED_OFF, is_last=True)


async def _ask(context: Context, vote: Petition) -> None:
    if not vote.is_new:
        await context.send(_NOT_YOU)
        return
    text = sentences(
        tr("{player} would like a hint.", player=context.who),
        tr("That takes this game out of the rankings.") if may_be_ranked(vote.match) else None,
        tr("A second player must agree."),
    )
    yes = agree.button(tr("Agree to a hint"), vote.match.id, tone=Tone.PRIMARY)
    await post_petition(context, vote, Message(text, buttons=(yes,)))


@FINISHED_BOARD.offers(tr("Review"), 10, when=lambda view: view.match.has_guesses)
@button("review", Expect.PRIVATE)
@command("absurdle review", tr("See how well the last game here was played"), Expect.MATCH)
async def review(context: Context) -> None:
    reviewed = await rules.review(context.app, context.request)
    match = reviewed.view.match
    buttons = every_guess.button(tr("Every guess"), match.id), chart.button(tr("The solver's game"), match.id)
    asks_why = [why.button(tr("Why?"), match.id)] if _can_explain(reviewed.view) else []
    await context.send(
        replace(render.review(reviewed, private=bool(context.press) or match.is_private), buttons=(*buttons, *asks_why))
    )


@button("review_guesses", Expect.PRIVATE)
async def every_guess(context: Context) -> None:
    context.expect_private()
    reviewed = await rules.review(context.app, context.request)
    pages = range(render.pages(reviewed))
    page = min(context.number, pages[-1])
    buttons = *every_guess.paging(context.subject, page, pages), chart.button(tr("The solver's game"), context.subject)
    await context.show(replace(render.every_guess(reviewed, page), buttons=buttons))


@button("review_chart", Expect.PRIVATE)
async def chart(context: Context) -> None:
    context.expect_private()
    message = render.chart(await rules.review(context.app, context.request))
    await context.show(replace(message, buttons=(every_guess.button(tr("Every guess"), context.subject),)))


def _can_explain(view: MatchView) -> bool:
    """In a scored try, the table would be help, so it waits for the end."""
    match = view.match
    is_scored = match.key.puzzle and not match.outcome
    return bool(match.turns) and match.rules.opponent is not Opponent.FIXED and not is_scored


@MORE.offers(tr("Why?"), 5, when=_can_explain)
@button("why", Expect.PRIVATE)
async def why(context: Context) -> None:
    await context.send(await _page(context, None))


@button("why_page", Expect.IN_PLACE)
async def turn_page(context: Context) -> None:
    await context.replace(await _page(context, context.number))


async def _page(context: Context, number: int | None) -> Message:
    view = await show(context.app, context.request)
    match = view.match
    if not _can_explain(view):
        raise NotAllowed(tr("There is no reply to explain in this game just now."))
    last = max(1, len(match.turns) - 1) if match.won else len(match.turns)
    number = min(number or last, last)
    buttons = turn_page.paging(match.id, number, range(1, last + 1))
    return Message(bucket_table(match.game, number, view.private_look), True, buttons, accent=Accent.PAGE)
