"""Asks the site that lent an event, and turns whatever goes wrong on the way into a plain refusal."""

import re
import ssl
from contextlib import closing
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlencode, urlsplit

import certifi
from django.conf import settings
from pydantic import ValidationError

from tournament.core.refusal import Refusal
from tournament.event_files.format import MOST_UPLOAD_BYTES
from tournament.lending.protocol import Answer, Question
from tournament.project.installation import version

_LINK = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?"
    r"/links/laptop/[\w-]+/",
    re.ASCII | re.IGNORECASE,
)
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_TIMEOUT_SECONDS = 20
# OpenSSL's codes for a certificate that is not valid yet, and for one that has expired.
_OUT_OF_DATE = (9, 10)


def checked_link(text: str) -> str:
    """The link as it is stored. Mail programs add spaces and brackets, and drop the last slash."""
    link = "".join(text.split()).strip("<>").removesuffix("/") + "/"
    parts = _LINK.fullmatch(link)
    if parts is None or int(parts["port"] or 0) > 65535:
        raise Refusal("This is not a link from “Play on a laptop”. Copy it whole from the site.", "link")
    if parts["scheme"].lower() != "https" and parts["host"].lower() not in _LOOPBACK:
        raise Refusal("The link must start with https://, or others could read the event on its way.", "link")
    return link


def ask(link: str, action: str, body: bytes = b"", **facts: object) -> Answer:
    """`facts` are those of a `Question`. No redirect is followed, and no proxy is used."""
    if settings.SITE_URL:
        raise Refusal("Only a laptop can borrow an event, and this is a hosted site.")
    question = Question.model_validate({"release": version(), "action": action, **facts})
    try:
        status, content = _post(checked_link(link), urlencode(question.model_dump()), body)
    except ssl.SSLCertVerificationError as error:
        if error.verify_code in _OUT_OF_DATE:
            raise Refusal(
                "By this laptop’s date, the site’s certificate is not valid. Check the laptop’s date."
            ) from None
        raise Refusal(
            "The site’s certificate cannot be trusted. If the Wi-Fi has a sign-in page, open it in a browser."
        ) from None
    except (OSError, HTTPException, ValueError):
        raise Refusal("The site cannot be reached. Check the laptop’s internet connection.") from None
    try:
        return Answer.model_validate_json(content)
    except ValidationError:
        raise _not_an_answer(status) from None


def _post(link: str, query: str, body: bytes) -> tuple[int, bytes]:
    url = urlsplit(link)
    connection = (
        HTTPSConnection(url.netloc, timeout=_TIMEOUT_SECONDS, context=_tls())
        if url.scheme == "https"
        else HTTPConnection(url.netloc, timeout=_TIMEOUT_SECONDS)
    )
    with closing(connection):
        connection.request("POST", f"{url.path}?{query}", body, {"Content-Type": "application/gzip"})
        response = connection.getresponse()
        content = response.read(2 * MOST_UPLOAD_BYTES)
        if response.length:
            raise HTTPException("The answer was cut short.")
        return response.status, content


@cache
def _tls() -> ssl.SSLContext:
    """Adds Mozilla's authorities to the system's. A fresh Windows has few, and a bundle may find none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _not_an_answer(status: int) -> Refusal:
    if status == HTTPStatus.NOT_FOUND:
        return Refusal("This link leads nowhere. Check it, and that the site has the same version of Hanabi.")
    if status >= HTTPStatus.BAD_REQUEST and status != HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED:
        return Refusal("The site is not working at the moment (error %(status)s).", status=status)
    return Refusal(
        "Another page answered in place of the site. If the Wi-Fi has a sign-in page, open it in a browser."
    )
