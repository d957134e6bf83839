"""The 503 answer, for a database that is away or damaged, and a disk that is full or read-only."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from django.template.loader import render_to_string

from tournament.storage import monitoring
from tournament.storage.faults import Fault, fault_behind

logger = logging.getLogger(__name__)


def is_outage(error: BaseException) -> bool:
    """Whether the database or the disk failed, as opposed to our code."""
    return isinstance(error, OperationalError | InterfaceError) or fault_behind(error) is not None


def unavailable(error: BaseException) -> HttpResponse:
    fault = fault_behind(error)
    if fault is Fault.DAMAGED:
        monitoring.check_again()
    logger.error("The database or the disk is unavailable (%s): %s", fault or "no answer", error)
    # Without the request, since its user and its messages are in the database.
    page = render_to_string("503.html", {"fault": fault})
    return HttpResponse(page, status=503, headers={"Retry-After": "5", "Cache-Control": "no-store"})
