"""The words that games are played on: the standard lists, the stored ones, and a server's own."""
