"""The morning post: the timer that issues it each day, the live message that shows it, and its buttons."""

import logging
from datetime import date
from functools import partial

from bot.chat.features.daily import play_todays
from bot.chat.features.show import show_in_private
from bot.chat.features.start import go_there, open_game
from bot.chat.live.messages import Drawing, live_message
from bot.chat.live.scheduler import Next, job
from bot.chat.live.tables import vetted
from bot.chat.routing.context import Context
from bot.chat.routing.registry import button
from bot.chat.sending.responder import Expect, Outbox
from bot.render import morning as render
from bot.render.golf import golf
from bot.render.message import Message, Tone
from bot.service.app import Service
from bot.service.model.options import Options
from bot.service.modes.daily import Daily
from bot.service.rankings.streaks import DAY
from bot.service.settings.obstacles import Obstacle
from bot.store.live import Live
from bot.store.mornings import MORNING
from bot.store.scores import Entry
from bot.store.values import Timer
from engine.text import tr

log = logging.getLogger(__name__)

EDIT_SECONDS = 20


@job(MORNING)
async def issue(service: Service, outbox: Outbox, timer: Timer) -> Next:
    return Next(await service.mornings.issue(timer))


@live_message(MORNING, per_tick=1)  # under the outbox's rate, so that 10,000 posts leave room for other messages
async def draw(service: Service, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    async def stop(obstacle: Obstacle) -> None:
        await service.mornings.stop(live.subject, obstacle)
        log.info("The morning post has stopped, as %s: server=%d", obstacle, live.subject)

    read = partial(service.mornings.newest, live.subject, live.place.channel, timer.at)
    post = await vetted(service, outbox, live.subject, read, lambda post: render.named_in(post) if post else [])
    if post is None or (post.day.toordinal() <= live.edition and outbox.obstacle(live.place)):
        return Next()
    buttons = (
        play_todays.button(tr("Play"), tone=Tone.PRIMARY),
        play_together.button(tr("Channel daily")),
        whole_table.button(tr("Whole table"), (post.day - DAY if post.yesterday else post.day).toordinal()),
    )
    message = Message(render.morning(post), buttons=buttons, pings=post.settings.morning_role)
    return Drawing(message, Next(post.secret_until, EDIT_SECONDS), post.day.toordinal(), if_blocked=stop)


@button("daily_together", Expect.MATCH)
async def play_together(context: Context) -> None:
    """Open the channel daily. Only the day's first press is answered in public."""
    match, _ = await context.service.dailies.channel_daily(context.request)
    if match and match.outcome:
        score = golf(len(match.turns), match.par or 0)
        await context.send(Message(tr("Today's channel daily has been won: {score}.", score=score), private=True))
    elif match and match.key.channel != context.request.channel:
        there = tr("Today's channel daily is being played in {channel}.", channel=f"<#{match.key.channel}>")
        await context.send(Message(there, True, (go_there(context.request.scope, match.key.channel),)))
    elif match:
        await show_in_private.handler(context)
    else:
        await open_game(context, Options(mode=Daily.name, solo=False))


@button("day_table", Expect.PRIVATE, of_match=False)
async def whole_table(context: Context) -> None:
    await context.send(await _page(context))


@button("day_table_page", Expect.IN_PLACE, of_match=False)
async def turn_page(context: Context) -> None:
    await context.replace(await _page(context))


async def _page(context: Context) -> Message:
    service, request, day, page = context.service, context.request, date.fromordinal(context.subject), context.seen or 0

    def shown(entries: list[Entry]) -> list[int]:
        return [each.player for each in entries[page * render.PAGE :][: render.PAGE]]

    entries = await vetted(service, context.outbox, request.server, partial(service.dailies.table, request, day), shown)
    page = min(page, render.pages(entries) - 1)
    steps = ((tr("Higher"), page - 1), (tr("Lower"), page + 1))
    buttons = [turn_page.button(label, context.subject, to) for label, to in steps if 0 <= to < render.pages(entries)]
    today = (await service.matches.load(request)).settings.day(request.at)
    label, other = (tr("Yesterday"), today - DAY) if day == today else (tr("Today"), today)
    buttons.append(turn_page.button(label, other.toordinal()))
    return Message(render.whole_table(day, entries, page, request.player), True, tuple(buttons))
