"""WSGI middleware that reads a request's whole body before Django sees any of it.

gunicorn and Django would take a form that the Wi-Fi cut short for a shorter one, and read "score=21" as 2.
"""

from collections.abc import Iterable
from http import HTTPStatus
from io import BytesIO
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.template.loader import render_to_string
from django.utils import translation


def whole_requests(application: WSGIApplication) -> WSGIApplication:
    def checked(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if not length:
            return application(environ, start_response)
        if length > settings.LARGEST_REQUEST:
            return _refuse(environ, start_response, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        try:
            body = environ["wsgi.input"].read(length)
        except OSError:
            body = b""
        if len(body) < length:
            return _refuse(environ, start_response, HTTPStatus.BAD_REQUEST)
        return application(environ | {"wsgi.input": BytesIO(body)}, start_response)

    return checked


def _refuse(environ: dict[str, Any], start_response: StartResponse, status: HTTPStatus) -> list[bytes]:
    with translation.override(translation.get_language_from_request(WSGIRequest(environ))):
        page = render_to_string("400.html").encode()
    headers = [("Content-Type", "text/html; charset=utf-8"), ("Content-Length", str(len(page)))]
    start_response(f"{status.value} {status.phrase}", headers)
    return [page]
