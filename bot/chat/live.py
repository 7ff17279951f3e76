"""Live messages: public messages that are redrawn whenever the store marks them as stale.

An attempt to post is noted first. A post in the channel carries a nonce, which lets it be repeated for a few minutes
without doubling. A post through an interaction's token cannot carry one. When there is no nonce to rely on, a post
that may have arrived is looked for in the channel, and is never sent again blindly.
"""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass

from bot.chat.outbox import Edit, NotPosted, Outbox
from bot.chat.scheduler import Next, job
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.request import Obstacle, Timer
from bot.core.timers import Live, forget_live, move_live, note_attempt, note_message, read_live
from bot.views.message import Message

NONCE_SECONDS = 150
_MOST_FAILURES = 1440  # about a day of trying


@dataclass(frozen=True, slots=True)
class Drawing:
    """What a live message should show now."""

    message: Message
    then: Next = Next()  # noqa: RUF009 - it is a tuple
    edition: int = 0  # an edition later than the posted one is a new message, and not an edit
    repost: bool = False  # whether to post it again if it was deleted or never arrived
    is_last: bool = False  # whether the message stops being live
    previous: Message | None = None  # what the message of the previous edition becomes
    after: Callable[[], Awaitable[None]] | None = None  # run after each edit or post
    if_blocked: Callable[[Obstacle], Awaitable[None]] | None = None


Draw = Callable[[App, Outbox, Live, Timer], Awaitable[Drawing | Next]]


def live_message(kind: str, per_tick: int = 32) -> Callable[[Draw], Draw]:
    """Declare how to draw a kind of live message. The function returns `Next` alone if there is nothing to do now."""

    def register(draw: Draw) -> Draw:
        @job(f"redraw {kind}", per_tick)
        async def redraw(app: App, outbox: Outbox, timer: Timer) -> Next:
            async with changing(app, kind, timer.subject):
                live = await app.read(read_live, kind, timer.subject)
                if live is None or timer.failures > _MOST_FAILURES:
                    return Next()
                if not isinstance(drawing := await draw(app, outbox, live, timer), Drawing):
                    return drawing
                await _show(app, outbox, live, drawing, timer.at)
                if drawing.after:
                    await drawing.after()
                if drawing.is_last:
                    await app.write(forget_live, kind, timer.subject)
            return drawing.then

        return draw

    return register


def changing(app: App, kind: str, subject: int) -> AbstractAsyncContextManager[None]:
    """Hold off redraws, so that none can land on a message that is being replaced."""
    return app.queues.alone(("live", kind, subject))


async def take_over(app: App, outbox: Outbox, new: Live, older: Callable[[Live], Message | None]) -> None:
    """Make an interaction's answer the live message. `older` gives the new content of the older of the two."""
    with suppress(Unavailable):  # the older message is left as it is
        async with changing(app, new.kind, new.subject):
            old = await app.write(move_live, new)
        if old.message and (message := older(old)):
            await outbox.edit(new.place, old.message, message)


async def _show(app: App, outbox: Outbox, live: Live, drawing: Drawing, now: float) -> None:
    if drawing.edition <= live.edition:
        edited = Edit.GONE
        if live.message:
            edited = await outbox.edit(live.place, live.message, drawing.message)
        if edited is Edit.FAILED or (edited is Edit.REFUSED and live.place.reachable):  # a permission may come back
            raise NotPosted(None, is_certain=True)
        if not (edited is Edit.GONE and drawing.repost):
            return
    try:
        sent = await _post_once(app, outbox, live, drawing, now)
    except NotPosted as failure:
        if failure.obstacle and drawing.if_blocked:
            await drawing.if_blocked(failure.obstacle)
        elif live.place.reachable and failure.obstacle is not Obstacle.GONE:
            raise
        return
    await app.write(note_message, live._replace(message=sent, edition=drawing.edition))
    if sent and live.message and drawing.previous and drawing.edition > live.edition:
        await outbox.edit(live.place, live.message, drawing.previous)


async def _post_once(app: App, outbox: Outbox, live: Live, drawing: Drawing, now: float) -> int | None:
    """Return the message's id, or None if there is no telling whether an earlier attempt arrived."""
    attempted_at, place = live.attempted_at, live.place
    if attempted_at and now - attempted_at >= NONCE_SECONDS:
        found = await outbox.find(place, drawing.message, attempted_at)
        if found is None or (found := [each for each in found if each != live.message]):
            return found[0] if found else None
        attempted_at = None
    by_token = not attempted_at and outbox.prefers_token(live.subject, place)
    if not by_token and (obstacle := outbox.obstacle(place)) not in (None, Obstacle.GONE):
        raise NotPosted(obstacle, is_certain=True)  # checked first, since refused requests count against the host
    await app.write(note_attempt, live, attempted_at or (now - NONCE_SECONDS if by_token else now))
    nonce = hashlib.sha256(repr((live.kind, live.subject, drawing.edition, live.message)).encode()).hexdigest()[:24]
    try:
        if by_token:
            return await outbox.follow_up(live.subject, place, drawing.message)
        return await outbox.post(place, drawing.message, nonce)
    except NotPosted as failure:
        if failure.is_certain and not attempted_at:  # nothing is in doubt
            await app.write(note_attempt, live, None)
        raise
