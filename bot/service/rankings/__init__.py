"""Points, stats and leaderboards."""
