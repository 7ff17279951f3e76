"""Turns a rendered message into requests to Discord."""
