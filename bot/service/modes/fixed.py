"""The ordinary game: one secret word, chosen by a seed, and six guesses."""

import random
from dataclasses import replace

from bot.service.model.match import Match
from bot.service.modes.base import BaseMode, Setup
from engine import Opponent, Rules
from engine.opponents import secret_word

_RECENT = 200  # a server's last fixed games, whose words are not drawn again
_SHORT_SEEDS = 1_000_000  # easy to type on a phone


class Fixed(BaseMode):
    name = record_name = "fixed"
    pars = (4, 3, 3, 3, 3, 2, 2, 2)
    opponent = Opponent.FIXED
    offers_undo = False

    async def open(self, setup: Setup) -> Match:
        if setup.options.seed is not None:
            return replace(await super().open(setup), seed_typed=True)
        lexicon, rules = await setup.lexicon(setup.length), Rules(length=setup.length, opponent=self.opponent, seed=0)
        earlier = await setup.store.matches.recent_seeds(setup.request.scope, min(_RECENT, len(lexicon.answers) // 2))
        recent = {secret_word(lexicon, replace(rules, seed=seed)) for seed in earlier}
        seeds = iter(lambda: random.SystemRandom().randrange(_SHORT_SEEDS), None)
        seed = next(each for each in seeds if secret_word(lexicon, replace(rules, seed=each)) not in recent)
        return await super().open(replace(setup, options=replace(setup.options, seed=seed)))
