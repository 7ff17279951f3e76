"""The perfect opponent's choice: the bucket that needs the most guesses, and among those the classic one."""

from collections import deque

from engine.position import Bucket, Position
from engine.solver.budget import SECOND, Budget, OutOfBudget
from engine.solver.search import Search

BUDGET = 1.0 * SECOND
PROOF_BUDGET = 20 * SECOND  # five letters, normal mode: a stop for a host's huge lists, far beyond any usual game


def hardest_bucket(position: Position, guess: str, buckets: list[Bucket]) -> tuple[Bucket, bool]:
    """Choose among `buckets`, which are in the classic order, and say whether the choice is proved.

    No exact value is needed: only a depth that the kept bucket needs at least, and every rival at most. The depth
    rises one step at a time, so when the budget runs out the bucket in hand is the best of all the cheaper depths.
    """
    to_proof = position.lexicon.length == 5 and position.allowed is None
    search = Search(Budget(PROOF_BUDGET if to_proof else BUDGET))

    def finishes(bucket: Bucket, depth: int) -> bool:
        return len(bucket) <= depth or search.within(position.within(guess, bucket), depth) is not None

    kept, rivals, depth = buckets[0], deque(buckets[1:]), 1
    try:
        while rivals and len(rivals[0]) > depth:
            if depth <= 3 and not finishes(kept, depth):  # cheap to refute, and it spares refuting a rival
                depth += 1
            elif finishes(rivals[0], depth):
                rivals.popleft()
            else:
                if finishes(kept, depth):
                    kept = rivals.popleft()
                depth += 1
    except OutOfBudget:
        return kept, False
    return kept, True
