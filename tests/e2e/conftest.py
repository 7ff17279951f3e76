"""A bot takes over a second to start, so a module's tests share one, each in a server of its own.

A test that needs other settings, or harms the bot or its database, opens its own with `running`.
"""

import pytest_asyncio

from tests.room import Room, running


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("bot")) as process:
        yield process


@pytest_asyncio.fixture
async def room(bot):
    """A channel in a new server. Afterwards the bot must have broken none of Discord's rules, and logged no fault."""
    fake = bot.fake
    logged, refused = len(bot.log), len(fake.refused)
    fake.unnamed.clear()
    yield Room.new(fake)
    assert not fake.refused[refused:]
    assert not fake.pings
    assert not fake.unnamed
    assert "Traceback" not in bot.log[logged:]
