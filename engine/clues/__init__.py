"""Read the clues of a puzzle that was played elsewhere, and find the words that fit them."""

from engine.clues.fitting import any_word_fits, narrow, why_nothing_fits
from engine.clues.reading import Clue, read_clues, read_result

__all__ = ["Clue", "any_word_fits", "narrow", "read_clues", "read_result", "why_nothing_fits"]
