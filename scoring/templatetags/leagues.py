"""Tags that bring a league's regulars to an organiser's pages. They give nothing to anyone else."""

from django import template

from scoring.leagues.namesakes import open_questions
from scoring.leagues.offers import described, known_to, names_to_offer
from tournament.core.changes import Actor
from tournament.teams.regulars import Appearance, Regular

register = template.Library()


@register.simple_tag(takes_context=True)
def regulars_to_offer(context: template.Context) -> list[str]:
    actor = _organiser(context)
    return names_to_offer(actor) if actor else []


@register.simple_tag(takes_context=True)
def namesake_questions(context: template.Context) -> list[tuple[Appearance, list[tuple[Regular, str]]]]:
    actor = _organiser(context)
    if actor is None:
        return []
    return [(row, described(known_to(actor, choices))) for row, choices in open_questions(actor.event)]


def _organiser(context: template.Context) -> Actor | None:
    actor = getattr(context.get("request"), "actor", None)
    return actor if isinstance(actor, Actor) and actor.organises else None
