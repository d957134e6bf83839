"""Serves an uploaded logo. Its URL is a hash of its content, so browsers keep it for good."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control

from tournament.models import Picture
from tournament.web.access import anyone


@anyone
@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Picture, pk=digest).content), content_type="image/png")
