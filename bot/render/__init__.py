"""Results to text or PNG. Pure functions: nothing here knows of discord.py or of a terminal's state."""
