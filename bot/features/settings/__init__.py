"""A server's settings: the command, its page and the Set up form."""
