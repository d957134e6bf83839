"""The error handlers, which answer 503 when the database is away or damaged, or the disk is full.

Django calls them for an exception from any view or middleware, so nothing else needs to catch an outage.
"""

import logging
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from tournament.backups import monitoring
from tournament.backups.faults import Fault, fault_behind

logger = logging.getLogger(__name__)


def server_error(request: HttpRequest) -> HttpResponse:
    outage = _outage_behind(sys.exception())
    return _unavailable(request, outage) if outage else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django reports a session that could not be saved as a bad request."""
    outage = _outage_behind(exception)
    return _unavailable(request, outage) if outage else defaults.bad_request(request, exception)


def _outage_behind(error: BaseException | None) -> BaseException | None:
    """The failure of the database or the disk that led to this error. None if our code is at fault."""
    while error and not (isinstance(error, OperationalError | InterfaceError) or fault_behind(error)):
        error = error.__context__
    return error


def _unavailable(request: HttpRequest, error: BaseException) -> HttpResponse:
    fault = fault_behind(error)
    if fault is Fault.DAMAGED:
        monitoring.check_again()
    logger.error("The database or the disk is unavailable (%s): %s", fault or "no answer", error)
    headers = {"Retry-After": "5", "Cache-Control": "no-store"}
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": _("The server is unavailable for now")}, status=503, headers=headers)
    # Without the request, since its user and its messages are in the database.
    return HttpResponse(render_to_string("503.html", {"fault": fault}), status=503, headers=headers)
