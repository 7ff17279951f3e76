"""Giving out stored data, erasing it, and deleting it in time."""
