"""Runs the engine's searches off the event loop, within each server's share of time."""
