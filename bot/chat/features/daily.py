"""The channel's daily, and the personal daily with its posted result."""

from dataclasses import replace

from bot.chat.features.start import open_game
from bot.chat.live.boards import board
from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD
from bot.chat.routing.options import describe
from bot.chat.routing.registry import button, command, refusal
from bot.chat.sending.components import UNDELIVERED
from bot.chat.sending.responder import Expect, NotPosted
from bot.render import phrases
from bot.render.board import ROWS
from bot.render.catalogues import translator
from bot.render.markup import fitted, moment
from bot.render.message import Message, Tone, lines
from bot.service.dailies.posting import read_day
from bot.service.model.match import MatchView
from bot.service.model.options import Options
from bot.service.model.refusals import KeptOut
from bot.service.model.summaries import DayResult
from bot.service.modes.daily import Daily
from bot.service.modes.personal_daily import PersonalDaily
from bot.service.rankings.streaks import DAY
from engine.refusals import BadOptions, NotAllowed
from engine.text import tr


@command(
    "absurdle daily", tr("Today's puzzle: I open, and you try for par"), Expect.MATCH, private_with=("solo", "day")
)
@describe(
    solo=tr("Your personal daily, in private: another puzzle, with one scored try"),
    day=tr("A past day of your personal daily, unscored: yesterday, or YYYY-MM-DD"),
)
async def daily(context: Context, solo: bool | None = None, day: str | None = None) -> None:
    if day is None:
        await open_game(context, Options(mode=Daily.name, solo=solo))
        return
    if solo is False:
        raise BadOptions(tr("Only your personal daily has past days. Leave out `solo`, or `day`."))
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


@refusal(KeptOut)
def offer_the_personal_daily(refused: KeptOut) -> Message:
    return Message(refused.text, True, (play_todays.button(tr("Play your personal daily"), tone=Tone.PRIMARY),))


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
            tr("{player}'s personal daily:", player=context.who), phrases.share(view.match, view.settings.look, rows)
        ),
        ROWS,
    )
    again = board(view, look=view.private_look)
    try:
        buttons = tuple(each for each in again.buttons if each.press.action != post_result.name)
        await context.replace(replace(again, buttons=buttons))
        await context.send(Message(text, buttons=(play_todays.button(tr("Play"), tone=Tone.PRIMARY),)))
    except (*UNDELIVERED, NotPosted):
        await context.service.dailies.allow_another_post(context.request)
        raise
