"""Ranking and search. Modules that reach a kernel import Numba, so import them only when they are needed."""
