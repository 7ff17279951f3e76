"""The welcome, and how to play."""
