"""The fewest guesses summed over a node's words, by branch and bound. `bound_kernels` has the bounds."""

from engine.solver.bound_kernels import column_of, list_entries, score_column, score_columns, score_words
from engine.solver.compiling import lean_kernel, step
from engine.solver.narrowing_kernels import narrowed
from engine.solver.node_kernels import descend, memo_key, must_stop, split
from engine.solver.workspace import UNDECIDED, Node, Workspace

GUESS_BITS = 32  # a result is a total, shifted by this, plus the guess that reaches it
ONLY_A_BOUND = (1 << GUESS_BITS) - 1  # in place of the guess: the total is at least this
ANY_COLUMN = -1
_TINY = 8  # words: one of so few is usually the best guess, and that is quicker to see than to look up
_SMALL = 16  # words: such nodes have their own half of the memo, so that they do not push out the costly ones
_NARROWED_CELLS, _NARROWED_WIDTH = 1000, 200  # narrowing pays from this many words times guesses to try, and columns
_FIRST_SHARE = 1.5  # a bucket is first asked for this many times its fair share, and twice as much in each later pass


@step
def _doubt(size: int, result: int) -> float:
    """Estimate, in no fixed unit, how far a bucket's total is above its bound. It is 0 if the total is known."""
    score = (result >> GUESS_BITS) - 2 * size + 1
    return 0.0 if result & ONLY_A_BOUND != ONLY_A_BOUND else (min(score, size) / size) ** 3 * size


@step
def _list_hopeful(space: Workspace, node: Node, below: int, may_narrow: bool) -> tuple[Node, int, int]:
    """List the entries whose bound is under `below`. Return the node, perhaps narrowed, its best entry, and the count.

    None is listed if the best scores 1 or less. Then no bucket has more than two words, so the bound is the total.
    """
    scores, wanted = space.scores[node.level], min(below - 2 * node.size + 1, node.size)
    while True:
        best = score_words(space, node)
        if scores[best] > 1:
            best = score_columns(space, node, best, wanted)
        count = list_entries(space, node, wanted) if 1 < scores[best] < wanted else 0
        if not may_narrow or count * node.size < _NARROWED_CELLS or node.width < _NARROWED_WIDTH:
            return node, best, count
        node, may_narrow = narrowed(space, node), False


@lean_kernel
def least_total(space: Workspace, node: Node, below: int, tries: int, opener: int) -> int:
    """Return the node's total with its guess if that is under `below`, and otherwise perhaps only a bound of `below`.

    Each node tries only its `tries` best-looking guesses, or with 0 all that could win. This one tries only the column
    `opener`, unless that is `ANY_COLUMN`.

    A guess's bound rises in three stages, until it reaches `below`:

    1. No guess splits a bucket in more ways than it splits the node, so the bucket scores at least its size less
       `most_buckets`. A guess that is not one of the words may make one bucket more, but it also scores one more.
    2. Each bucket has its quick bound.
    3. The buckets are searched. It is far cheaper to show that each is somewhat above its bound than to solve one
       exactly, so each is asked for only a share of what is missing.
    """
    if must_stop(space, node):
        return UNDECIDED
    scores, results, sizes = space.scores[node.level], space.notes[node.level], space.sizes[node.free :]
    floor, chosen, count, most_buckets = 2 * node.size - 1, ONLY_A_BOUND, 1, node.size
    if opener == ANY_COLUMN and node.size <= _TINY:
        best = score_words(space, node)
        if scores[best] <= 1:
            return int((floor + scores[best] << GUESS_BITS) + space.guesses[column_of(space, node, best)])
    any_column = opener | ANY_COLUMN  # as a constant, it would make Numba compile this kernel a second time
    key = memo_key(space, node, -tries)  # each number of tries has its own results
    slot = space.memo[key & (len(space.memo) - 2) | (node.size > _SMALL)]
    if opener == ANY_COLUMN:
        known = slot[1]  # a slot's halves are XORed, so one that another thread has half written matches no key
        space.work[0] -= 100
        if slot[0] ^ known == key and (known & ONLY_A_BOUND != ONLY_A_BOUND or known >> GUESS_BITS >= below):
            return int(known)
        node, best, count = _list_hopeful(space, node, below, not (node.hard or tries))
        if scores[best] <= 1:
            below, chosen = floor + scores[best], space.guesses[column_of(space, node, best)]
        below, most_buckets = max(below, floor + scores[best]), node.size - scores[best]
    for tried in range(min(count, tries or count)):
        if opener == ANY_COLUMN:
            entry = space.untried[node.level, tried]
            column, total = column_of(space, node, entry), floor + scores[entry]
        else:
            column, total = opener, floor + score_column(space, node, opener)
        if total >= below:
            break
        buckets, end, doubt, share = split(space, node, column, 3), node.free, 0.0, _FIRST_SHARE
        for bucket in range(buckets):
            total += max(0, sizes[bucket] - most_buckets)
        for bucket in range(buckets):
            if total >= below:
                break
            size = sizes[bucket]  # every total is above this, so asking for one under it gives the quick bound
            result = least_total(space, descend(space, node, column, end, size), size, tries, any_column)
            if result == UNDECIDED:
                return UNDECIDED
            total += (result >> GUESS_BITS) - (2 * size - 1) - max(0, size - most_buckets)
            results[bucket], end, doubt = result, end + size, doubt + _doubt(size, result)
        while total < below and doubt > 0:
            first, rest, doubt = end, doubt, 0.0
            for bucket in range(buckets - 1, -1, -1):  # the smallest first, since what they add comes cheapest
                size, bound = sizes[bucket], results[bucket] >> GUESS_BITS
                first, own = first - size, _doubt(size, results[bucket])
                if total < below and own > 0:
                    asked = bound + min(
                        below - total, 1 + int((below - total) * min(1.0, share * own / max(rest, own)))
                    )
                    child = descend(space, node, column, first, size)
                    result = least_total(space, child, asked, tries, any_column)
                    if result == UNDECIDED:
                        return UNDECIDED
                    total += (result >> GUESS_BITS) - bound
                    results[bucket], rest, doubt = result, rest - own, doubt + _doubt(size, result)
            share *= 2
        if total < below:
            below, chosen = total, space.guesses[column]
    result = (below << GUESS_BITS) + chosen
    if opener == ANY_COLUMN:
        slot[0], slot[1] = key ^ result, result
    return int(result)
