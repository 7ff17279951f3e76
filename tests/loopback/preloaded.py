"""What the fork server loads once, so that each forked bot is spared a second of imports and a second of Numba."""

import gc

import bot.chat.running
import bot.cli  # noqa: F401
from engine.solver.precompile import precompile

precompile()
gc.freeze()
