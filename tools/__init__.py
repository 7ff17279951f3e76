"""Programs for maintainers. The game needs none of them to run."""
