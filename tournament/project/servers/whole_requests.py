"""Lets in only a request whose body has arrived whole.

gunicorn and Django would take a form that the Wi-Fi cut short for a shorter one, and read "score=21" as 2.
"""

from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.template.loader import render_to_string
from django.utils import translation

_CHUNK = 64 * 1024


def whole_requests(application: WSGIApplication) -> WSGIApplication:
    def checked(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if not length:
            return application(environ, start_response)
        if length > settings.LARGEST_REQUEST:
            return _refuse(environ, start_response, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            if _copy(environ["wsgi.input"], body, length) < length:
                return _refuse(environ, start_response, HTTPStatus.BAD_REQUEST)
            body.seek(0)
            return application(environ | {"wsgi.input": body}, start_response)

    return checked


def _copy(source: IO[bytes], body: IO[bytes], length: int) -> int:
    """Gives how much came before the connection ended or stalled."""
    with suppress(OSError):
        while chunk := source.read(min(_CHUNK, length - body.tell())):
            body.write(chunk)
    return body.tell()


def _refuse(environ: dict[str, Any], start_response: StartResponse, status: HTTPStatus) -> list[bytes]:
    with translation.override(translation.get_language_from_request(WSGIRequest(environ))):
        page = render_to_string("400.html").encode()
    headers = [("Content-Type", "text/html; charset=utf-8"), ("Content-Length", str(len(page)))]
    start_response(f"{status.value} {status.phrase}", headers)
    return [page]
