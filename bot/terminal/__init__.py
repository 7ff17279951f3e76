"""The same service, from a terminal."""
