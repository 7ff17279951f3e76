"""A node that cannot be finished in time has a *core*: some of its words that already cannot.

A kernel that fails moves the core to the front of the node's words, and returns its size, negated. Every guess that
would leave a core in one bucket fails too, so most guesses are struck out without being tried.
"""

import numpy as np

from engine.solver.compiling import step
from engine.solver.node_kernels import swap
from engine.solver.survey_kernels import Marks
from engine.solver.workspace import Node, Workspace

_FAILED = -(1 << 63)  # in the memo, the sign bit


@step
def front_core(space: Workspace, node: Node) -> int:
    """Fail, with the words whose note at this level is set as the core."""
    size, noted = 0, space.notes[node.level]
    for at in range(node.first, node.first + node.size):
        if noted[space.words[at]]:
            swap(space.words, at, node.first + size)
            size += 1
    return -size


@step
def remember_core(space: Workspace, node: Node, size: int) -> int:
    """A failure as the memo holds it: a bit for each word. Words share bits, but a core with more is still a core."""
    bits = _FAILED
    for at in range(node.first, node.first + size):
        bits |= 1 << space.guesses[space.own[space.words[at]]] % 63
    return bits


@step
def recall_core(space: Workspace, node: Node, bits: int) -> int:
    for at in range(node.first, node.first + node.size):
        space.notes[node.level, space.words[at]] = bits >> space.guesses[space.own[space.words[at]]] % 63 & 1
    return front_core(space, node)


@step
def flag_together(space: Workspace, core: Node, like: Marks) -> None:
    """Flag just the guesses that give all of the core's words the marks in `like`."""
    marks, words, flags, last = space.marks, space.words, space.flags, core.first + core.size - 1
    for i in range(core.width):
        flags[i] = 1
    for at in range(core.first, last + 1, 2):
        one, other = marks[words[at], core.start :], marks[words[min(at + 1, last)], core.start :]
        for i in range(core.width):
            flags[i] &= (one[i] == like[i]) & (other[i] == like[i])
    space.work[0] -= (2 + core.size) * (400 + core.width * marks.itemsize) // 20


@step
def flag_too_slow(space: Workspace, core: Node, depth: int) -> None:
    """Flag also the guesses that take too few words out of the core for `depth` guesses to finish it.

    No later guess takes more words out of a bucket than the best guess takes out of them all. So a corridor is slow.
    """
    marks, words, start = space.marks, space.words[core.first :], core.start
    alike, largest = space.scores[core.level], space.scores[core.level + 1]
    for i in range(core.width):
        largest[i] = alike[i] = 1
    for word in range(1, core.size):
        own = marks[words[word], start:]
        for earlier in range(word):
            other = marks[words[earlier], start:]
            for i in range(core.width):
                alike[i] += own[i] == other[i]
        for i in range(core.width):
            largest[i], alike[i] = max(largest[i], alike[i]), 1
    least = largest[0]
    for i in range(core.width):
        least = min(least, largest[i])
    most = np.uint16(1 + (depth - 2) * (core.size - least))
    for i in range(core.width):
        space.flags[i] |= largest[i] > most
    space.work[0] -= core.size * (core.size + 6) * (300 + core.width) // 20
