"""Many servers' morning posts fall due in one minute, while others play."""

import asyncio
import json
import sqlite3
import time
from contextlib import closing

from benchmarks.measuring import Setup, spread
from benchmarks.players import seat
from bot.core import files
from tests.loopback import APP_PERMISSIONS, BotProcess, FakeDiscord, guild_id


async def mornings(setup: Setup) -> None:
    servers, path = {guild_id(n): 10**6 + n for n in range(1000, 1000 + setup.servers)}, setup.folder / "mornings.db"
    files.prepare(path)
    with closing(sqlite3.connect(path)) as db, db:
        for server, channel in servers.items():
            settings = json.dumps({"morning_post": True, "morning_channel": channel, "morning_hour": 0})
            db.execute("INSERT INTO scopes (id, settings, member, welcomed) VALUES (?, ?, 1, 1)", (server, settings))
    async with FakeDiscord(think=0, history=False) as fake:
        tables = seat(fake, 20)
        for server, channel in servers.items():
            fake.add_old_guild(server)
            fake.set_app_permissions(APP_PERMISSIONS, guild=server, channel=channel)

        async def play(seconds: float) -> list[float]:
            times, until = [], time.monotonic() + seconds
            while time.monotonic() < until:
                table = tables[len(times) % len(tables)]
                times.append((await table.send()).ack_s)
                table.advance()
                await asyncio.sleep(0.1)
            return times

        def posted() -> list[str]:
            return [each["channel_id"] for each in fake.messages.values() if "Today: " in each.text]

        async with BotProcess(fake, setup.folder, {"ABSURDLE_DB": path}, forked=setup.tiny):
            await asyncio.sleep(setup.size(10, 0))  # discord.py is still taking in its servers
            before, during, began = await play(setup.size(15, 0.1)), [], time.monotonic()
            with closing(sqlite3.connect(path)) as db, db:
                db.execute("INSERT INTO timers SELECT NULL, 'morning', id, id, 0, 0 FROM scopes WHERE welcomed")
            while len(posted()) < len(servers) and time.monotonic() - began < 60 + len(servers) / 10:
                during += await play(setup.size(5, 0.1))
            took, channels = time.monotonic() - began, posted()
    text = f"{len(channels):,} posts in {len(set(channels)):,} channels, {took:.0f} s; 429s: {len(fake.rate_limited)}"
    setup.report(
        text, "one each, and none", len(channels) == len(set(channels)) == len(servers) and not fake.rate_limited
    )
    setup.report(f"guesses were acknowledged in: {spread(before)}")
    setup.report(f"and meanwhile in: {spread(during)}", "3 s", max(during) < 3)
