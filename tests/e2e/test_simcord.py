"""Whole games in simcord, a simulator of Discord that owes nothing to the loopback one, as a second opinion."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import discord
import pytest
import simcord

from bot.chat.client import Client
from bot.chat.layout import presses_of, text_of
from bot.config import Config
from bot.core.app import App
from bot.core.servers import note_servers
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from tests.known_lines import played, winning_line
from tests.saved import query


@dataclass
class Server:
    channel: simcord.ChannelHandle
    ada: simcord.MemberActor
    ben: simcord.MemberActor
    restart: Callable
    client: Client


@pytest.fixture(autouse=True)
def nothing_goes_wrong(caplog):
    yield
    assert not [record.message for record in caplog.get_records("call") if record.name.startswith("bot.")]


@asynccontextmanager
async def simulated(folder):
    """Not a fixture, since simcord must be left in the task that entered it."""
    async with AsyncExitStack() as services:
        clocks = [time.time]

        async def new_client():
            app = App.open(folder / "absurdle.db", WordLists(None), SolverPool(), lambda: clocks[-1]())  # noqa: PLW0108
            client = Client(await services.enter_async_context(app), Config())
            client.scheduler.run = lambda: asyncio.sleep(10**6)  # simcord waits for the bot to rest from polling
            return client

        async def restart():
            client.run_timers.cancel()
            await services.aclose()
            await env.restart_bot(await new_client())

        async with simcord.run(client := await new_client(), shard_count=1) as env:
            clocks.append(lambda: env.now().timestamp())
            await client.sync_commands()
            guild = env.create_guild()
            managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
            ada = guild.add_member(env.create_user("ada"), roles=[managers])
            ben = guild.add_member(env.create_user("ben"))
            channel = guild.create_text_channel("games")
            await env.settle()
            yield Server(channel, ada, ben, restart, client)


def row(turn, player):
    return f"{turn.marks.translate(str.maketrans('012', '⬜🟨🟩'))} `{turn.guess.upper()}` {player.name}"


async def by_form(player, board, word):
    return await player.submit_modal(await player.click(board, label="Guess"), {"word": word})


async def test_two_players_win_by_commands_and_leave_one_full_board(tmp_path):
    async with simulated(tmp_path) as server:
        channel, line = server.channel, winning_line("crane")
        players = [(server.ada, server.ben)[number % 2] for number in range(len(line))]
        await server.ada.slash(channel, "absurdle start", pace="instant")
        refusal = await server.ben.slash(channel, "guess", word="zzzzz")
        assert refusal.ephemeral
        assert "ZZZZZ is not in the word list" in text_of(refusal.response.message)
        for player, word in zip(players, line, strict=True):
            await player.slash(channel, "guess", word=word)

        welcome, _, *shrunk, ending = channel.history()
        assert "Wordle with no secret word" in text_of(welcome)
        turns = played(*line).turns
        expected = [row(turn, player) for turn, player in zip(turns, players, strict=True)]
        assert "\n".join(expected) in text_of(ending)
        assert f"Absurdle {len(line)}/∞" in text_of((await server.ada.click(ending, label="Share")).response.message)
        for message, text, turn in zip(shrunk, expected[:-1], turns[:-1], strict=True):
            assert (text_of(message), presses_of(message)) == (f"{text} · {turn.remaining} left", [])
        leaderboard = await server.ben.slash(channel, "absurdle leaderboard")
        assert "1 game played, 1 won, 1 ranked win." in text_of(leaderboard.response.message)


async def test_a_game_of_buttons_and_forms_goes_on_across_a_restart_with_a_form_open(tmp_path):
    async with simulated(tmp_path) as server:
        ada, ben, (first, second, *rest) = server.ada, server.ben, winning_line("crane")
        opening = await ada.slash(server.channel, "absurdle start", pace="instant")
        old = await by_form(ada, opening.response, first)
        form = await ben.click(old.response, label="Guess")

        await server.restart()

        board = await ben.submit_modal(form, {"word": second})
        turns = played(first, second).turns
        assert f"{row(turns[0], ada)}\n{row(turns[1], ben)}" in text_of(board.response.message)
        assert (text_of(old.response.message), presses_of(old.response.message)) == (
            f"{row(turns[0], ada)} · {turns[0].remaining} left",
            [],
        )
        for word in rest:
            board = await by_form(ada, board.response, word)
        assert f"## {rest[-1].upper()}\n**Solved!**" in text_of(board.response.message)
        again = await ben.click(board.response, label="Play again")
        assert "I opened for you" in text_of(again.response.message)


async def test_a_game_in_high_contrast_is_undone_and_given_up_from_the_menu(tmp_path):
    async with simulated(tmp_path) as server:
        ada, channel = server.ada, server.channel
        assert "Manage Server" in text_of((await server.ben.slash(channel, "absurdle settings")).response.message)
        await ada.slash(channel, "absurdle settings", palette="contrast")
        await ada.slash(channel, "absurdle start", pace="instant")
        await by_form(ada, channel.last_message, "crane")
        board = await ada.slash(channel, "guess", word="moist")

        menu = await ada.click(board.response, label="More")
        undone = await ada.click(menu.response, label="Undo")
        assert f"⬛⬛⬛⬛⬛ `CRANE` {ada.name}\n" in text_of(undone.response.message)
        assert text_of(undone.response.message).endswith(f"{ada.name} took back `MOIST`.")
        await ada.click(menu.response, label="Give up")
        ended = await ada.click(menu.response, label="Yes, give up")
        assert not ended.ephemeral
        assert f"{len(played('crane').candidates)} words still fit" in text_of(ended.response.message)
        assert [message.id for message in channel.history()[1:] if presses_of(message)] == [ended.response.id]


async def test_the_hourly_clean_up_notices_a_server_that_left_unseen(tmp_path):
    async with simulated(tmp_path) as server:
        unseen = 5 << 22
        await note_servers(server.client.app, joined=[unseen])
        assert server.client.clean_up_hourly.is_running()
        await server.client.clean_up_hourly()
        assert query(tmp_path / "absurdle.db", "SELECT id FROM scopes WHERE left_at IS NOT NULL") == [(unseen,)]
