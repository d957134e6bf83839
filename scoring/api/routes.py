"""The read-only API. An event's answers are cached by revision, like its pages."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja import NinjaAPI

from scoring.api import documents, schemas
from scoring.api.reference import ReferencePage
from scoring.board.caching import JSON, SHARED, cached_response
from scoring.board.revisions import results_of, revision_of
from scoring.results import Results
from scoring.results.contract import standings_json
from tournament.models import Championship, Event

api = NinjaAPI(
    title="Hanabi tournament",
    version="1",
    description=gettext_noop("Read-only, with no key. Send the ETag back in If-None-Match to poll cheaply."),
    urls_namespace="api",
    docs=ReferencePage(),
)


@api.exception_handler(OperationalError)
@api.exception_handler(InterfaceError)
def unavailable(request: HttpRequest, error: Any) -> HttpResponse:
    detail = _("The server is unavailable for now")
    return JsonResponse({"detail": detail}, status=503, headers={"Retry-After": "5"})


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Any) -> HttpResponse:
    return JsonResponse({"detail": _("This page does not exist")}, status=404)


def _open(response: HttpResponse) -> HttpResponse:
    response["Access-Control-Allow-Origin"] = "*"
    response["Cache-Control"] = SHARED
    return response


def _of_event(request: HttpRequest, slug: str, document: Callable[[Results], object]) -> HttpResponse:
    def render() -> tuple[str, str]:
        results = results_of(slug)
        return results.event.revision, json.dumps(
            document(results), cls=DjangoJSONEncoder, ensure_ascii=False
        )

    return _open(
        cached_response(request, (document, slug), partial(revision_of, slug), render, content_type=JSON)
    )


def _summaries(events: QuerySet[Event]) -> list[dict[str, Any]]:
    keys = ("slug", "name", "phase", "date", "venue")
    rows = events.values_list(*keys, "championship__slug")
    return [dict(zip((*keys, "championship"), row, strict=True)) for row in rows]


def _championship(championship: Championship) -> dict[str, Any]:
    return {
        "slug": championship.slug,
        "name": championship.name,
        "events": _summaries(championship.events.all()),
    }


@api.get("/championships", response=list[schemas.Championship])
def championships(request: HttpRequest) -> HttpResponse:
    return _open(JsonResponse(list(map(_championship, Championship.objects.order_by("pk"))), safe=False))


@api.get("/championships/{slug:slug}", response=schemas.Championship)
def championship(request: HttpRequest, slug: str) -> HttpResponse:
    return _open(JsonResponse(_championship(get_object_or_404(Championship, slug=slug))))


@api.get("/events", response=list[schemas.EventSummary])
def events(request: HttpRequest) -> HttpResponse:
    return _open(JsonResponse(_summaries(Event.objects.all()), safe=False))


@api.get("/events/{slug:slug}", response=schemas.Event)
def event(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.event)


@api.get("/events/{slug:slug}/standings", response=schemas.Standings)
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, standings_json)


@api.get("/events/{slug:slug}/draws", response=list[schemas.Draw])
def draws(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.draws)


@api.get("/events/{slug:slug}/clock", response=schemas.Clock)
def clock(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.clock)


@api.get("/events/{slug:slug}/deals", response=list[schemas.Deal])
def deals(request: HttpRequest, slug: str) -> HttpResponse:
    return _of_event(request, slug, documents.deals)
