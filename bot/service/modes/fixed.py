"""The ordinary game: one secret word, chosen by a seed, and six guesses."""

import random
from dataclasses import replace

from bot.service.matches.snapshot import Snapshot
from bot.service.model.match import Match
from bot.service.modes.base import Mode, Setup, ShowMarks
from bot.store.store import Store
from engine import Opponent
from engine.languages import ENGLISH
from engine.rules import FIXED_GUESSES
from engine.text import Text, sentences, tr, tr_n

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

    def why_unranked(self, match: Match) -> Text | None:
        return super().why_unranked(match) or (tr("Not ranked: the seed was typed.") if match.seed_typed else None)

    def opponent_tags(self, match: Match) -> list[Text]:
        # The seed is the word itself, so it waits for the end.
        return [tr("fixed opponent"), *[tr("seed {seed}", seed=str(match.seed))] * _can_be_replayed(match)]

    def json_fields(self, match: Match) -> dict[str, object]:
        return super().json_fields(match) | ({"seed": match.seed} if match.outcome else {})

    def invitation(self, match: Match) -> Text:
        return tr("I have picked a word. You have {most} guesses.", most=FIXED_GUESSES)

    def remark(self, match: Match) -> Text:
        to_go = tr_n("You have {n} guess to go.", "You have {n} guesses to go.", FIXED_GUESSES - len(match.turns))
        return sentences(super().remark(match), to_go if match.has_guesses else None)

    def dodge(self, match: Match) -> Text:
        return tr_n("Mine is one of {n} word.", "Mine is one of {n} words.", match.counts[-1])

    def verdict(self, match: Match, show_marks: ShowMarks) -> Text:
        if match.won:
            return super().verdict(match, show_marks)
        return tr("The word was {word}.", word=match.spelled(str(match.game.word)))

    async def postscript(self, match: Match, snapshot: Snapshot, store: Store) -> Text | None:
        options = f"length:{match.length} opponent:fixed seed:{match.seed}" + " hard:True" * match.hard
        if {match.language, snapshot.settings.language} != {ENGLISH}:
            options += f" language:{match.lexicon.language.name}"
        command = f"`/absurdle start {options}`"
        return tr("Play this word elsewhere: {command}", command=command) if _can_be_replayed(match) else None

    def terminal_postscript(self, match: Match) -> str:
        options = f"--length {match.length} --seed {match.seed}" + " --hard" * match.hard
        language = f" --language {match.language}" * (match.language != ENGLISH)
        return f"Play this word again: absurdle play {options}{language}"


def _can_be_replayed(match: Match) -> bool:
    """A seed that is typed picks from the standard lists."""
    return bool(match.outcome) and not match.has_uploaded_words
