"""WSGI middleware that reads a request's whole body before Django sees any of it.

gunicorn and Django would take a form that the Wi-Fi cut short for a shorter one, and read "score=21" as 2.
"""

from collections.abc import Iterable
from contextlib import closing, suppress
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import translation

from tournament.web.outages import unavailable

_CHUNK = 64 * 1024


class SpooledBody:
    """A request's body, in memory up to `in_memory` bytes and on disk past that.

    If the disk refuses it, `error` says why and the rest is only counted: a browser reads no answer until
    it has sent everything.
    """

    def __init__(self, in_memory: int) -> None:
        self.file = SpooledTemporaryFile(in_memory)  # noqa: SIM115
        self.length = 0
        self.error: OSError | None = None

    def append(self, chunk: bytes) -> None:
        self.length += len(chunk)
        try:
            if not self.error:
                self.file.write(chunk)
        except OSError as error:
            self.error = error

    def rewind(self) -> None:
        try:
            self.file.seek(0)
        except OSError as error:
            self.error = self.error or error

    def close(self) -> None:
        # Closing tries once more to write what the disk refused.
        with suppress(OSError):
            self.file.close()


def whole_requests(application: WSGIApplication) -> WSGIApplication:
    def checked(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if not length:
            return application(environ, start_response)
        if length > settings.LARGEST_REQUEST:
            return _refuse(environ, start_response, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        with closing(_received(environ["wsgi.input"], length)) as body:
            if body.length < length:
                return _refuse(environ, start_response, HTTPStatus.BAD_REQUEST)
            if body.error:
                return _refuse(environ, start_response, body.error)
            return application(environ | {"wsgi.input": body.file}, start_response)

    return checked


def _received(source: IO[bytes] | SpooledBody, length: int) -> SpooledBody:
    """What came before the connection ended or stalled. Under waitress, it has been received already."""
    if isinstance(source, SpooledBody):
        return source
    body = SpooledBody(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)
    with suppress(OSError):
        while chunk := source.read(min(_CHUNK, length - body.length)):
            body.append(chunk)
    body.rewind()
    return body


def _refuse(
    environ: dict[str, Any], start_response: StartResponse, cause: HTTPStatus | OSError
) -> list[bytes]:
    request = WSGIRequest(environ | {"wsgi.input": BytesIO()})
    with translation.override(translation.get_language_from_request(request)):
        if isinstance(cause, OSError):
            response = unavailable(cause)
        else:
            response = HttpResponse(render_to_string("400.html"), status=cause)
    response["Content-Length"] = len(response.content)
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [response.content]
