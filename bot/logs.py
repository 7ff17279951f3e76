"""Set up logging to standard error."""

import logging

from bot.config import Config


class _WithoutToken(logging.Formatter):
    """Remove the token from every log record, including tracebacks and other libraries' messages."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _is_news(record: logging.LogRecord) -> bool:
    return not any(noise in str(record.msg) for noise in ("voice will NOT be supported", "using static token"))


def start_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(config.require_token()))
    # Libraries stop at INFO: at DEBUG, discord.py prints every event, with players' names and reply tokens.
    logging.basicConfig(level=max(logging.INFO, logging.getLevelNamesMapping()[config.log_level]), handlers=[handler])
    logging.getLogger("discord.client").addFilter(_is_news)
    logging.getLogger("bot").setLevel(config.log_level)
