"""The read-only API. An event's answers are cached by revision, like its pages."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja import NinjaAPI

from scoring.api import documents, reviews, schemas
from scoring.api.reference import ReferencePage
from scoring.board.caching import JSON, SHARED, cached_response
from scoring.board.championship import season_of
from scoring.board.revisions import results_of, revision_of
from scoring.board.sharing.links import origin_of, served_from
from scoring.board.stages import version_of
from scoring.standings import Results
from tournament.models import Championship, Event

api = NinjaAPI(
    title="Hanabi tournament",
    version="1",
    description=gettext_noop("Read-only, with no key. Send the ETag back in If-None-Match to poll cheaply."),
    urls_namespace="api",
    docs=ReferencePage(),
)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Any) -> HttpResponse:
    return JsonResponse({"detail": _("This page does not exist")}, status=404)


def _open(response: HttpResponse) -> HttpResponse:
    """Lets any site's scripts read the response (CORS), and any proxy cache it."""
    response["Access-Control-Allow-Origin"] = "*"
    response["Cache-Control"] = SHARED
    return response


def _of_event(request: HttpRequest, slug: str, document: Callable[[Results], object]) -> HttpResponse:
    def render() -> tuple[str, str]:
        results = results_of(slug)
        return version_of(results), json.dumps(document(results), cls=DjangoJSONEncoder, ensure_ascii=False)

    return _open(
        cached_response(request, (document, slug), partial(revision_of, slug), render, content_type=JSON)
    )


@api.get("/championships", response=list[schemas.Championship])
def championships(request: HttpRequest) -> HttpResponse:
    events = Prefetch("events", Event.objects.filter(unlisted=False), to_attr="listed_events")
    found = Championship.objects.order_by("pk").prefetch_related(events)
    with served_from(origin_of(request)):
        return _open(
            JsonResponse([documents.as_json(schemas.Championship, each) for each in found], safe=False)
        )


@api.get("/championships/{slug:slug}", response=schemas.Championship)
def championship(request: HttpRequest, slug: str) -> HttpResponse:
    with served_from(origin_of(request)):
        return _open(JsonResponse(documents.season(season_of(slug))))


@api.get("/events", response=list[schemas.EventSummary])
def events(request: HttpRequest) -> HttpResponse:
    listed = Event.objects.filter(unlisted=False).select_related("championship")
    return _open(JsonResponse([documents.as_json(schemas.EventSummary, each) for each in listed], safe=False))


@api.get("/events/{slug:slug}", response=schemas.Event)
def event(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.event)


@api.get("/events/{slug:slug}/standings", response=schemas.Standings)
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.standings_json)


@api.get("/events/{slug:slug}/draws", response=list[schemas.Draw])
def draws(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.draws)


@api.get("/events/{slug:slug}/sheets", response=list[schemas.Sheet])
def sheets(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.sheets)


@api.get("/events/{slug:slug}/clock", response=schemas.Clock)
def clock(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.clock)


@api.get("/events/{slug:slug}/deals", response=list[schemas.Deal])
def deals(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.deals)


@api.get("/events/{slug:slug}/reviews", response=list[reviews.RecordedGame])
def recorded_games(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, reviews.recorded_games)
