"""Public messages that change after they are posted, and the scheduler that runs timers."""
