"""Quick lower bounds on a node's total, for each guess.

A guess that splits n words into b buckets costs at least 3n - b, and one less if it is one of the words: each word
takes this guess and the next, and all but one in each bucket take a third. Its *score* is that bound less 2n - 1.
An *entry* is a place among the scores: the node's words have the first, and its columns the rest.
"""

import numpy as np

from engine.solver.compiling import kernel, step
from engine.solver.node_kernels import flag_repeats
from engine.solver.survey_kernels import Marks
from engine.solver.workspace import BLOCK, LEVELS, Node, Workspace

_PAIRED = 28  # up to this many words, comparing every pair is quicker than counting the marks
_COMMON = 63  # the marks that have a bit of their own in a 64-bit set


@kernel
def renumber(marks: Marks) -> None:
    """Renumber each guess's marks, so that the commonest have the lowest numbers. Only equality matters to a search."""
    size, width = marks.shape
    ranks = np.empty((64, max(256, size)), np.int64)
    starts = np.empty(size + 1, np.int64)
    for first in range(0, width, 64):
        lanes = min(64, width - first)
        ranks[:] = 0
        for word in range(size):
            for lane in range(lanes):
                ranks[lane, marks[word, first + lane]] += 1
        for lane in range(lanes):  # a counting sort, which turns each mark's count into its rank
            starts[:] = 0
            counts = ranks[lane]
            for mark in range(len(counts)):
                if counts[mark]:
                    starts[counts[mark] - 1] += 1
            for count in range(size - 1, -1, -1):
                starts[count] += starts[count + 1]
            for mark in range(len(counts)):
                count = counts[mark]
                if count:
                    counts[mark] = starts[count]
                    starts[count] += 1
        for word in range(size):
            for lane in range(lanes):
                marks[word, first + lane] = ranks[lane, marks[word, first + lane]]


@step
def _repeats(space: Workspace, node: Node, column: int) -> int:
    """Count the words that share their marks with an earlier one, which is n - b."""
    marks, words, seen, met, count = space.marks, space.words[node.first :], space.tally, space.notes[LEVELS], 0
    for a in range(node.size):
        met[a] = mark = marks[np.uintp(words[a]), np.uintp(column)]
        count += seen[mark]
        seen[mark] = 1
    for a in range(node.size):
        seen[np.uintp(met[a])] = 0
    space.work[0] -= 10 + 2 * node.size
    return int(count)


@step
def score_column(space: Workspace, node: Node, column: int) -> int:
    score = 1 + _repeats(space, node, column)
    for at in range(node.first, node.first + node.size):
        score -= space.own[space.words[at]] == column
    return score


@step
def score_words(space: Workspace, node: Node) -> int:
    """Score the node's words as guesses, and return the best entry. Stop at one that tells all the others apart."""
    scores, best = space.scores[node.level], 0
    for entry in range(node.size):
        scores[entry] = _repeats(space, node, space.own[space.words[node.first + entry]])
        if scores[entry] == 0:
            return entry
        if scores[entry] < scores[best]:
            best = entry
    return best


@step
def _score_by_pairs(space: Workspace, node: Node, offset: int, width: int) -> None:
    flags, scores = space.flags, space.scores[node.level, node.size + offset :]
    for i in range(width):
        scores[i], flags[i] = 1, 0
    for word in range(node.first + 1, node.first + node.size):
        flag_repeats(space, node.first, word, node.start + offset, width)
        for i in range(width):
            scores[i] += flags[i]
            flags[i] = 0
    space.work[0] -= node.size * (node.size + 12) * (32 + width * space.marks.itemsize) // 128


@step
def _score_by_sets(space: Workspace, node: Node, offset: int, width: int) -> None:
    """Gather each guess's common marks as bits. Rare marks are taken to be all different, so a score may be too low."""
    marks, words, start, last = space.marks, space.words, node.start + offset, node.first + node.size - 1
    sets, scores, one = space.spare, space.scores[node.level, node.size + offset :], np.int64(1)
    common = marks.dtype.type(_COMMON)
    for i in range(width):
        sets[i], scores[i] = 0, 1
    for at in range(node.first, last + 1, 4):
        a, b = marks[words[at], start:], marks[words[min(at + 1, last)], start:]
        c, d = marks[words[min(at + 2, last)], start:], marks[words[min(at + 3, last)], start:]
        for i in range(width):
            p, q, r, s = min(a[i], common), min(b[i], common), min(c[i], common), min(d[i], common)
            sets[i] |= one << p | one << q | one << r | one << s
    for at in range(node.first, last + 1):
        row = marks[words[at], start:]
        for i in range(width):
            scores[i] += row[i] < common
    for i in range(width):
        bits = sets[i] & (1 << _COMMON) - 1
        bits -= bits >> 1 & 0x5555555555555555  # the compiler knows these three lines as a count of bits
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333)
        scores[i] -= (bits + (bits >> 4) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56
    space.work[0] -= (node.size + 12) * (64 + width) // 5


@step
def score_columns(space: Workspace, node: Node, best: int, wanted: int) -> int:
    """Score every column, and return the best entry, which may still be `best`. Stop at a score of 1.

    The best score is exact, and so is every score under `wanted`. Any other may be too low, but is at least `wanted`.
    """
    scores = space.scores[node.level]
    for offset in range(0, node.width, 2 * BLOCK):
        width, first, is_exact = min(2 * BLOCK, node.width - offset), node.size + offset, node.size <= _PAIRED
        if is_exact:
            _score_by_pairs(space, node, offset, width)
        else:
            _score_by_sets(space, node, offset, width)
        block = scores[first:]
        lowest = block[0]
        for i in range(width):
            lowest = min(lowest, block[i])
        if lowest >= scores[best] and (is_exact or lowest >= wanted):
            continue
        for i in range(width):
            if not is_exact and block[i] < max(wanted, scores[best]):
                block[i] = 1 + _repeats(space, node, node.start + offset + i)
            if block[i] < scores[best]:
                best = first + i
        if scores[best] == 1:
            break
    return best


@step
def column_of(space: Workspace, node: Node, entry: int) -> int:
    return int(space.own[space.words[node.first + entry]]) if entry < node.size else node.start + entry - node.size


@step
def list_entries(space: Workspace, node: Node, wanted: int) -> int:
    """List as untried the entries that score under `wanted`, the lowest first. Return how many there are."""
    scores, starts, untried, found = space.scores[node.level], space.tally, space.untried[node.level], space.spare
    count = 0
    for entry in range(node.size + node.width):
        found[np.uintp(count)] = entry
        count += scores[entry] < wanted
    for entry in found[:count]:
        starts[scores[entry]] += 1
    place = 0
    for score in range(wanted):
        starts[score], place = place, place + starts[score]
    for entry in found[:count]:
        untried[starts[scores[entry]]] = entry
        starts[scores[entry]] += 1
    for score in range(wanted):
        starts[score] = 0
    space.work[0] -= node.width + 6 * count
    return count
