"""Kernels that decide whether two or three guesses are sure to finish. They read the arrays of a `Table`."""

import numpy as np
from numpy.typing import NDArray

from engine.marks import Bytes, Indices
from engine.solver.compiling import kernel, step

Longs = NDArray[np.int64]

NO, UNDECIDED = -1, -2
_NO_LEGAL = -3  # some guess would do, but hard mode forbids it
_CLUSTER = 8
_BLOCK = 1024


@step
def _code(guesses: Bytes, g: int, words: Bytes, w: int) -> int:
    code = 0
    for place in range(guesses.shape[1]):
        letter = guesses[g, place]
        spare = 0
        for other in range(guesses.shape[1]):
            if words[w, other] != guesses[g, other]:
                spare += words[w, other] == letter
                spare -= other < place and guesses[g, other] == letter
        code = code * 3 + (2 if words[w, place] == letter else 1 if spare > 0 else 0)
    return code


@step
def _cluster(closeness: Bytes, bucket: Indices, size: int, pull: Longs) -> None:
    """Move to the front the words that are hardest to tell apart: the closest pair, then those closest to them."""
    seed, best = 0, -1
    for a in range(min(size, 40)):
        for b in range(a):
            if closeness[bucket[a], bucket[b]] > best:
                seed, best = a, closeness[bucket[a], bucket[b]]
    bucket[0], bucket[seed] = bucket[seed], bucket[0]
    for a in range(size):
        pull[a] = 0
    for front in range(1, min(size, 3 * _CLUSTER)):
        nearest = front
        for a in range(front, size):
            near = np.int64(closeness[bucket[front - 1], bucket[a]])
            pull[a] += near * near
            if pull[a] > pull[nearest]:
                nearest = a
        bucket[front], bucket[nearest] = bucket[nearest], bucket[front]
        pull[nearest] = pull[front]


@step
def _sieve(marks: Bytes, bucket: Indices, size: int, start: int, width: int, alive: Bytes) -> None:
    """Flag the guesses in one block that tell the first eight words apart."""
    if size >= _CLUSTER:
        r0, r1, r2 = marks[bucket[0], start:], marks[bucket[1], start:], marks[bucket[2], start:]
        r3, r4, r5 = marks[bucket[3], start:], marks[bucket[4], start:], marks[bucket[5], start:]
        r6, r7 = marks[bucket[6], start:], marks[bucket[7], start:]
        for i in range(width):
            a, b, c, d, e, f, g, h = r0[i], r1[i], r2[i], r3[i], r4[i], r5[i], r6[i], r7[i]
            clash = (a == b) | (a == c) | (a == d) | (a == e) | (a == f) | (a == g) | (a == h)
            clash |= (b == c) | (b == d) | (b == e) | (b == f) | (b == g) | (b == h) | (g == h)
            clash |= (c == d) | (c == e) | (c == f) | (c == g) | (c == h) | (f == g) | (f == h)
            clash |= (d == e) | (d == f) | (d == g) | (d == h) | (e == f) | (e == g) | (e == h)
            alive[i] = not clash
        return
    for i in range(width):
        alive[i] = 1
    for first in range(size):
        for second in range(first):
            one, other = marks[bucket[first], start:], marks[bucket[second], start:]
            for i in range(width):
                alive[i] &= one[i] != other[i]


@step
def _separator(
    marks: Bytes,
    bucket: Indices,
    size: int,
    guesses: Bytes,
    played: int,
    reply: int,
    alive: Bytes,
    eights: NDArray[np.uint64],
    seen: Longs,
    core: Bytes,
    work: Longs,
) -> int:
    """A guess that tells all of a bucket apart. If there is none, `core` flags a few words that already show it.

    In hard mode the guess must fit the row of `played` and `reply`; otherwise `played` is negative.
    `eights` is `alive`, read eight bytes at a time. `seen` holds, for each mark, when and where it was last met.
    """
    result = NO
    for a in range(size):
        core[a] = a < _CLUSTER
    for start in range(0, marks.shape[1], _BLOCK):
        width = min(_BLOCK, marks.shape[1] - start)
        _sieve(marks, bucket, size, start, width, alive)
        work[0] -= width // 2
        for eight in range(width // 8):
            if not eights[eight]:
                continue
            for i in range(8 * eight, 8 * eight + 8):
                if not alive[i]:
                    continue
                seen[256] += 512
                now, g, a = seen[256], start + i, 0
                while a < size and seen[marks[bucket[a], g]] < now:
                    seen[marks[bucket[a], g]] = now + a
                    a += 1
                work[0] -= 10 + 2 * a
                if a < size:
                    core[a] = core[seen[marks[bucket[a], g]] - now] = 1
                elif played < 0 or _code(guesses, played, guesses, g) == reply:
                    return g
                else:
                    work[0] -= 50
                    result = _NO_LEGAL
    return result


@kernel
def finish(
    marks: Bytes,
    closeness: Bytes,
    words: Bytes,
    guesses: Bytes,
    members: Indices,
    order: Indices,
    kept: Bytes,
    hard: bool,
    work: Longs,
) -> int:
    """The first guess in `order` after which two more are sure to finish. `work[0]` is the budget, and is spent.

    With no `order`, a guess after which one more is. With `kept`, only the bucket with that mark has to be finished.

    A bucket that no guess can split has a small core that none can. Every guess that would leave that core in one
    bucket fails too, and one pass over the table strikes them all out: most guesses are never tried.
    """
    size, columns = len(members), marks.shape[1]
    bucket, pull, core = np.empty(size, np.intp), np.empty(size, np.int64), np.empty(size, np.uint8)
    eights, seen = np.zeros(_BLOCK // 8, np.uint64), np.zeros(257, np.int64)
    alive = eights.view(np.uint8)
    if len(order) == 0:
        for w in range(size):
            bucket[w] = members[w]
        _cluster(closeness, bucket, size, pull)
        return _separator(marks, bucket, size, guesses, np.int64(-1), np.int64(0), alive, eights, seen, core, work)  # type: ignore[arg-type]
    struck, together = np.zeros(columns, np.uint8), np.empty(columns, np.uint8)
    column, sizes = np.empty(size, np.uint8), np.empty(256, np.int32)
    for g in order:
        if struck[g]:
            continue
        if work[0] < 0:
            return UNDECIDED
        work[0] -= 300 + 4 * size
        sizes[:] = 0
        for w in range(size):
            column[w] = marks[members[w], g]
            sizes[column[w]] += len(kept) == 0 or column[w] == kept[g]
        found = 0
        while found >= 0:
            mark = 0
            for other in range(256):
                if sizes[other] > sizes[mark]:
                    mark = other
            if sizes[mark] <= 2:
                return int(g)
            sizes[mark] = n = 0
            for w in range(size):
                if column[w] == mark:
                    bucket[n] = members[w]
                    n += 1
            work[0] -= 1000 + size + 50 * n
            _cluster(closeness, bucket, n, pull)
            played, reply = (g, _code(guesses, g, words, bucket[0])) if hard else (-1, 0)
            found = _separator(marks, bucket, n, guesses, played, reply, alive, eights, seen, core, work)
        if found == NO:
            like = kept if len(kept) else marks[bucket[0]]
            together[:] = 1
            for a in range(n):
                if core[a]:
                    row = marks[bucket[a]]
                    work[0] -= columns // 32
                    for h in range(columns):
                        together[h] &= row[h] == like[h]
            for h in range(columns):
                struck[h] |= together[h]
    return NO


@kernel
def collisions(marks: Bytes, members: Indices) -> NDArray[np.uint16]:
    """For each guess, how many pairs of words it fails to tell apart: of all pairs, or of an even 1,200 or so."""
    size = len(members)
    counts = np.zeros(marks.shape[1], np.uint16)
    pairs = size * (size - 1) // 2
    stride = 1 if pairs <= 1200 else pairs // 1200 | 1
    b = 0
    for a in range(size):
        one = marks[members[a]]
        while b < a:
            other = marks[members[b]]
            for g in range(len(counts)):
                counts[g] += one[g] == other[g]
            b += stride
        b -= a
    return counts
