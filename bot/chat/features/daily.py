"""The daily, its table and its posted result; and a shared game from the day's other opening."""

from dataclasses import replace
from datetime import date
from functools import partial

from bot.chat.features.start import open_game
from bot.chat.live.boards import board
from bot.chat.live.tables import vetted
from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD
from bot.chat.routing.options import describe
from bot.chat.routing.registry import button, command, refusal
from bot.chat.sending.components import UNDELIVERED
from bot.chat.sending.responder import Expect, NotPosted
from bot.render import morning, phrases
from bot.render.board import ROWS
from bot.render.catalogues import translator
from bot.render.markup import fitted, moment
from bot.render.message import Message, Tone, lines
from bot.service.dailies.posting import read_day
from bot.service.model.match import MatchView
from bot.service.model.options import Options
from bot.service.model.refusals import WonAlready
from bot.service.model.summaries import DayResult
from bot.service.modes.daily import Daily
from bot.service.modes.personal_daily import PersonalDaily
from bot.service.rankings.streaks import DAY
from bot.store.scores import Entry
from engine.refusals import BadOptions, NotAllowed
from engine.text import tr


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
    settings = (await context.service.matches.load(context.request)).settings
    await open_game(
        context,
        Options(
            mode=PersonalDaily.name,
            day=read_day(day, settings.day(context.request.at), translator(context.responder.place.language)),
        ),
    )


@button("daily", Expect.PRIVATE)
async def play_todays(context: Context) -> None:
    await open_game(context, Options(mode=PersonalDaily.name))


@button("daily_together", Expect.MATCH)
async def play_together(context: Context) -> None:
    await open_game(context, Options(mode=Daily.name))


@refusal(WonAlready)
def offer_a_fresh_game(refused: WonAlready) -> Message:
    return Message(refused.text, True, (play_fresh.button(tr("Play a fresh game"), tone=Tone.PRIMARY),))


@button("fresh")
async def play_fresh(context: Context) -> None:
    await open_game(context, Options(fresh=True))


@FINISHED_BOARD.offers(tr("Day's table"), 17, when=lambda view: view.match.day)
@button("table_of", Expect.PRIVATE)
async def table_of_a_board(context: Context) -> None:
    match = (await context.service.turns.show(context.request)).match
    assert match.day
    await context.send(await _page(context, match.day, match.language))


@button("day_table", Expect.PRIVATE, of_match=False)
async def whole_table(context: Context) -> None:
    await context.send(await _page(context, date.fromordinal(context.subject)))


@button("day_table_page", Expect.IN_PLACE, of_match=False)
async def turn_page(context: Context) -> None:
    assert context.press
    await context.replace(
        await _page(context, date.fromordinal(context.subject), context.press.word, context.seen or 0)
    )


async def _page(context: Context, day: date, language: str = "", page: int = 0) -> Message:
    def shown(entries: list[Entry]) -> list[int]:
        return [each.player for each in entries[page * morning.PAGE :][: morning.PAGE]]

    service, request = context.service, context.request
    settings = (await service.matches.load(request)).settings
    read = partial(service.dailies.table, request, day, language or settings.language)
    entries = await vetted(service, context.outbox, request.server, read, shown)
    page, today = min(page, morning.pages(entries) - 1), settings.day(request.at)
    steps = [(tr("Higher"), day, page - 1), (tr("Lower"), day, page + 1)]
    steps.append((tr("Yesterday"), today - DAY, 0) if day == today else (tr("Today"), today, 0))
    buttons = (
        turn_page.button(label, to_day.toordinal(), to, language)
        for label, to_day, to in steps
        if 0 <= to < morning.pages(entries)
    )
    return Message(morning.whole_table(day, entries, page, request.player), True, tuple(buttons))


def _can_mend(view: MatchView) -> bool:
    return isinstance(view.summary, DayResult) and bool(view.summary.mendable)


@FINISHED_BOARD.offers(tr("Mend my streak"), 5, Tone.PRIMARY, when=_can_mend)
@button("mend", Expect.PRIVATE)
async def mend_streak(context: Context) -> None:
    view = await context.service.turns.show(context.request)
    if not _can_mend(view):
        raise NotAllowed(tr("That streak can no longer be mended."))
    today = view.settings.day(context.request.at)
    note = tr(
        "Win this try to mend your streak. Time runs out {when}.", when=moment(view.settings.start_of(today + DAY))
    )
    await open_game(context, Options(mode=PersonalDaily.name, day=today - DAY), note)


def _can_post(view: MatchView) -> bool:
    return isinstance(view.summary, DayResult) and view.summary.can_post


@FINISHED_BOARD.offers(tr("Post here"), 16, when=_can_post)
@button("post_result", Expect.IN_PLACE)
async def post_result(context: Context) -> None:
    view = await context.service.dailies.post_result(context.request)
    text = fitted(
        lambda rows: lines(
            tr("{player}'s daily:", player=context.who), phrases.share(view.match, view.settings.look, rows)
        ),
        ROWS,
    )
    again = board(view, look=view.private_look)
    try:
        buttons = tuple(each for each in again.buttons if each.press.action != post_result.name)
        await context.replace(replace(again, buttons=buttons))
        assert view.match.day
        table = whole_table.button(tr("Day's table"), view.match.day.toordinal())
        await context.send(Message(text, buttons=(play_todays.button(tr("Play"), tone=Tone.PRIMARY), table)))
    except (*UNDELIVERED, NotPosted):
        await context.service.dailies.allow_another_post(context.request)
        raise
