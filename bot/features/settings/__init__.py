"""What a server, or a player, can choose."""
