import asyncio

from bot.core.limits import Queues


async def test_a_place_is_kept_however_long_its_holder_takes_to_wait_and_one_who_leaves_lets_nobody_overtake():
    queues, served = Queues(), []

    async def ask(name, dawdles, leaves=False):
        with queues.join("key") as at_front:
            for _ in range(dawdles):
                await asyncio.sleep(0)
            if not leaves:
                await at_front.wait()
                served.append(name)

    await asyncio.gather(ask("a", 9), ask("b", 1, leaves=True), ask("c", 20), ask("d", 0))
    assert served == ["a", "c", "d"]


def test_each_key_has_a_queue_of_its_own():
    queues = Queues()
    with queues.join("one") as first, queues.join("one") as second, queues.join("other") as other:
        assert (first.is_set(), second.is_set(), other.is_set()) == (True, False, True)
