"""The daily puzzle, the channel's game from the day's other opening, and the morning post."""
