"""All that the solver does for players, and the pool that runs it."""
