"""The solver's help for players: hints, reviews, the reason for a reply, and puzzles from other games."""
