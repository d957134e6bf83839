"""Keeps the secrets of sign-in links out of every log."""

import logging
import re

# A link also turns up percent-encoded, as the value of `?next=`.
_LINK = re.compile(r"(links(?:/|%2F)+[\w-]+(?:/|%2F)+)[\w.~:=-]+", re.IGNORECASE)


def masked(text: str) -> str:
    return _LINK.sub(r"\1***", text)


class MaskingFormatter(logging.Formatter):
    """Masks the finished line, so that tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return masked(super().format(record))
