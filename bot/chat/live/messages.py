"""Live messages: public messages that are redrawn whenever the store marks them as stale.

Before a message is posted, the attempt is claimed in the database. A post in the channel carries a nonce, which lets
it be repeated for a few minutes without doubling. A post through an interaction's token cannot carry one. When there
is no nonce to rely on, a post that may have arrived is looked for in the channel, and is never sent again blindly.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.live.scheduler import Next, job
from bot.chat.sending.responder import Edit, NotPosted, Outbox
from bot.render.message import Message
from bot.service.app import Service
from bot.service.queues import Queues
from bot.service.settings.obstacles import Obstacle
from bot.store.live import Live, LiveMessages
from bot.store.values import Timer

NONCE_SECONDS = 150
_MOST_FAILURES = 1440  # about a day of trying
_IN_FLIGHT_SECONDS = 2  # another process's attempt is left alone for this long
_changing = Queues()  # by subject, so that a redraw cannot land on a message that has just been replaced
_unrecorded: dict[object, int | None] = {}  # posted messages, so that a failed write is retried without a second post


@dataclass(frozen=True, slots=True)
class Drawing:
    """What a live message should show now."""

    message: Message
    then: Next
    edition: int = 0  # an edition later than the posted one is a new message, and not an edit
    repost: bool = False  # whether to post it again if it was deleted or never arrived
    keeps_files: bool = False  # whether an edit leaves the picture as it is
    previous: Message | None = None  # what the message of the previous edition becomes
    after_post: Callable[[], Awaitable[None]] | None = None
    if_blocked: Callable[[Obstacle], Awaitable[None]] | None = None


Draw = Callable[[Service, Outbox, Live, Timer], Awaitable[Drawing | Next]]


def live_message(kind: str, per_tick: int = 32) -> Callable[[Draw], Draw]:
    """Declare how to draw a kind of live message. The function returns `Next` alone if there is nothing to do now."""

    def register(draw: Draw) -> Draw:
        @job(f"redraw {kind}", per_tick)
        async def redraw(service: Service, outbox: Outbox, timer: Timer) -> Next:
            async with _changing.alone(timer.subject):
                live = await service.store.live.read(kind, timer.subject)
                if live is None or timer.failures > _MOST_FAILURES:
                    return Next()
                if not isinstance(drawing := await draw(service, outbox, live, timer), Drawing):
                    return drawing
                await _show(service.store.live, outbox, live, drawing, timer.at)
            return drawing.then

        return draw

    return register


async def take_over(store: LiveMessages, new: Live) -> Live:
    """Make the answer to an interaction the live message, unless a later edition is. Return the older of the two."""
    assert new.message
    async with _changing.alone(new.subject):
        old = await store.move(new.kind, new.subject, new.place, new.message, new.edition)
    return new if new.edition < old.edition else old


async def _show(store: LiveMessages, outbox: Outbox, live: Live, drawing: Drawing, now: float) -> None:
    if drawing.edition <= live.edition:
        edited = Edit.GONE
        if live.message:
            edited = await outbox.edit(live.place, live.message, drawing.message, keeps_files=drawing.keeps_files)
        if edited is Edit.FAILED or (edited is Edit.REFUSED and live.place.reachable):  # a permission may come back
            raise NotPosted(None, is_certain=True)
        if not (edited is Edit.GONE and drawing.repost):
            return
    try:
        if (sent := (live.subject, drawing.edition, live.message)) not in _unrecorded:
            _unrecorded[sent] = await _post_once(store, outbox, live, drawing, now)
    except NotPosted as failure:
        if failure.obstacle and drawing.if_blocked:
            await drawing.if_blocked(failure.obstacle)
        elif live.place.reachable and failure.obstacle is not Obstacle.GONE:
            raise
        return
    await store.note_message(live.kind, live.subject, _unrecorded[sent], drawing.edition)
    if _unrecorded.pop(sent) and live.message and drawing.previous and drawing.edition > live.edition:
        await outbox.edit(live.place, live.message, drawing.previous)
    if drawing.after_post:
        await drawing.after_post()


async def _post_once(store: LiveMessages, outbox: Outbox, live: Live, drawing: Drawing, now: float) -> int | None:
    """Return the message's id, or None if there is no telling whether an earlier attempt arrived."""
    claimed_at, place = live.claimed_at, live.place
    if claimed_at and now - claimed_at >= NONCE_SECONDS:
        found = await outbox.find(place, drawing.message, claimed_at)
        if found is None or (found := [each for each in found if each != live.message]):
            return found[0] if found else None
        claimed_at = None
    by_token = not claimed_at and outbox.prefers_token(live.subject, place)
    if not by_token and (obstacle := outbox.obstacle(place)) not in (None, Obstacle.GONE):
        raise NotPosted(obstacle, is_certain=True)  # checked first, since refused requests count against the host
    claim = claimed_at or (now - NONCE_SECONDS if by_token else now)
    is_in_flight = live.tried_at is not None and abs(now - live.tried_at) < _IN_FLIGHT_SECONDS
    if is_in_flight or not await store.note_attempt(live, claim, now):
        raise NotPosted(None, is_certain=True)
    try:
        if by_token:
            return await outbox.follow_up(live.subject, place, drawing.message)
        return await outbox.post(place, drawing.message, f"{live.subject:x}{int(100 * claim) % 16**8:x}")
    except NotPosted as failure:
        if failure.is_certain and not claimed_at:  # nothing is in doubt, so release the claim
            await store.note_attempt(live._replace(tried_at=now), None, now)
        raise
