"""No server's timers can hold up another's."""

import asyncio

import pytest

from bot.chat import scheduler
from bot.chat.outbox import NotPosted
from bot.chat.scheduler import Next, Scheduler
from bot.core.timers import set_timer
from tests.in_process import local_bot

SOUND = 1


@pytest.fixture
async def bot(tmp_path):
    async with local_bot(tmp_path) as opened:
        yield opened


async def set_timers(bot, subjects, at):
    await bot.app.write(lambda db: [set_timer(db, "test", each, None, at) for each in subjects])


def running(bot, monkeypatch, trouble):
    ran = []

    async def run(app, outbox, timer):
        ran.append(timer.subject)
        if timer.subject != SOUND:
            await trouble()
        return Next()

    monkeypatch.setattr(scheduler, "_JOBS", {"test": (run, 32)})
    return Scheduler(bot.app, bot.fake, lambda: ([0], 1)), ran


async def fail():
    raise NotPosted(None, is_certain=True)


async def wait():
    await asyncio.Event().wait()


@pytest.mark.parametrize("ticks_before", [0, 5, 40])
@pytest.mark.parametrize("trouble", [fail, wait])
async def test_a_sound_timer_runs_within_two_ticks_beside_a_thousand_that_fail_or_wait(
    bot, monkeypatch, trouble, ticks_before
):
    timers, ran = running(bot, monkeypatch, trouble)
    await set_timers(bot, range(2, 1002), bot.fake.clock.seconds() - 1)
    for _ in range(ticks_before):
        await timers.tick()
        await (timers.finish() if trouble is fail else asyncio.sleep(0))
    await set_timers(bot, [SOUND], bot.fake.clock.seconds())
    bot.fake.clock.advance(10)  # so the retries are due too
    await timers.tick()
    await timers.tick()
    await timers.finish(0.01)
    assert SOUND in ran


async def test_a_failing_timer_is_tried_less_and_less_often_up_to_once_a_minute(bot, monkeypatch):
    timers, ran = running(bot, monkeypatch, fail)
    await set_timers(bot, [2], 0)
    tried_at = []
    for second in range(190):
        if await timers.tick():
            tried_at.append(second)
        await timers.finish()
        bot.fake.clock.advance(1)
    assert tried_at == [0, 2, 6, 14, 30, 62, 122, 182]
    assert len(ran) == len(tried_at)
