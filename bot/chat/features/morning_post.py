"""The morning post: the timer that issues it each day, and the live message that shows it."""

import logging
from functools import partial

from bot.chat.features.daily import play_todays, play_together, whole_table
from bot.chat.live.messages import Drawing, live_message
from bot.chat.live.scheduler import Next, job
from bot.chat.live.tables import vetted
from bot.chat.sending.responder import Outbox
from bot.render import morning as render
from bot.render.message import Message, Tone
from bot.service.app import Service
from bot.service.rankings.streaks import DAY
from bot.service.settings.obstacles import Obstacle
from bot.store.live import Live
from bot.store.mornings import MORNING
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
        play_together.button(tr("Play together")),
        whole_table.button(tr("Day's table"), (post.day - DAY if post.yesterday else post.day).toordinal()),
    )
    message = Message(render.morning(post), buttons=buttons, pings=post.settings.morning_role)
    return Drawing(message, Next(post.secret_until, EDIT_SECONDS), post.day.toordinal(), if_blocked=stop)
