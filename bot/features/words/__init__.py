"""A server's own answers, which a manager uploads."""
