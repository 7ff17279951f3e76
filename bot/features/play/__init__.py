"""The game itself: starting, guessing, the board, undo and giving up, against each opponent or in a challenge."""
