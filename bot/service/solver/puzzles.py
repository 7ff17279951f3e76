"""Each round's puzzle. It is chosen once and stored, so that no edit to the lists can change it."""

import secrets
from dataclasses import asdict, dataclass
from datetime import date
from typing import Self

from bot.service.queues import Queues
from bot.service.solver.pool import Order, SolverPool
from bot.service.words.library import Library
from bot.store.rounds import SavedRound
from bot.store.store import Store
from engine import Lexicon, Rules, Turn
from engine.languages import ENGLISH
from engine.puzzle import Puzzle, Shape, own_daily, shape_of


@dataclass(frozen=True, slots=True)
class Round:
    id: int
    puzzle: Puzzle
    lexicon: Lexicon

    @classmethod
    async def of(cls, saved: SavedRound, library: Library) -> Self:
        facts = saved.puzzle
        rules, opening = Rules(**facts["rules"]), tuple(Turn(**turn) for turn in facts["opening"])
        puzzle = Puzzle(rules, opening, tuple(facts["line"]), facts["proved"], facts["ways"])
        return cls(saved.id, puzzle, await library.find(saved.lexicon_id, rules.length))

    def to_save(self) -> SavedRound:
        """The field names of `Puzzle`, `Rules` and `Turn` are the keys of the stored JSON, so they never change."""
        return SavedRound(self.id, self.lexicon.id, asdict(self.puzzle))


def daily_id(day: date, language: str) -> int:
    """Return the stored id of a daily's round. No race's round has one: those are huge, or negative."""
    return day.toordinal() + (0 if language == ENGLISH else 10**7 * int(language, 36))


class Puzzles:
    def __init__(self, store: Store, library: Library, solver: SolverPool) -> None:
        self._store, self._library, self._solver = store, library, solver
        self._choosing = Queues()

    async def stored(self, id_: int) -> Round | None:
        saved = await self._store.rounds.read(id_)
        return await Round.of(saved, self._library) if saved else None

    async def daily(self, day: date, language: str, order: Order) -> Round:
        """Return a day's daily. The first request chooses it, and `order` says who pays for that work."""
        id_, shape = daily_id(day, language), shape_of(day, self._library.lists.lengths(language))
        if found := await self.stored(id_):
            return found
        async with self._choosing.alone(id_):
            if found := await self.stored(id_):
                return found
            lexicon = await self._library.standard(shape.length, language)
            chosen = Round(id_, await self._solver.run(order, lambda: own_daily(day, lexicon, shape)), lexicon)
            await self._library.keep(lexicon)
            kept = await self._store.rounds.keep(chosen.to_save())
        return await Round.of(kept, self._library)

    async def fresh(self, id_: int, lexicon: Lexicon, shape: Shape, order: Order) -> Round:
        """Choose a puzzle that nobody can have seen. The caller stores it."""

        def choose() -> Puzzle:
            from engine.solver.puzzles import choose

            return choose(lexicon, shape, secrets.token_hex())

        return Round(id_, await self._solver.run(order, choose), lexicon)
