"""Run the bot, from login to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl

from bot.chat.client import Client
from bot.chat.clock import Clock
from bot.chat.portal import require_owner
from bot.config import Config, SetupError, Unreachable
from bot.core import files
from bot.core.app import App
from bot.core.backups import look_after
from bot.core.files import Owner
from bot.core.servers import give_to
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists

log = logging.getLogger(__name__)

_FINISH_SECONDS = 2.5  # for the turns in hand, and then as long again to tell those whose search was abandoned
_BAD_TOKEN = (
    "Discord refused the token. Reset it in the Developer Portal, under Bot, and set DISCORD_TOKEN to the new one."
)
_CERTIFICATES = (
    "On a Mac, run Install Certificates.command, in Python's folder under Applications. Elsewhere, install"
    " ca-certificates and check the clock; behind a proxy, set SSL_CERT_FILE to its certificate."
)
_FATAL_CLOSES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused the shard settings. Check ABSURDLE_SHARD_COUNT and ABSURDLE_SHARDS.",
    4011: "Discord wants more shards. Raise ABSURDLE_SHARD_COUNT, or leave it unset.",
}


def run_forever(main: Coroutine[object, object, None]) -> None:
    """Run `main` on uvloop, or on asyncio's own loop on Windows."""
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


async def run(config: Config, lists: WordLists) -> None:
    collect_garbage_rarely()
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    clock, stopping = Clock(), asyncio.create_task(stop.wait())
    logging_in = asyncio.create_task(log_in(config, files.owner(config.db), clock))
    await asyncio.wait([logging_in, stopping], return_when=asyncio.FIRST_COMPLETED)
    if logging_in.cancel():
        return
    application, solver = logging_in.result(), SolverPool(config.solver_seconds_per_minute)
    async with (
        App.open(config.db, lists, solver, clock, config.backups) as app,
        Client(app, config, clock) as client,
    ):
        await app.write(give_to, application.id)
        connection = asyncio.create_task(_connect(client, config))
        backups = config.backups if 0 in (config.shard_ids or [0]) else None
        upkeep = asyncio.create_task(look_after(app.database, backups, clock))
        tasks = [connection, upkeep, stopping]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        try:
            if connection.done():
                with _explained():
                    connection.result()
            log.info("Stopping")
            await client.dispatcher.close(_FINISH_SECONDS)
            solver.abandon()
            await client.dispatcher.close(_FINISH_SECONDS)
            if upkeep.done():
                upkeep.result()
        finally:
            await client.dispatcher.cancel()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


def collect_garbage_rarely() -> None:
    """By default Python would spend 40% of a busy bot's time walking over its modules and the requests in flight."""
    gc.freeze()
    gc.set_threshold(50_000, 2, 2)


async def log_in(config: Config, owner: Owner, clock: Clock | None = None) -> discord.AppInfo:
    """Check the token, and that its application may use the database of `owner`. Set `clock`, and change nothing."""
    use_api(config.api_url)
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append((clock or Clock()).note_response)
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as client:
        with _explained():
            await asyncio.wait_for(client.login(config.require_token()), 30)
            await require_owner(client, owner, config.db)
        assert client.application
        return client.application


async def adopt(config: Config) -> int:
    """Give the database to the token's application, and return that application's id."""
    application = await log_in(config, Owner(), clock := Clock())
    async with App.open(config.db, WordLists(None), SolverPool(), clock, config.backups) as app:
        await app.write(give_to, application.id)
    return application.id


async def _connect(client: Client, config: Config) -> None:
    await client.login(config.require_token())
    log.info("Games are kept in %s", config.db)
    client.app.solver.compile_ahead()
    syncing, connected = asyncio.create_task(client.sync_commands()), asyncio.create_task(client.connect())
    try:
        await asyncio.gather(syncing, connected)
    finally:
        syncing.cancel()
        connected.cancel()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code in _FATAL_CLOSES:
            raise SetupError(_FATAL_CLOSES[error.code]) from None
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", None) or "it could not be verified"
        raise SetupError(f"This Python does not trust Discord's certificate ({reason}). {_CERTIFICATES}") from None
    except discord.HTTPException as error:
        if error.status == 400:  # asking again would get the same answer
            reason = " ".join(error.text.split())[:200]
            raise SetupError(f"Discord refused to set the bot up (code {error.code}): {reason}") from None
        raise Unreachable(f"Discord answered the login with HTTP {error.status}, code {error.code}.") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.RateLimited) as error:
        raise Unreachable(f"Cannot reach Discord: {str(error) or 'it did not answer'}.") from None


def use_api(url: str | None) -> None:
    """Point discord.py's API and gateway at another server, for tests and proxies. It has no public way."""
    if url is None:
        return
    api = yarl.URL(url)
    discord.http.Route.BASE = str(api).rstrip("/")
    gateway = api.with_scheme("wss" if api.scheme == "https" else "ws").with_path("/gateway")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
