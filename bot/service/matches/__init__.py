"""A stored game: opening it, playing it, and who may do what in it."""
