"""The ordinary game: one secret word, chosen by a seed, and six guesses."""

import random
from dataclasses import replace

from bot.service.matches.match import Match
from bot.service.matches.snapshot import Snapshot
from bot.service.modes.base import Mode, Setup, ShowMarks
from bot.store.store import Store
from engine import Opponent
from engine.rules import FIXED_GUESSES
from engine.spelling import counted

_SHORT_SEEDS = 1_000_000  # easy to type on a phone


class Fixed(Mode):
    name = record_name = "fixed"
    pars = (4, 3, 3, 3, 3, 2, 2, 2)
    opponent = Opponent.FIXED
    guess_limit = FIXED_GUESSES
    offers_undo = False

    async def open(self, setup: Setup) -> Match:
        if setup.options.seed is not None:
            return replace(await super().open(setup), seed_typed=True)
        seed = random.SystemRandom().randrange(_SHORT_SEEDS)
        return await super().open(replace(setup, options=replace(setup.options, seed=seed)))

    def why_unranked(self, match: Match) -> str | None:
        return super().why_unranked(match) or ("the seed was typed" if match.seed_typed else None)

    def opponent_tags(self, match: Match) -> list[str]:
        # The seed is the word itself, so it waits for the end.
        return ["fixed opponent", *[f"seed {match.seed}"] * bool(match.outcome)]

    def json_fields(self, match: Match) -> dict[str, object]:
        return super().json_fields(match) | ({"seed": match.seed} if match.outcome else {})

    def invitation(self, match: Match) -> str:
        return f"I have picked a word. You have {FIXED_GUESSES} guesses."

    def remark(self, match: Match) -> str:
        to_go = f" You have {counted(FIXED_GUESSES - len(match.turns), 'guess')} to go."
        return super().remark(match) + to_go * match.has_guesses

    def dodge(self, match: Match) -> str:
        return f"Mine is one of {match.counts[-1]:,} words."

    def verdict(self, match: Match, show_marks: ShowMarks) -> str:
        return super().verdict(match, show_marks) if match.won else f"The word was {str(match.game.word).upper()}."

    async def postscript(self, match: Match, snapshot: Snapshot, store: Store) -> str:
        options = f"length:{match.length} opponent:fixed seed:{match.seed}" + " hard:True" * match.hard
        return f"Play this word elsewhere: `/absurdle start {options}`"

    def terminal_postscript(self, match: Match) -> str:
        options = f"--length {match.length} --seed {match.seed}" + " --hard" * match.hard
        return f"Play this word again: absurdle play {options}"
