"""The views of calendar files and pictures. Each is cached like the page that it goes with."""

from collections.abc import Callable
from functools import lru_cache, partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from scoring.board.caching import cached_page, event_response
from scoring.board.championship import Season, season_response
from scoring.board.listings.home import INVITATION
from scoring.board.sharing import pictures
from scoring.board.sharing.calendars import CALENDAR, calendar_of
from scoring.board.sharing.canvas import thumbnail
from scoring.standings.shapes import Results
from tournament.models import Picture
from tournament.web.access import anyone

_PNG = "image/png"


def _file_view(
    respond: Callable[..., HttpResponse],
    draw: Callable[..., str | bytes],
    content_type: str,
    suffix: str = "",
) -> Callable[..., HttpResponse]:
    """With a `suffix`, the browser saves the file under the event's short name."""

    def view(request: HttpRequest, slug: str) -> HttpResponse:
        response = respond(request, draw, slug, content_type)
        if suffix:
            response["Content-Disposition"] = str(content_disposition_header(True, slug + suffix))
        return response

    return anyone(require_safe(view))


def _results_picture(results: Results) -> bytes:
    if not results.has_scores:
        raise Http404
    return pictures.results_picture(results)


def _season_preview(season: Season) -> bytes:
    championship = season.championship
    lines = [season.dates, season.summary]
    return pictures.poster(
        championship.get_kind_display(), championship.name, lines, championship.logo_id, None
    )


event_calendar = _file_view(event_response, lambda results: calendar_of([results]), CALENDAR, ".ics")
event_preview = _file_view(event_response, pictures.event_preview, _PNG)
results_picture = _file_view(event_response, _results_picture, _PNG, ".png")
season_calendar = _file_view(
    season_response, lambda season: calendar_of(season.events, season.championship.name), CALENDAR, ".ics"
)
season_preview = _file_view(season_response, _season_preview, _PNG)


@anyone
@require_safe
def site_preview(request: HttpRequest) -> HttpResponse:
    lines = [_("Find a table near you"), str(INVITATION)]
    draw = partial(pictures.poster, "", _("Hanabi events"), lines, None, None)
    return cached_page(request, site_preview, lambda: "site", lambda: ("site", draw()), content_type=_PNG)


@anyone
@require_safe
@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def small_logo(request: HttpRequest, digest: str) -> HttpResponse:
    """A logo in a few kilobytes, for the pages that a whole room loads."""
    return HttpResponse(_thumbnail(digest), "image/webp")


@lru_cache(maxsize=64)
def _thumbnail(digest: str) -> bytes:
    return thumbnail(bytes(get_object_or_404(Picture, pk=digest).content))
