"""The perfect opponent's choice: the bucket that needs the most guesses, and among those the classic one."""

from collections import deque

from engine.position import Bucket, Position
from engine.solver.budget import SECOND, Budget, OutOfBudget
from engine.solver.search import Search
from engine.solver.workbench import Workbench

BUDGET = 1.5 * SECOND
PROOF_BUDGET = 4 * SECOND  # five letters, normal mode, on lists of the usual size: far beyond any game on ours
_SMALL = 40


def hardest_bucket(position: Position, guess: str, buckets: list[Bucket]) -> tuple[Bucket, bool]:
    """Choose among `buckets`, which are in the classic order, and say whether the choice is proved."""
    to_proof = position.lexicon.length == 5 and Workbench.is_shared(position)
    contest = _Contest(Search(Budget(PROOF_BUDGET if to_proof else BUDGET)), position, guess, buckets)
    try:
        if position.allowed is not None and len(buckets[0]) > _SMALL:
            contest.start_from_the_small()
        contest.finish()
    except OutOfBudget:
        return contest.kept, False
    return contest.kept, True


class _Contest:
    """No exact value is needed: only a depth that the kept bucket needs at least, and every rival at most.

    The depth only rises, so when the budget runs out the bucket in hand is the best of all the cheaper depths.
    """

    def __init__(self, search: Search, position: Position, guess: str, buckets: list[Bucket]) -> None:
        self._search, self._position, self._guess = search, position, guess
        self.kept, self._rivals, self._depth = buckets[0], deque(buckets[1:]), 1

    def start_from_the_small(self) -> None:
        """Measure the small buckets first. In hard mode one is often the hardest, which spares refuting large ones."""
        champion, needed = None, 3
        for bucket in self._rivals:
            while len(bucket) <= _SMALL and not self._finishes(bucket, needed):
                champion, needed = bucket, needed + 1
        if champion is None:
            return
        self._rivals = deque(bucket for bucket in self._rivals if len(bucket) > _SMALL)
        while self._finishes(self.kept, needed - 1):
            if not self._rivals:
                self.kept = champion
                break
            self.kept = self._rivals.popleft()
        self._depth = needed

    def finish(self) -> None:
        rivals = self._rivals
        while rivals and len(rivals[0]) > self._depth:
            # Up to three guesses are cheap to refute, and refuting the kept bucket spares refuting a rival.
            if self._depth <= 3 and not self._finishes(self.kept, self._depth):
                self._depth += 1
            elif self._finishes(rivals[0], self._depth):
                rivals.popleft()
            else:
                if self._finishes(self.kept, self._depth):
                    self.kept = rivals.popleft()
                self._depth += 1

    def _finishes(self, bucket: Bucket, depth: int) -> bool:
        return len(bucket) <= depth or bool(self._search.within(self._position.within(self._guess, bucket), depth))
