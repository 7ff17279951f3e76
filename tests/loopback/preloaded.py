"""What the fork server loads once, so that each forked bot is spared a second of imports and a second of Numba."""

import gc

import discord

import bot.chat.running
import bot.cli  # noqa: F401
from engine.solver.precompile import precompile


async def _no_pause(*_, **__):
    """discord.py waits five seconds between shards, which the loopback does not need."""


discord.Client.before_identify_hook = _no_pause
precompile()
gc.freeze()
