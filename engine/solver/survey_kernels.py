"""Kernels that score many guesses against many words. `letters` and `counts` are those of a `Columns`."""

import numpy as np
from numpy.typing import NDArray

from engine.marks import Bytes
from engine.solver.compiling import kernel, step

Scratch = NDArray[np.uint8] | NDArray[np.uint32]  # bytes wherever the codes fit: four times as many to a vector
Marks = NDArray[np.uint8] | NDArray[np.uint16]  # a table, or a row of one: bytes up to five letters
Longs = NDArray[np.int64]

WORST, SQUARES, DISORDER, BUCKETS, KEEPER, KEPT = range(6)


@step
def score(guesses: Bytes, g: int, letters: Bytes, counts: Bytes, spare: Bytes, codes: Scratch) -> None:
    """Fill `codes` for one guess. Only a repeated letter needs counting, and that branch is the same for all words."""
    length, size = letters.shape
    for w in range(size):
        codes[w] = 0
    for place in range(length):
        letter = guesses[g, place]
        copies = 0
        for other in range(length):
            copies += guesses[g, other] == letter
        if copies == 1:
            for w in range(size):
                codes[w] = codes[w] * 3 + (letters[place, w] == letter) + (counts[letter, w] != 0)
            continue
        # Each earlier copy claims one of the word's letters, green or not; a later copy claims one only if green.
        earlier = 0
        for other in range(place):
            earlier += guesses[g, other] == letter
        for w in range(size):
            spare[w] = counts[letter, w]
        for other in range(place + 1, length):
            if guesses[g, other] == letter:
                for w in range(size):
                    spare[w] -= letters[other, w] == letter
        claimed = np.uint8(earlier)
        for w in range(size):
            green = letters[place, w] == letter
            codes[w] = codes[w] * 3 + green + (green | (spare[w] > claimed))


@kernel
def survey(
    guesses: Bytes, letters: Bytes, counts: Bytes, tie_break: NDArray[np.int32], n_log_n: Longs, codes: Scratch
) -> Longs:
    """For each guess, a column of facts about its buckets. KEEPER is one word of the classic bucket, KEPT its code."""
    size, possible = letters.shape[1], len(tie_break)
    facts = np.empty((6, len(guesses)), np.int64)
    spare = np.empty(size, np.uint8)
    sizes = np.zeros(possible, np.uint32)
    extra = np.zeros((3, 256), np.uint32)
    dense = possible <= 256 and size > possible
    for g in range(len(guesses)):
        score(guesses, g, letters, counts, spare, codes)
        done = 0
        if dense:  # neighbours often share a bucket: four tallies keep one count from waiting on the last
            done = size // 4 * 4
            for quarter in range(size // 4):
                sizes[codes[4 * quarter]] += 1
                extra[0, codes[4 * quarter + 1]] += 1
                extra[1, codes[4 * quarter + 2]] += 1
                extra[2, codes[4 * quarter + 3]] += 1
            for slot in range(possible):
                sizes[slot] += extra[0, slot] + extra[1, slot] + extra[2, slot]
                extra[0, slot] = extra[1, slot] = extra[2, slot] = 0
        for w in range(size - done):
            sizes[codes[done + w]] += 1
        best = squares = disorder = buckets = 0
        for w in range(possible if dense else size):
            code = np.uint32(w) if dense else np.uint32(codes[w])
            n = sizes[code]
            sizes[code] = 0
            squares += np.int64(n) * np.int64(n)  # type: ignore[assignment]
            disorder += n_log_n[n]
            buckets += n != 0
            best = max(best, (np.int64(n) << 32) + 0x7FFFFFFF - tie_break[code])
        kept = (0x7FFFFFFF - (best & 0xFFFFFFFF)) % possible
        keeper = 0
        while codes[keeper] != kept:
            keeper += 1
        facts[WORST, g], facts[SQUARES, g], facts[DISORDER, g] = best >> 32, squares, disorder
        facts[BUCKETS, g], facts[KEEPER, g], facts[KEPT, g] = buckets, keeper, kept
    return facts


@kernel
def tabulate_short(guesses: Bytes, words: Bytes, table: Bytes) -> None:
    """Fill `table[word, guess]` with codes, for five places. `guesses` is [place, guess] and `words` [word, place].

    Written out with no branch, so that a row is filled a vector at a time. A green letter is hidden on both sides.
    A letter is then yellow if the word shows more copies of it than the guess does to its left.
    """
    byte, hidden, spent = np.uint8, np.uint8(254), np.uint8(255)
    g0, g1, g2, g3, g4 = guesses[0], guesses[1], guesses[2], guesses[3], guesses[4]
    for w in range(len(words)):
        row, w0, w1, w2, w3, w4 = table[w], words[w, 0], words[w, 1], words[w, 2], words[w, 3], words[w, 4]
        for g in range(guesses.shape[1]):
            p, a = (spent, hidden) if g0[g] == w0 else (g0[g], w0)
            q, b = (spent, hidden) if g1[g] == w1 else (g1[g], w1)
            r, c = (spent, hidden) if g2[g] == w2 else (g2[g], w2)
            s, d = (spent, hidden) if g3[g] == w3 else (g3[g], w3)
            t, e = (spent, hidden) if g4[g] == w4 else (g4[g], w4)
            m0 = 2 * (p == spent) + ((p == b) | (p == c) | (p == d) | (p == e))
            m1 = 2 * (q == spent) + (byte((q == a) + (q == c) + (q == d) + (q == e)) > byte(q == p))
            m2 = 2 * (r == spent) + (byte((r == a) + (r == b) + (r == d) + (r == e)) > byte((r == p) + (r == q)))
            m3 = 2 * (s == spent) + (
                byte((s == a) + (s == b) + (s == c) + (s == e)) > byte((s == p) + (s == q) + (s == r))
            )
            earlier = byte((t == p) + (t == q) + (t == r) + (t == s))
            m4 = 2 * (t == spent) + (byte((t == a) + (t == b) + (t == c) + (t == d)) > earlier)
            row[g] = 81 * m0 + 27 * m1 + 9 * m2 + 3 * m3 + m4


@kernel
def tabulate_long(guesses: Bytes, letters: Bytes, counts: Bytes, codes: Scratch, table: Marks) -> None:
    """Codes may not fit two bytes, so `table[word, guess]` is the first word that gives the same one."""
    length, size = letters.shape
    spare = np.empty(size, np.uint8)
    first = np.empty(3**length, np.uint16)
    tile = np.empty((64, size), np.uint16)  # turned on its side 64 guesses at a time, a cache line to a word
    for block in range((len(guesses) + 63) // 64):
        width = min(64, len(guesses) - 64 * block)
        for lane in range(width):
            score(guesses, 64 * block + lane, letters, counts, spare, codes)
            for w in range(size - 1, -1, -1):
                first[codes[w]] = w
            for w in range(size):
                tile[lane, w] = first[codes[w]]
        for w in range(size):
            for lane in range(width):
                table[w, 64 * block + lane] = tile[lane, w]


@kernel
def closeness(sample: NDArray[np.uint16]) -> Bytes:
    """For each pair of words, how many of the 4n guesses in `sample[guess, word]` fail to tell them apart."""
    size = sample.shape[1]
    close = np.zeros((size, size), np.uint8)
    for a in range(size):
        row = close[a]
        for g in range(0, len(sample), 4):
            p, q, r, s = sample[g], sample[g + 1], sample[g + 2], sample[g + 3]
            pa, qa, ra, sa = p[a], q[a], r[a], s[a]
            for b in range(size):
                row[b] += (p[b] == pa) + (q[b] == qa) + (r[b] == ra) + (s[b] == sa)
    return close
