"""The daily, its table and its posted result; the day's opening; and the timer and live message of the morning post."""

import logging
from dataclasses import replace
from datetime import date
from functools import partial

from bot.chat.live import Drawing, live_message
from bot.chat.members import UNDELIVERED
from bot.chat.options import describe
from bot.chat.outbox import NotPosted, Outbox
from bot.chat.registry import Context, button, command, refusal
from bot.chat.responder import Expect
from bot.chat.scheduler import Next, job
from bot.core.app import App
from bot.core.match import MatchView
from bot.core.request import Obstacle, Timer
from bot.core.settings import DAY
from bot.core.timers import Live
from bot.features.daily import rules, store
from bot.features.daily import view as render
from bot.features.daily.modes import Daily, DayResult, Opening, WonAlready
from bot.features.daily.store import MORNING, DayRow
from bot.features.play.boards import FINISHED_BOARD, board_message
from bot.features.play.commands.start import open_game
from bot.features.play.modes import Options
from bot.features.play.rules import show
from bot.features.play.view import ROWS
from bot.features.play.wording import share
from bot.features.rankings.commands import vetted
from bot.views.catalogues import translator
from bot.views.markup import fitted, moment
from bot.views.message import Accent, Message, Tone, lines
from engine.refusals import BadOptions, NotAllowed
from engine.text import tr

log = logging.getLogger(__name__)

EDIT_SECONDS = 20


@command("absurdle daily", tr("Today's puzzle: I open, and you try for par"), Expect.PRIVATE)
@describe(
    solo=tr("False plays the day's other opening with the whole channel"),
    day=tr("A past day, unscored: yesterday, or YYYY-MM-DD"),
)
async def daily(context: Context, solo: bool = True, day: str | None = None) -> None:
    if not solo:
        if day is not None:
            raise BadOptions(tr("Past days are played alone. Leave out `solo`, or `day`."))
        await play_together.handler(replace(context, expect=Expect.MATCH))
        return
    if day is None:
        await play_todays.handler(context)
        return
    settings = (await context.app.matches.load(context.request)).settings
    await open_game(
        context,
        Options(
            mode=Daily.name,
            day=rules.past_day(day, settings.day(context.request.at), translator(context.responder.place.language)),
        ),
    )


@button("daily", Expect.PRIVATE)
async def play_todays(context: Context) -> None:
    await open_game(context, Options(mode=Daily.name))


@button("daily_together", Expect.MATCH)
async def play_together(context: Context) -> None:
    await open_game(context, Options(mode=Opening.name))


@refusal(WonAlready)
def offer_a_fresh_game(refused: WonAlready) -> Message:
    return Message(refused.text, True, (play_fresh.button(tr("Play a fresh game"), tone=Tone.PRIMARY),))


@button("fresh")
async def play_fresh(context: Context) -> None:
    await open_game(context, Options(fresh=True))


@FINISHED_BOARD.offers(tr("Day's table"), 17, when=lambda view: view.match.day)
@button("table_of", Expect.PRIVATE)
async def table_of_a_board(context: Context) -> None:
    match = (await show(context.app, context.request)).match
    assert match.day
    await context.send(await _page(context, match.day, match.language))


@button("day_table", Expect.PRIVATE, of_match=False)
async def whole_table(context: Context) -> None:
    await context.send(await _page(context, date.fromordinal(context.subject)))


@button("day_table_page", Expect.IN_PLACE, of_match=False)
async def turn_page(context: Context) -> None:
    await context.replace(await _page(context, date.fromordinal(context.subject), context.word, context.number))


async def _page(context: Context, day: date, language: str = "", page: int = 0) -> Message:
    def shown(entries: list[DayRow]) -> list[int]:
        return [each.player for each in entries[page * render.PAGE :][: render.PAGE]]

    app, request = context.app, context.request
    settings = (await app.matches.load(request)).settings
    read = partial(rules.table, app, request.scope, day, language or settings.language)
    entries = await vetted(app, context.outbox, request.server, read, shown)
    page, today = min(page, render.pages(entries) - 1), settings.day(request.at)
    steps = [(tr("Higher"), day, page - 1), (tr("Lower"), day, page + 1)]
    steps.append((tr("Yesterday"), today - DAY, 0) if day == today else (tr("Today"), today, 0))
    buttons = (
        turn_page.button(label, to_day.toordinal(), to, language)
        for label, to_day, to in steps
        if 0 <= to < render.pages(entries)
    )
    return Message(render.whole_table(day, entries, page, request.player), True, tuple(buttons), accent=Accent.PAGE)


def _can_mend(view: MatchView) -> bool:
    return bool((result := view.detail(DayResult)) and result.mendable)


@FINISHED_BOARD.offers(tr("Mend my streak"), 5, Tone.PRIMARY, when=_can_mend)
@button("mend", Expect.PRIVATE)
async def mend_streak(context: Context) -> None:
    view = await show(context.app, context.request)
    if not _can_mend(view):
        raise NotAllowed(tr("That streak can no longer be mended."))
    today = view.settings.day(context.request.at)
    note = tr(
        "Win this try to mend your streak. Time runs out {when}.", when=moment(view.settings.start_of(today + DAY))
    )
    await open_game(context, Options(mode=Daily.name, day=today - DAY), note)


def _can_post(view: MatchView) -> bool:
    return bool((result := view.detail(DayResult)) and result.can_post)


@FINISHED_BOARD.offers(tr("Post here"), 16, when=_can_post)
@button("post_result", Expect.IN_PLACE)
async def post_result(context: Context) -> None:
    view = await rules.post_result(context.app, context.request)
    text = fitted(
        lambda rows: lines(tr("{player}'s daily:", player=context.who), share(view.match, view.settings.look, rows)),
        ROWS,
    )
    again = board_message(view, look=view.private_look)
    try:
        buttons = tuple(each for each in again.buttons if each.press.action != post_result.name)
        await context.replace(replace(again, buttons=buttons))
        assert view.match.day
        table = whole_table.button(tr("Day's table"), view.match.day.toordinal())
        await context.send(Message(text, buttons=(play_todays.button(tr("Play"), tone=Tone.PRIMARY), table)))
    except (*UNDELIVERED, NotPosted):
        await context.app.write(store.forget_post, context.request.channel, view.match.id)  # so they can press again
        raise


@job(MORNING)
async def issue(app: App, outbox: Outbox, timer: Timer) -> Next:
    return Next(await rules.issue(app, timer))


@live_message(MORNING, per_tick=1)  # under the outbox's rate, so that 10,000 posts leave room for other messages
async def draw(app: App, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    async def stop(obstacle: Obstacle) -> None:
        await app.write(store.stop, live.subject, obstacle)
        log.info("The morning post has stopped, as %s: server=%d", obstacle, live.subject)

    read = partial(rules.newest, app, live.subject, live.place.channel, timer.at)
    post = await vetted(app, outbox, live.subject, read, lambda post: render.named_in(post) if post else [])
    if post is None or (post.day.toordinal() <= live.edition and outbox.obstacle(live.place)):
        return Next()
    buttons = (
        play_todays.button(tr("Play"), tone=Tone.PRIMARY),
        play_together.button(tr("Play together")),
        whole_table.button(tr("Day's table"), (post.day - DAY if post.yesterday else post.day).toordinal()),
    )
    message = Message(render.morning(post), buttons=buttons, pings=post.settings.morning_role, accent=Accent.PAGE)
    return Drawing(message, Next(post.secret_until, EDIT_SECONDS), post.day.toordinal(), if_blocked=stop)
