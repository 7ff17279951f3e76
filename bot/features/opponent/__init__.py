"""A player is the opponent: they set a word for the channel, or they choose each reply."""
