"""Points, stats and leaderboards, and the rules that keep them fair."""
