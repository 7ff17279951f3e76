"""Build the shipped word lists from openly licensed sources; see docs/words.md."""
