"""The Developer Portal's switches, and the host's machine."""

import ssl
import sys

import pytest
import pytest_asyncio
import trustme

from tests.loopback import BotProcess, FakeDiscord
from tests.loopback.process import ABSURDLE, ROOT
from tests.room import Room, words


@pytest_asyncio.fixture
async def fake():
    async with FakeDiscord(timeout=30, think=0) as discord:
        yield discord


async def ending(fake, folder, command, **settings):
    async with BotProcess(fake, folder, settings, command=(*ABSURDLE, command), connect=False) as process:
        return await process.wait(), process.log


async def plays(fake):
    room = Room.new(fake)
    await room.start()
    return words(await room.play("crane")) == ["crane"]


async def test_an_application_with_activities_starts_and_keeps_its_entry_point(fake, tmp_path):
    fake.enable_activities()
    launch = dict(fake.commands["launch"])
    async with BotProcess(fake, tmp_path):
        assert await plays(fake)
    assert launch.items() <= fake.commands["launch"].items()
    assert fake.commands["guess"]["integration_types"] == [0, 1]
    assert not fake.refused


async def test_without_user_install_the_commands_are_for_servers_and_the_host_is_told_of_the_switch(fake, tmp_path):
    fake.application.user_install = False
    code, output = await ending(fake, tmp_path, "check")
    assert (code, "User Install is off" in output, "integration_type=1" in output) == (0, True, False)
    async with BotProcess(fake, tmp_path):
        assert await plays(fake)
    assert fake.commands["guess"]["integration_types"] == [0]
    assert not fake.refused


@pytest.mark.parametrize("command", ["check", "run"])
@pytest.mark.parametrize(
    ("switch", "value", "where"),
    [
        ("endpoint_url", "https://example.com/hook", "under General Information, empty Interactions Endpoint URL"),
        ("requires_code_grant", True, "under Bot, turn off Requires OAuth2 Code Grant"),
    ],
)
async def test_a_switch_that_breaks_the_bot_is_named_with_its_page(fake, tmp_path, command, switch, value, where):
    setattr(fake.application, switch, value)
    code, output = await ending(fake, tmp_path, command)
    assert (code, where in output, "Invite the bot" in output) == (2, True, False)


async def test_a_code_grant_does_not_stop_a_bot_that_servers_already_have(fake, tmp_path):
    fake.application.requires_code_grant, fake.application.guild_count = True, 2
    async with BotProcess(fake, tmp_path) as bot:
        await bot.logged("turn off Requires OAuth2 Code Grant")
        assert await plays(fake)


async def test_commands_that_discord_refuses_are_something_to_mend_and_not_to_retry(fake, tmp_path):
    fake.fail("PUT", "/commands", 400, 50035)
    code, output = await ending(fake, tmp_path, "run")
    assert (code, "code 50035" in output) == (2, True)


@pytest.mark.parametrize("command", ["check", "run"])
async def test_an_untrusted_certificate_exits_2_and_names_the_fix(tmp_path, command):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    async with FakeDiscord(tls=tls) as fake:
        code, output = await ending(fake, tmp_path, command)
    assert (code, "Install Certificates.command" in output, "Traceback" in output) == (2, True, False)


async def test_the_file_for_hosting_panels_plays_and_on_a_fault_waits_instead_of_looping(fake, tmp_path):
    panel = {"command": (sys.executable, str(ROOT / "deploy" / "panel.py"))}
    async with BotProcess(fake, tmp_path, {"PYTHONPATH": None}, **panel):
        assert await plays(fake)
    async with BotProcess(fake, tmp_path, {"DISCORD_TOKEN": "outdated"}, connect=False, **panel) as bot:
        await bot.logged("Fix that, and then restart")
        assert "Discord refused the token" in bot.log
        assert bot.running
        assert await bot.stop() == 2


async def test_the_commands_are_sent_only_when_they_have_changed(fake, tmp_path):
    async with BotProcess(fake, tmp_path) as bot:
        await bot.restart()
        await fake.until(lambda: len(fake.overwrites) == 1)
        assert "</guess:" in (await Room.new(fake).start()).text
        assert len(fake.overwrites) == 1
        fake.commands["guess"]["description_localizations"]["de"] = "Alt"
        await bot.restart()
        await fake.until(lambda: len(fake.overwrites) == 2)


@pytest.mark.parametrize(("method", "status"), [("PUT", 429), ("GET", 429), ("PUT", 400), ("GET", 503)])
async def test_trouble_with_the_commands_does_not_keep_the_bot_offline(fake, tmp_path, method, status):
    async with BotProcess(fake, tmp_path) as bot:
        fake.commands["guess"]["description"] = "As an older version had it"
        fake.fail(method, "/commands", status, times=99, retry_after=432)
        await bot.restart()
        await fake.until(lambda: fake.injected)
        assert await plays(fake)
        assert await bot.stop() == 0
