"""Build the Spanish, French, German and Portuguese word lists; see docs/words.md."""
