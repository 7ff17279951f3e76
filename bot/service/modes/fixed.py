"""The ordinary game: one secret word, chosen by a seed, and six guesses."""

import random
from dataclasses import replace

from bot.service.model.match import Match
from bot.service.modes.base import BaseMode, Setup
from engine import Opponent

_SHORT_SEEDS = 1_000_000  # easy to type on a phone


class Fixed(BaseMode):
    name = record_name = "fixed"
    pars = (4, 3, 3, 3, 3, 2, 2, 2)
    opponent = Opponent.FIXED
    offers_undo = False

    async def open(self, setup: Setup) -> Match:
        if setup.options.seed is not None:
            return replace(await super().open(setup), seed_typed=True)
        seed = random.SystemRandom().randrange(_SHORT_SEEDS)
        return await super().open(replace(setup, options=replace(setup.options, seed=seed)))
