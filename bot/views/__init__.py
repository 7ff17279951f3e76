"""What every feature's view is made of. Nothing here knows of discord.py or of a terminal's state."""
