"""The kernel that splits weighted words."""

import numpy as np
from numpy.typing import NDArray

from engine.marks import Bytes
from engine.solver.compiling import kernel
from engine.solver.survey_kernels import Longs, score

BIT = 1 << 16  # logarithms are summed in whole numbers, so that equal splits tie exactly


@kernel
def weigh(guesses: Bytes, letters: Bytes, counts: Bytes, weights: Longs, codes: NDArray[np.uint32]) -> Longs:
    """For each guess, a column: its buckets, the weight of their first words, and the sum of w log w over them."""
    length, size = letters.shape
    facts = np.zeros((3, len(guesses)), np.int64)
    spare = np.empty(size, np.uint8)
    totals = np.zeros(3**length, np.int64)
    used = np.empty(size, np.uint32)
    for g in range(len(guesses)):
        score(guesses, g, letters, counts, spare, codes)
        buckets = firsts = disorder = 0
        for w in range(size):
            code = codes[w]
            fresh = totals[code] == 0
            used[buckets] = code
            buckets += fresh
            firsts += fresh * weights[w]
            totals[code] += weights[w]
        for bucket in range(buckets):
            total = totals[used[bucket]]
            totals[used[bucket]] = 0
            disorder += total * np.int64(np.log2(total) * BIT + 0.5)
        facts[0, g], facts[1, g], facts[2, g] = buckets, firsts, disorder
    return facts
