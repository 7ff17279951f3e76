"""Races, in which each player solves the same puzzle on a private board."""
