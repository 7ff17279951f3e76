"""A module's tests share one database, each in a server of its own. A test that needs other settings opens its own."""

import logging

import pytest
import pytest_asyncio

from tests.in_process import local_bot
from tests.room import Room


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    async with local_bot(tmp_path_factory.mktemp("bot")) as opened:
        yield opened


@pytest.fixture
def room(bot):
    return Room.new(bot.fake)


@pytest.fixture(autouse=True)
def nothing_goes_wrong(caplog):
    """A message past one of Discord's limits is among the faults that would be logged."""
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING], caplog.text
