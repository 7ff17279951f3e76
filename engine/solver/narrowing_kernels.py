"""Drop the guesses that another guess makes needless, which in normal mode changes no total.

A guess's marks answer two kinds of *question* about a word: has it this letter in this place, and has it so many copies
of this letter? A question that all of a node's words answer alike tells nothing. If one guess asks every telling
question that another asks, it splits the words at least as finely, so the other is needless, here and further down.
"""

import numpy as np

from engine.solver.compiling import step
from engine.solver.node_kernels import copy_columns, first_spare
from engine.solver.workspace import Node, Workspace

# The kept guesses come in groups of 256. For each group and question, four 64-bit numbers say which guesses ask it.
_NUMBERS = 4
_GROUP = 64 * _NUMBERS


@step
def _number_questions(space: Workspace, node: Node) -> int:
    """Number the telling questions from 1, in `space.questions`. Those that split the words alike share a number."""
    asked, numbers, distinct, whole, count = space.spelling.questions, space.questions, space.spare, 0, 0
    for question in range(len(numbers)):
        numbers[question] = 0
    for at in range(node.first, node.first + node.size):  # a word answers yes to just the questions that it asks
        word = space.guesses[space.own[space.words[at]]]
        whole += space.keys[word]
        for question in asked[word]:
            numbers[question] += space.keys[word]
    distinct[0] = min(0, whole)  # a split is named by the lower of its two sides' hashes; this one tells nothing
    for question in range(len(numbers)):
        distinct[count + 1], number = min(numbers[question], whole - numbers[question]), 0
        while distinct[number] != distinct[count + 1]:
            number += 1
        numbers[question], count = number, max(count, number)
    return count + 1


@step
def _list_by_questions(space: Workspace, node: Node) -> None:
    """List the columns as untried, those that ask the most telling questions first."""
    asked, counts, starts = space.spelling.questions, space.flags, space.tally
    for i in range(node.width):
        count = 0
        for question in asked[space.guesses[node.start + i]]:
            count += space.questions[question] > 0
        counts[i] = count
        starts[count] += 1
    place = 0
    for count in range(asked.shape[1], -1, -1):
        starts[count], place = place, place + starts[count]
    for i in range(node.width):
        space.untried[node.level, starts[counts[i]]] = node.start + i
        starts[counts[i]] += 1
    for count in range(asked.shape[1] + 1):
        starts[count] = 0


@step
def narrowed(space: Workspace, node: Node) -> Node:
    """Return the node with only the guesses that it needs, copied to spare columns. If those run out, keep them all."""
    asked, guesses, askers, own = space.spelling.questions, space.guesses, space.askers, space.spare
    start, width, stride = first_spare(space, node), 0, _NUMBERS * _number_questions(space, node)
    _list_by_questions(space, node)
    for column in space.untried[node.level, : node.width]:
        count = 0
        for question in asked[guesses[column]]:
            own[count] = _NUMBERS * space.questions[question]
            count += space.questions[question] > 0
        is_needed, group = count > 0, 0
        while is_needed and group * _GROUP < width:
            a = b = c = d = -1
            for i in range(count):
                at = np.uintp(group * stride + own[i])
                a, b, c, d = a & askers[at], b & askers[at + 1], c & askers[at + 2], d & askers[at + 3]
            is_needed, group = (a | b | c | d) == 0, group + 1
        space.work[0] -= 25 + 2 * group * count
        if not is_needed:
            continue
        base = width // _GROUP * stride
        if start + width == space.room[1] or base + stride > len(askers):
            return node
        for i in range(stride * (width % _GROUP == 0)):
            askers[base + i] = 0
        for i in range(count):
            askers[base + own[i] + width % _GROUP // 64] |= 1 << width % 64
        guesses[start + width] = column
        width += 1
    copy_columns(space, node.first, node.size, start, width)
    return Node(node.first, node.size, start, width, node.legal, node.free, node.level, node.hard)
