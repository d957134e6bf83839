"""`/health/`: tells a container engine or a monitor whether the site can read and save."""

import sqlite3

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.backups.faults import fault_behind
from tournament.backups.monitoring import present_fault


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    if cause := _trouble():
        answer = {"status": "unavailable", "cause": cause}
        return JsonResponse(answer, status=503, headers={"Retry-After": "5"})
    return JsonResponse({"status": "ok"})


def _trouble() -> str | None:
    try:
        # The file first: connecting would create an empty one in place of one that is missing.
        if fault := present_fault():
            return fault
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except (Error, sqlite3.Error) as error:
        return fault_behind(error) or "no-answer"
    return None
