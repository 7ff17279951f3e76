"""The recipe for every language but English, which chooses a dictionary's words by their frequency."""
