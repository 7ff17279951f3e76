"""Games by vote. docs/playing.md has the rules."""
