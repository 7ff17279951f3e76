"""Build the word lists of any language but English; see docs/words.md."""
