"""What can keep the bot from posting in a channel by itself."""

from enum import StrEnum


class Obstacle(StrEnum):
    """The values are stored, as the reason why a morning post has stopped."""

    GONE = "its channel is gone"
    DENIED = "I may not post in its channel"
    HIDDEN = "I cannot see its channel"
    FORUM = "its channel takes no messages"
    NOT_INVITED = "I am not in the server"
