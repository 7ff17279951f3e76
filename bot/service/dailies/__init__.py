"""What surrounds the daily puzzles: their results, and the morning post."""
