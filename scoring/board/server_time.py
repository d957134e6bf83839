"""The view that gives the current time, by which pages correct a device's own clock."""

from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournament.web.access import anyone


@anyone
@require_safe
def server_time(request: HttpRequest) -> JsonResponse:
    """Milliseconds since 1970."""
    headers = {"Cache-Control": "no-store", "Access-Control-Allow-Origin": "*"}
    return JsonResponse({"now": round(timezone.now().timestamp() * 1000)}, headers=headers)
