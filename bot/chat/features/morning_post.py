"""The morning post, and keeping its table up to date."""

import logging

from bot.chat.features.daily import play_todays
from bot.chat.registry import job
from bot.chat.responder import Access, NotPosted, Place
from bot.chat.scheduler import Scheduler
from bot.render import rounds as render
from bot.render.message import Message, Tone
from bot.service.rounds.mornings import Post

log = logging.getLogger(__name__)

POSTS_PER_SECOND, EDITS_PER_SECOND = 20, 5
_STOPPED = {Access.GONE: "its channel is gone", Access.DENIED: "I may not post in its channel"}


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
    access = scheduler.outbox.access(place)  # first, since refused requests count against the bot's address
    if access is Access.UNKNOWN:
        await mornings.put_off(server)
    elif access is Access.OPEN and await mornings.claim(post):
        try:
            await mornings.note_posted(post, await scheduler.outbox.post_once(place, _message(post), post.nonce))
        except NotPosted as failure:
            access = failure.access
            if failure.is_certain:
                await mornings.note_unsent(post)
    if access in _STOPPED:
        log.info("The morning post has stopped, as %s: server=%d", _STOPPED[access], server)
        await mornings.stop(server, _STOPPED[access])


async def _update(scheduler: Scheduler, server: int) -> None:
    post = await scheduler.service.mornings.refresh(server)
    if post and post.state.channel and post.state.message:
        place = Place(post.state.channel, server)
        if scheduler.outbox.access(place) is Access.OPEN:
            await scheduler.outbox.edit(place, post.state.message, _message(post))


def _message(post: Post) -> Message:
    return Message(render.morning(post), buttons=(play_todays.button("Play", tone=Tone.PRIMARY),))
