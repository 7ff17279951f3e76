"""Whether two guesses are sure to finish: the first must tell every word apart."""

import numpy as np

from engine.marks import Bytes
from engine.solver.compiling import lean_kernel, step
from engine.solver.core_kernels import flag_together, front_core, recall_core, remember_core
from engine.solver.node_kernels import flag_repeats, memo_key, part_of, swap
from engine.solver.survey_kernels import Marks
from engine.solver.workspace import BLOCK, LEVELS, UNDECIDED, Node, Workspace

_SIEVED = 8
_REMEMBERED = 12  # the same few corridors fail in many buckets, so a failure is remembered by its first words


@step
def _cluster(space: Workspace, node: Node) -> None:
    """Move to the front the words that are hardest to tell apart: the closest pair, then those closest to them."""
    closeness, words, pull = space.closeness, space.words[node.first :], space.notes[LEVELS]
    seed, best = 0, -1
    for a in range(min(node.size, 40)):
        for b in range(a):
            if closeness[words[a], words[b]] > best:
                seed, best = a, closeness[words[a], words[b]]
    words[0], words[seed] = words[seed], words[0]
    for a in range(node.size):
        pull[a] = 0
    for front in range(1, min(node.size, 3 * _SIEVED)):
        nearest = front
        for a in range(front, node.size):
            near = np.int64(closeness[words[front - 1], words[a]])
            pull[a] += near * near
            if pull[a] > pull[nearest]:
                nearest = a
        swap(words, front, nearest)
        swap(pull, front, nearest)
    space.work[0] -= 300 + 3 * node.size * min(node.size, 40)


@step
def _sieve(space: Workspace, node: Node, start: int, width: int) -> None:
    """Flag the guesses in one block that fail to tell the first eight words apart."""
    marks, words, flags = space.marks, space.words[node.first :], space.flags
    if node.size < _SIEVED:
        for i in range(width):
            flags[i] = 0
        for word in range(node.first + 1, node.first + node.size):
            flag_repeats(space, node.first, word, start, width)
        return
    r0, r1, r2, r3 = marks[words[0], start:], marks[words[1], start:], marks[words[2], start:], marks[words[3], start:]
    r4, r5, r6, r7 = marks[words[4], start:], marks[words[5], start:], marks[words[6], start:], marks[words[7], start:]
    for i in range(width):
        a, b, c, d, e, f, g, h = r0[i], r1[i], r2[i], r3[i], r4[i], r5[i], r6[i], r7[i]
        clash = (a == b) | (a == c) | (a == d) | (a == e) | (a == f) | (a == g) | (a == h)
        clash |= (b == c) | (b == d) | (b == e) | (b == f) | (b == g) | (b == h) | (g == h)
        clash |= (c == d) | (c == e) | (c == f) | (c == g) | (c == h) | (f == g) | (f == h)
        flags[i] = clash | (d == e) | (d == f) | (d == g) | (d == h) | (e == f) | (e == g) | (e == h)


@step
def separator(space: Workspace, node: Node) -> int:
    """A guess that tells all of the node's words apart. The most alike go first, since they fail the most guesses."""
    marks, words, flags, seen = space.marks, space.words[node.first :], space.flags, space.tally
    in_core = space.notes[node.level]
    if node.size > _SIEVED:
        _cluster(space, node)
    head = part_of(node, node.first, min(node.size, _REMEMBERED), node.hard)
    key = memo_key(space, head, 2)
    slot = space.memo[key & (len(space.memo) - 1)]
    if slot[0] == key:
        return recall_core(space, head, slot[1])
    reach = 0
    for a in range(node.size):
        in_core[words[a]] = a < _SIEVED
    for start in range(node.start, node.start + node.width, BLOCK):
        width = min(BLOCK, node.start + node.width - start)
        _sieve(space, node, start, width)
        space.work[0] -= 100 + width * marks.itemsize // 2
        every = np.uint8(1)
        for i in range(width):
            every &= flags[i]
        for i in range(0 if every else width):
            if flags[i]:
                continue
            a, column = 0, start + i
            while a < node.size and not seen[marks[words[a], column]]:
                seen[marks[words[a], column]] = a + 1
                a += 1
            if a < node.size:
                in_core[words[a]] = in_core[words[seen[marks[words[a], column]] - 1]] = 1
                reach = max(reach, a)
            for b in range(a):
                seen[marks[words[b], column]] = 0
            space.work[0] -= 20 + 3 * a
            if a == node.size:
                return int(space.guesses[column])
    failure = front_core(space, node)
    if reach < head.size:
        slot[0], slot[1] = key, remember_core(space, node, -failure)
    return failure


@lean_kernel
def keep_finishers(space: Workspace, node: Node, kept: Marks, hopeful: Bytes) -> int:
    """Leave `hopeful` set for just the guesses whose bucket with the marks in `kept` two more guesses finish."""
    for column in range(node.width):
        if not hopeful[column]:
            continue
        if space.work[0] < 0 or space.work[1]:
            return UNDECIDED
        size = 0
        for at in range(node.first, node.first + node.size):
            space.words[node.free + size] = space.words[at]
            size += space.marks[space.words[at], column] == kept[column]
        space.work[0] -= 4 * node.size
        found = separator(space, part_of(node, node.free, size, node.hard))
        if found < 0:
            flag_together(space, part_of(node, node.free, -found, node.hard), kept)
            for other in range(node.width):
                hopeful[other] &= space.flags[other] ^ 1
    return 0


@lean_kernel
def flag_contenders(space: Workspace, node: Node, kept: Marks, hopeful: Bytes) -> int:
    """Set `hopeful` for the guesses whose bucket with the code in `kept` beats the grey one, and so might be kept."""
    lead, last = space.scores[0], node.first + node.size
    for i in range(node.width):
        lead[i] = node.size
    for at in range(node.first, last):
        row = space.marks[space.words[at]]
        for i in range(node.width):
            lead[i] += np.int8((row[i] == kept[i]) - (row[i] == 0))
    for i in range(node.width):
        hopeful[i] = (lead[i] > node.size) | (kept[i] == 0)  # a tie goes to the grey bucket
    space.work[0] -= node.size * node.width // 8
    return 0
