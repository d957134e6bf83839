"""A championship's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from scoring.board.caching import cached_page
from scoring.board.revisions import results_of
from scoring.board.rows import standings_rows
from tournament.models import Championship, Phase
from tournament.tokens import hashed
from tournament.web.access import anyone


@anyone
@require_safe
def championship_page(request: HttpRequest, slug: str) -> HttpResponse:
    def render() -> tuple[str, str]:
        championship, events, revision = _look_up(slug)
        everything = [results_of(event) for event in events]
        final = next((results for results in everything if results.event.phase == Phase.FINAL), None)
        context = {
            "championship": championship,
            "revision": revision,
            "regionals": [results for results in everything if results is not final],
            "results": final,
            "rows": standings_rows(final) if final else "",
            "lang": f"?lang={get_language()}",
        }
        return revision, render_to_string("board/championship.html", context)

    return cached_page(request, (championship_page, slug), lambda: _look_up(slug)[2], render)


def _look_up(slug: str) -> tuple[Championship, list[str], str]:
    """The championship, its events' slugs, and a revision that changes with any of them."""
    championship = get_object_or_404(Championship, slug=slug)
    revisions = dict(championship.events.values_list("slug", "revision"))
    return championship, list(revisions), hashed(repr((championship.name, revisions)))[:16]
