"""The Discord front end, and with the demo the only package that imports discord.py."""
