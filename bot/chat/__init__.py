"""The Discord front end, and the only package that imports discord.py. What a player can do is in `features`."""
