"""One puzzle for several players, each on a board of their own: the daily with its morning post, and races."""
