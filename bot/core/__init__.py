"""What every feature stands on: a match and its storage, timers, the solver's threads, and the database."""
