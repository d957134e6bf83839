"""The log of requests, and the formatter that keeps the secrets of links out of every log."""

import logging
import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication
from wsgiref.util import request_uri

_requests = logging.getLogger("tournament.requests")

# A link also turns up percent-encoded, as the value of `?next=`.
_LINK = re.compile(r"(links(?:/|%2F)+[\w-]+(?:/|%2F)+)[\w.~:=-]+", re.IGNORECASE)


def masked(text: str) -> str:
    return _LINK.sub(r"\1***", text)


class MaskingFormatter(logging.Formatter):
    """Masks the finished line, so that tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return masked(super().format(record))


def logging_requests(application: WSGIApplication) -> WSGIApplication:
    """WSGI middleware that logs each request, if HANABI_LOG_REQUESTS asks for it. waitress keeps no log."""

    def logged(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, *details: Any) -> Any:
            client, method = environ.get("REMOTE_ADDR"), environ["REQUEST_METHOD"]
            _requests.info('%s "%s %s" %s', client, method, request_uri(environ), status)
            return start_response(status, *details)

        return application(environ, start)

    return logged if _requests.isEnabledFor(logging.INFO) else application
