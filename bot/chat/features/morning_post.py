"""The morning post: the timer that issues it each day, and the live message that shows it."""

import logging
from functools import partial

from bot.chat.features.daily import play_todays
from bot.chat.live.messages import Drawing, live_message
from bot.chat.live.scheduler import Next, job
from bot.chat.live.tables import vetted
from bot.chat.sending.responder import Outbox
from bot.render import morning as render
from bot.render.catalogues import translator
from bot.render.message import Message, Tone
from bot.service.app import Service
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


@live_message(MORNING, at_once=12)
async def draw(service: Service, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    async def stop(obstacle: Obstacle) -> None:
        await service.mornings.stop(live.subject, obstacle)
        log.info("The morning post has stopped, as %s: server=%d", obstacle, live.subject)

    read = partial(service.mornings.newest, live.subject, live.place.channel, timer.at)
    post = await vetted(service, outbox, live.subject, read, lambda post: render.named_in(post) if post else [])
    if post is None or (post.day.toordinal() <= live.edition and outbox.obstacle(live.place)):
        return Next()
    message = Message(render.morning(post), buttons=(play_todays.button(tr("Play"), tone=Tone.PRIMARY),))
    heading = render.morning_heading(post.day).say(translator(post.settings.language))
    return Drawing(
        message, Next(post.secret_until, EDIT_SECONDS), post.day.toordinal(), heading=heading, if_blocked=stop
    )
