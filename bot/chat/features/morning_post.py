"""The morning post, and keeping its table up to date."""

import logging

from bot.chat.features.daily import play_todays
from bot.chat.live.scheduler import Scheduler
from bot.chat.routing.registry import job
from bot.chat.sending.responder import NotPosted, Place
from bot.render import rounds as render
from bot.render.catalogues import translator
from bot.render.message import Message, Tone
from bot.service.dailies.mornings import Post
from engine.text import tr

log = logging.getLogger(__name__)

POSTS_PER_SECOND, EDITS_PER_SECOND = 20, 5


@job
async def morning_posts(scheduler: Scheduler) -> None:
    mornings = scheduler.service.mornings
    scheduler.start(_post, filter(scheduler.is_ours, await mornings.due()), POSTS_PER_SECOND)
    scheduler.start(_update, filter(scheduler.is_ours, await mornings.behind()), EDITS_PER_SECOND)


async def _post(scheduler: Scheduler, server: int) -> None:
    mornings = scheduler.service.mornings
    if (post := await mornings.prepare(server)) is None:
        return
    place = Place(post.settings.morning_channel or 0, server)
    obstacle = scheduler.outbox.obstacle(place)  # first, since refused requests count against the bot's address
    try:
        if not obstacle:
            await _post_once(scheduler, post, place)
    except NotPosted as failure:
        if failure.is_certain:
            await mornings.note_unsent(post)
        if not (obstacle := failure.obstacle):
            await mornings.put_off(server)
    if obstacle:
        await mornings.stop(server, obstacle)
        log.info("The morning post has stopped, as %s: server=%d", obstacle, server)


async def _post_once(scheduler: Scheduler, post: Post, place: Place) -> None:
    mornings, outbox = scheduler.service.mornings, scheduler.outbox
    if since := mornings.in_doubt_since(post):
        found = await outbox.own_messages(place, since)
        heading = render.morning_heading(post.day).say(translator(post.settings.language))
        earlier = next((id_ for id_, text in (found or {}).items() if text.startswith(heading)), None)
        if earlier or found is None:  # if there is no telling, a missing post is better than two
            await mornings.note_posted(post, earlier)
            return
    if await mornings.claim(post):
        await mornings.note_posted(post, await outbox.post_once(place, _message(post), post.nonce))


async def _update(scheduler: Scheduler, server: int) -> None:
    if post := await scheduler.service.mornings.refresh(server):
        place = Place(post.state.channel or 0, server)
        outbox = scheduler.outbox
        is_done = bool(outbox.obstacle(place)) or await outbox.edit(place, post.state.message or 0, _message(post))
        await scheduler.service.mornings.note_edited(post, is_done=is_done)


def _message(post: Post) -> Message:
    return Message(render.morning(post), buttons=(play_todays.button(tr("Play"), tone=Tone.PRIMARY),))
