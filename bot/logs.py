"""Set up logging to standard error."""

import logging
import re

from bot.config import Config

_IN_A_URL = re.compile(r"(/(?:members|users|webhooks/\d+|interactions/\d+)/)[\w.-]+")
_ANY_ID = re.compile(r"\d{15,}")


class _WithoutSecrets(logging.Formatter):
    """Keep tokens and user ids out of the log.

    Our own messages name only servers, channels and commands. In a library's message or a traceback, any id may be a
    user's, so all are masked.
    """

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _IN_A_URL.sub(r"\1[hidden]", super().format(record).replace(self._token, "[token]"))
        ours = len(text.partition("\n")[0]) if record.name.partition(".")[0] == "bot" else 0
        return text[:ours] + _ANY_ID.sub("[id]", text[ours:])


def _is_news(record: logging.LogRecord) -> bool:
    return not any(noise in str(record.msg) for noise in ("voice will NOT be supported", "using static token"))


def start_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutSecrets(config.require_token()))
    # Libraries stop at INFO: at DEBUG, discord.py prints every event, with players' names and reply tokens.
    logging.basicConfig(level=max(logging.INFO, logging.getLevelNamesMapping()[config.log_level]), handlers=[handler])
    logging.getLogger("discord.client").addFilter(_is_news)
    logging.getLogger("bot").setLevel(config.log_level)
