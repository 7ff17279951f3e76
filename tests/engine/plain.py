"""The rules in plain, slow Python: the twins that the fast code is held against."""

import random
from collections import Counter, defaultdict
from functools import cache
from itertools import count
from math import log2

from engine import Lexicon


@cache
def marks(guess, word):
    result = ["2" if a == b else "0" for a, b in zip(guess, word, strict=True)]
    unused = Counter(letter for letter, mark in zip(word, result, strict=True) if mark == "0")
    for place, letter in enumerate(guess):
        if result[place] == "0" and unused[letter]:
            result[place] = "1"
            unused[letter] -= 1
    return "".join(result)


def buckets(guess, words):
    """(marks, words) pairs, in the classic opponent's order."""
    split = defaultdict(list)
    for word in words:
        split[marks(guess, word)].append(word)
    order = sorted(split, key=lambda m: (-len(split[m]), m.count("2"), m.count("1"), m))
    return [(m, tuple(split[m])) for m in order]


def worst_case(guess, words):
    return len(buckets(guess, words)[0][1])


def entropy(guess, words):
    return -sum(len(bucket) / len(words) * log2(len(bucket) / len(words)) for _, bucket in buckets(guess, words))


def legal_after(guess, reply, guesses, hard):
    return tuple(word for word in guesses if marks(guess, word) == reply) if hard else guesses


@cache
def within(words, guesses, hard, depth):
    if depth <= 1:
        return depth == 1 and len(words) == 1
    if depth == 2:
        return any(tells_apart(guess, words) for guess in guesses)
    return any(holds(guess, words, guesses, hard, depth) for guess in guesses)


def tells_apart(guess, words):
    seen = set()
    return not any((reply := marks(guess, word)) in seen or seen.add(reply) for word in words)


def holds(guess, words, guesses, hard, depth):
    return all(
        bucket == (guess,) or within(bucket, legal_after(guess, reply, guesses, hard), hard, depth - 1)
        for reply, bucket in buckets(guess, words)
    )


def needed(words, guesses, hard):
    return next(depth for depth in count(1) if within(words, guesses, hard, depth))


def perfect_reply(guess, words, guesses, hard):
    def difficulty(bucket):
        reply, kept = bucket
        return 0 if kept == (guess,) else needed(kept, legal_after(guess, reply, guesses, hard), hard)

    return max(buckets(guess, words), key=difficulty)


def par(words, guesses, target=None, hard=False):
    """The length of the shortest win against the classic opponent, or None if `target` cannot be forced."""
    frontier, seen = {(words, guesses)}, set()
    for depth in count(1):
        frontier = {position for position in frontier - seen if target is None or target in position[0]}
        if not frontier:
            return None
        if any(len(left) == 1 for left, _ in frontier):
            return depth
        seen |= frontier
        frontier = {after_classic(guess, *position, hard) for position in frontier for guess in position[1]}
    raise AssertionError


@cache
def after_classic(guess, words, guesses, hard):
    reply, kept = buckets(guess, words)[0]
    return kept, legal_after(guess, reply, guesses, hard)


def random_lexicon(seed, length, answers=24, others=12):
    """Families of words a letter or two apart, which is what makes a search hard. The alphabet varies with the seed."""
    chance = random.Random(f"{seed} {length}")
    alphabet = "abcdefghijklmnopqrstuvwxyz"[: chance.choice([5, 8, 14, 26])]
    stems = [chance.choices(alphabet, k=length) for _ in range(chance.randint(2, 4))]
    words = {}
    while len(words) < answers:
        word = chance.choice(stems).copy()
        for place in chance.sample(range(3), chance.choice([1, 1, 2])):
            word[place] = chance.choice(alphabet)
        words["".join(word)] = None
    return Lexicon(words, ("".join(chance.choices(alphabet, k=length)) for _ in range(others)))


@cache
def total(words, guesses, hard):
    """The fewest guesses, summed over every word as the secret."""
    useful = [guess for guess in guesses if guess in words or len(buckets(guess, words)) > 1]
    return min(total_after(guess, words, guesses, hard) for guess in useful)


def total_after(guess, words, guesses, hard):
    rest = [(reply, bucket) for reply, bucket in buckets(guess, words) if bucket != (guess,)]
    return len(words) + sum(total(bucket, legal_after(guess, reply, guesses, hard), hard) for reply, bucket in rest)


def wins_in(depth, words, guesses, hard):
    """Every line of just that length that beats the classic opponent, each guess but the last narrowing the words."""
    if depth == 1 or len(words) == 1:
        return [words] if depth == len(words) == 1 else []
    steps = [(guess, *after_classic(guess, words, guesses, hard)) for guess in guesses]
    return [(g, *rest) for g, left, legal in steps if left != words for rest in wins_in(depth - 1, left, legal, hard)]


def total_by_cut_offs(lexicon):
    """`total` in normal mode, for longer lists. It tries each split once, and none that must be worse than the best."""
    different = {frozenset(part for _, part in buckets(g, lexicon.answers)): g for g in lexicon.guesses}
    guesses = {*different.values(), *lexicon.answers}

    @cache
    def least(words):
        best = len(words) * (len(words) + 1) // 2  # by guessing them in turn
        splits = {frozenset(part for _, part in buckets(g, words) if part != (g,)) for g in guesses}
        for parts in sorted(splits - {frozenset([words])}, key=len, reverse=True):
            bound = len(words) + sum(2 * len(part) - 1 for part in parts)
            for part in parts:
                bound += least(part) - (2 * len(part) - 1) if bound < best and len(part) > 2 else 0
            best = min(best, bound)
        return best

    return least(lexicon.answers)
