"""The steps that the searches share: remembering a node, splitting it by a guess, and going down into a bucket."""

import numpy as np

from engine.solver.compiling import step
from engine.solver.survey_kernels import Longs
from engine.solver.workspace import LEVELS, Node, Workspace

_MIX = 0x1E3779B97F4A7C15


@step
def first_spare(space: Workspace, node: Node) -> int:
    """The first column that neither the node nor any node above it is using."""
    return int(max(node.start + node.width, space.room[0]))


@step
def must_stop(space: Workspace, node: Node) -> bool:
    no_room = node.level >= LEVELS - 1 or (node.hard and first_spare(space, node) + node.width > space.room[1])
    return bool(no_room or space.work[0] < 0 or space.work[1])


@step
def memo_key(space: Workspace, node: Node, question: int) -> int:
    key = (node.legal + 2 * question + node.hard) * _MIX
    for at in range(node.first, node.first + node.size):
        key += space.keys[space.guesses[space.own[space.words[at]]]]
    return key


@step
def part_of(node: Node, first: int, size: int, hard: bool) -> Node:
    """Some of the stacked words, with the node's guesses and its room."""
    return Node(first, size, node.start, node.width, node.legal, node.free, node.level, hard)


@step
def swap(numbers: Longs, one: int, other: int) -> None:
    numbers[one], numbers[other] = numbers[other], numbers[one]


@step
def split(space: Workspace, node: Node, column: int, least: int) -> int:
    """Stack up the buckets of `least` words or more, the largest first, from `node.free`. Gives their number."""
    marks, words, sizes, tally, free = space.marks, space.words, space.sizes, space.tally, node.free
    met, found = space.notes[LEVELS], 0
    for a in range(node.size):
        met[a] = marks[words[node.first + a], column]
        tally[met[a]] += 1
        if tally[met[a]] == least:
            sizes[free + found] = met[a]
            found += 1
    for unsorted in range(free + 1, free + found):
        bucket = unsorted
        while bucket > free and tally[sizes[bucket]] > tally[sizes[bucket - 1]]:
            swap(sizes, bucket, bucket - 1)
            bucket -= 1
    place = free
    for bucket in range(free, free + found):  # a listed mark's tally becomes its next place, negated
        mark = sizes[bucket]
        sizes[bucket], tally[mark] = tally[mark], -place
        place += sizes[bucket]
    for a in range(node.size):
        if tally[met[a]] < 0:
            words[-tally[met[a]]] = words[node.first + a]
            tally[met[a]] -= 1
    for a in range(node.size):
        tally[met[a]] = 0
    space.work[0] -= 300 + 14 * node.size
    return found


@step
def copy_columns(space: Workspace, first: int, size: int, start: int, width: int) -> None:
    """Fill some spare columns, for some stacked words. Until then, `space.guesses` holds the columns to copy from."""
    sources = space.guesses[start : start + width]
    for at in range(first, first + size):
        row = space.marks[space.words[at]]
        for i in range(width):
            row[np.uintp(start + i)] = row[np.uintp(sources[i])]
    for i in range(width):
        sources[i] = space.guesses[sources[i]]
    space.work[0] -= 2 * size * width


@step
def descend(space: Workspace, node: Node, column: int, first: int, size: int) -> Node:
    """The node for one of the buckets that `split` stacked up.

    In hard mode it gets the guesses that stay legal, less those that could never split it.
    """
    free, level = node.free + node.size, node.level + 1
    if not node.hard:
        return Node(first, size, node.start, node.width, node.legal, free, level, node.hard)
    (letters, counts, letter_sets, _), guesses, marks = space.spelling, space.guesses, space.marks
    played, answer = guesses[column], guesses[space.own[space.words[first]]]
    tested = letter_sets[played]
    start, width, legal = first_spare(space, node), 0, 0
    for source in range(node.start, node.start + node.width):
        guess = guesses[source]
        if (letter_sets[guess] ^ letter_sets[answer]) & tested:
            continue
        fits = True  # two words get the same marks if they have the same greens, and as many of each letter played
        for place in range(letters.shape[1]):
            letter = letters[played, place]
            copies = counts[letter, played]
            fits &= (letters[guess, place] == letter) == (letters[answer, place] == letter)
            fits &= min(counts[letter, guess], copies) == min(counts[letter, answer], copies)
        other = first + size - 1
        while fits and other > first and marks[space.words[other], source] == marks[space.words[first], source]:
            other -= 1
        if fits and other > first:
            guesses[start + width] = source
            width += 1
    copy_columns(space, first, size, start, width)
    for column in range(start, start + width):
        legal += space.keys[guesses[column]]
    space.work[0] -= 200 + 3 * node.width + 30 * width
    return Node(first, size, start, width, legal, free, level, node.hard)


@step
def flag_repeats(space: Workspace, first: int, word: int, start: int, width: int) -> None:
    """Raise the flag of each guess that gives `words[word]` the marks of a word from `words[first]` up to it."""
    marks, words, flags, last = space.marks, space.words, space.flags, word - 1
    own = marks[words[word], start:]
    for at in range(first, word, 4):
        a, b = marks[words[at], start:], marks[words[min(at + 1, last)], start:]
        c, d = marks[words[min(at + 2, last)], start:], marks[words[min(at + 3, last)], start:]
        for i in range(width):
            flags[i] |= (own[i] == a[i]) | (own[i] == b[i]) | (own[i] == c[i]) | (own[i] == d[i])
