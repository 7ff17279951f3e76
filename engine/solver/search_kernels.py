"""Whether so many guesses are sure to finish. `core_kernels` says how a failure is returned."""

import numpy as np

from engine.solver.compiling import lean_kernel, step
from engine.solver.core_kernels import flag_together, flag_too_slow, front_core, recall_core, remember_core
from engine.solver.node_kernels import descend, memo_key, must_stop, part_of, split
from engine.solver.separator_kernels import separator
from engine.solver.workspace import UNDECIDED, Node, Workspace

_SAMPLE, _PARTNERS = 28, 8  # for ordering the guesses: so many words, each paired with so many others
_SMALL_CORE = 32
_COLUMN = (1 << 32) - 1  # an untried guess is its score, shifted past these bits, and its column
# A guess's trials, the cheapest first. The first is by the normal rules, which are never harder than hard mode's.
_CORE, _CORE_IN_HARD_MODE, _EVERY_WORD = range(3)


@step
def _list_guesses(space: Workspace, node: Node) -> None:
    """List every guess as untried, scored by the pairs of words that it fails to tell apart."""
    marks, words, scores, start = space.marks, space.words[node.first :], space.scores[node.level], node.start
    size, sampled, untried = node.size, min(node.size, _SAMPLE), space.untried[node.level]
    for i in range(node.width):
        scores[i] = space.flags[i] = 0
    for word in range(1, sampled):
        own = marks[words[word * size // sampled], start:]
        for at in range(max(0, word - _PARTNERS), word, 4):  # the word itself makes up a four: all scores gain alike
            a, b = marks[words[at * size // sampled], start:], marks[words[(at + 1) * size // sampled], start:]
            c = marks[words[min(at + 2, word) * size // sampled], start:]
            d = marks[words[min(at + 3, word) * size // sampled], start:]
            for i in range(node.width):
                scores[i] += np.uint8((own[i] == a[i]) + (own[i] == b[i]) + (own[i] == c[i]) + (own[i] == d[i]))
            space.work[0] -= 60 + node.width * marks.itemsize // 5
    for i in range(node.width):
        untried[i] = (np.int64(scores[i]) << 32) + i


@step
def _strike_flagged(space: Workspace, node: Node, count: int) -> tuple[int, int]:
    """Drop the flagged guesses from the `count` untried ones. Gives how many are left, and the best one's column."""
    untried, left, best = space.untried[node.level], 0, 1 << 62
    for at in range(count):
        guess = untried[at]
        struck = np.int64(space.flags[np.uintp(guess & _COLUMN)])
        untried[np.uintp(left)] = guess
        left += 1 - int(struck)
        best = min(best, guess | struck << 62)
    space.work[0] -= 2 * count
    return left, best & _COLUMN


@step
def _flag_alike(space: Workspace, core: Node, count: int) -> None:
    """Flag the untried guesses that keep the core in one bucket. Once they are few, only they are looked at."""
    marks, words = space.marks, space.words[core.first :]
    if count * 24 > core.width:
        flag_together(space, core, marks[words[0], core.start :])
        return
    for at in range(count):
        i, word = space.untried[core.level, at] & _COLUMN, core.size - 1
        while word and marks[words[word], core.start + i] == marks[words[0], core.start + i]:
            word -= 1
        space.flags[i] = word == 0
    space.work[0] -= 12 * count


@lean_kernel
def within(space: Workspace, node: Node, depth: int) -> int:
    """A guess that is sure to finish the node within `depth` guesses. The node has more words than that.

    The words that beat earlier guesses are the node's core so far. Each guess meets them first, and mostly fails there
    at little cost; only one that gets past them meets all the words. So the core grows no more than it must.
    """
    if must_stop(space, node):
        return UNDECIDED
    if depth == 2:
        return separator(space, node)
    key = memo_key(space, node, depth)
    slot = space.memo[key & (len(space.memo) - 1)]
    if slot[0] == key:
        return int(slot[1]) if slot[1] >= 0 else recall_core(space, node, slot[1])
    words, in_core = space.words, space.notes[node.level]
    for at in range(node.first, node.first + node.size):
        in_core[words[at]] = 0
    _list_guesses(space, node)
    (count, best), known, trial = _strike_flagged(space, node, node.width), 0, _EVERY_WORD
    while count:
        column, first, found = node.start + best, node.free, 0
        part = part_of(node, node.first, node.size if trial == _EVERY_WORD else known, node.hard and trial != _CORE)
        for bucket in range(node.free, node.free + split(space, part, column, depth)):
            size = space.sizes[bucket]
            found = -size if size == node.size else within(space, descend(space, part, column, first, size), depth - 1)
            if found < 0:
                break
            first += size
        if found == UNDECIDED:
            return UNDECIDED
        if found >= 0 and trial == _EVERY_WORD:
            slot[0], slot[1] = key, space.guesses[column]
            return int(space.guesses[column])
        if found >= 0:
            trial = _CORE_IN_HARD_MODE if node.hard and trial == _CORE else _EVERY_WORD
            continue
        if part.hard:  # another guess that keeps those words together may leave better ones legal
            for i in range(node.width):
                space.flags[i] = i == best
        else:
            _flag_alike(space, part_of(node, first, -found, part.hard), count)
        if trial == _EVERY_WORD:
            for at in range(first, first - found):
                in_core[words[at]] = 1
            known = -front_core(space, node)
            if known <= _SMALL_CORE and (depth > 3 or node.hard):
                flag_too_slow(space, part_of(node, node.first, known, node.hard), depth)
        count, best = _strike_flagged(space, node, count)
        # Deeper than three, the normal rules are quicker to refute on a whole bucket than on the core's part of it.
        trial = _CORE if node.hard or depth == 3 else _EVERY_WORD
    slot[0], slot[1] = key, remember_core(space, node, known)
    return -known
