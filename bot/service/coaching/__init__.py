"""The solver's help for players: hints, reviews, and puzzles from other games."""
