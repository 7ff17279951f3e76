"""The fewest guesses summed over a node's words, by branch and bound.

A guess that splits n words into b buckets costs at least 3n - b, and one less if it is one of the words: each word
takes this guess and the next, and all but one in each bucket take a third.
"""

from engine.solver.compiling import lean_kernel, step
from engine.solver.node_kernels import descend, flag_repeats, memo_key, must_stop, split
from engine.solver.workspace import BLOCK, UNDECIDED, Node, Workspace

GUESS_BITS = 32  # a result is a total, shifted by this, plus the guess that reaches it
ONLY_A_BOUND = (1 << GUESS_BITS) - 1  # in place of the guess: the total is at least this


@step
def _score_words(space: Workspace, node: Node) -> int:
    """Score each of the node's words, as a guess, by its bound less 2n - 1. Gives the first with the lowest."""
    marks, words, seen, scores = space.marks, space.words[node.first :], space.tally, space.scores[node.level]
    best = 0
    for guess in range(node.size):
        column, repeats = space.own[words[guess]], 0
        for a in range(node.size):
            repeats += seen[marks[words[a], column]]
            seen[marks[words[a], column]] = 1
        for a in range(node.size):
            seen[marks[words[a], column]] = 0
        space.work[0] -= 3 * node.size
        scores[guess] = repeats
        if repeats == 0:
            return guess
        if repeats < scores[best]:
            best = guess
    return best


@step
def _score_columns(space: Workspace, node: Node) -> int:
    """Likewise for every guess, after the words' scores. It stops at one that tells all the words apart."""
    flags, best, least = space.flags, 0, 0xFFFF
    for offset in range(0, node.width, 2 * BLOCK):
        width, scores = min(2 * BLOCK, node.width - offset), space.scores[node.level, node.size + offset :]
        for i in range(width):
            scores[i], flags[i] = 1, 0
        for word in range(node.first + 1, node.first + node.size):
            flag_repeats(space, node.first, word, node.start + offset, width)
            for i in range(width):
                scores[i] += flags[i]
                flags[i] = 0
        space.work[0] -= node.size * (node.size + 12) * (32 + width * space.marks.itemsize) // 128
        lowest = scores[0]
        for i in range(width):
            lowest = min(lowest, scores[i])
        if lowest < least:
            best, least = offset, lowest
            while scores[best - offset] != lowest:
                best += 1
        if least == 1:
            break
    return best


@lean_kernel
def least_total(space: Workspace, node: Node, below: int, tries: int) -> int:
    """The node's total with its guess if that is under `below`, and otherwise perhaps only a bound, no less than it.

    Each node, of three words or more, tries only the `tries` best-looking guesses, or with 0 all that could win.
    """
    if must_stop(space, node):
        return UNDECIDED
    key = memo_key(space, node, -tries)
    slot = space.memo[key & (len(space.memo) - 1)]
    space.work[0] -= 100
    if slot[0] == key and (slot[1] & ONLY_A_BOUND != ONLY_A_BOUND or slot[1] >> GUESS_BITS >= below):
        return int(slot[1])
    words, scores, bounds, floor = space.words, space.scores[node.level], space.notes[node.level], 2 * node.size - 1
    entry = _score_words(space, node)
    if scores[entry] > 1:
        other = node.size + _score_columns(space, node)
        entry = other if scores[other] < scores[entry] else entry
    score, chosen, tried = int(scores[entry]), ONLY_A_BOUND, 0
    if score <= 1:  # no bucket has more than two words, so the bound is met
        column = space.own[words[node.first + entry]] if entry < node.size else node.start + entry - node.size
        below, chosen = floor + score, space.guesses[column]
    below = max(below, floor + score)
    while floor + score < below and (tried < tries or not tries):
        if scores[entry] == score:
            column = space.own[words[node.first + entry]] if entry < node.size else node.start + entry - node.size
            buckets, total = split(space, node, column, 3), floor + score
            if buckets and space.sizes[node.free] == node.size:
                total = below
            # First every bucket's quick bound, which is mostly enough to drop the guess; then their exact totals.
            for visit in range(2 * buckets):
                bucket = visit % buckets
                if total >= below:
                    break
                if bucket == 0:
                    first = node.free
                size = space.sizes[node.free + bucket]
                total -= bounds[bucket] if visit >= buckets else 2 * size - 1
                child = descend(space, node, column, first, size)
                result = least_total(space, child, below - total if visit >= buckets else 0, tries)
                if result == UNDECIDED:
                    return UNDECIDED
                bounds[bucket] = result >> GUESS_BITS
                total += bounds[bucket]
                first += size
            if total < below:
                below, chosen = total, space.guesses[column]
            tried += 1
        entry += 1
        if entry == node.size + node.width:
            entry, score = 0, score + 1
            space.work[0] -= node.width
    slot[0], slot[1] = key, (below << GUESS_BITS) + chosen
    return int(slot[1])
