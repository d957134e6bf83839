"""The 503 answer, for when the database is away or the disk is full."""

import errno
import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from django.template.loader import render_to_string

logger = logging.getLogger(__name__)


def is_outage(error: BaseException) -> bool:
    disk_is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return disk_is_full or isinstance(error, OperationalError | InterfaceError)


def unavailable(error: BaseException) -> HttpResponse:
    logger.error("The database or the disk is unavailable: %s", error)
    # Without the request, since its user and its messages are in the database.
    page = render_to_string("503.html")
    return HttpResponse(page, status=503, headers={"Retry-After": "5", "Cache-Control": "no-store"})
