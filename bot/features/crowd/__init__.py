"""What happens when several people guess at once: each enters one sealed word, and the best is played."""
