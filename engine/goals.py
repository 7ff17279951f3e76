"""What a ranking of guesses can aim at. It stands apart from the solver so that naming a goal does not load Numba."""

from enum import StrEnum


class Goal(StrEnum):
    MINIMAX = "minimax"
    ENTROPY = "entropy"
    EXACT = "exact"
    MEAN = "mean"
    LIKELY = "likely"
