"""All that the site holds on a person, as the JSON that they or an organiser download."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse

from scoring.api.documents import standings_json
from scoring.board.revisions import results_of
from scoring.models import Penalty
from tournament.models import Event, Player, Team
from tournament.privacy.erasures import Contact, Erased, free_texts_of
from tournament.privacy.people import Traces
from tournament.web.shortcuts import download

_Json = dict[str, Any]


def record_of(traces: Traces) -> list[_Json]:
    """One entry for each event. Scores are the public ones, so none that is held gets out."""
    return [_in_event(event, traces) for event in _live_events(traces)]


def notes_naming(traces: Traces) -> list[_Json]:
    """The free texts that have the person's name. They may mean a namesake, or name others."""
    names = Erased()
    names.add(*traces.names())
    return [
        {"event": event.name, "text": text}
        for event in _live_events(traces)
        for text in dict.fromkeys(filter(names.mentioned_in, free_texts_of(event)))
    ]


def as_download(document: _Json) -> HttpResponse:
    text = json.dumps(document, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return download(text, "application/json", "personal-data.json")


def _live_events(traces: Traces) -> list[Event]:
    return sorted((each for each in traces.events() if not each.deleted_at), key=lambda e: (e.date, e.pk))


def _in_event(event: Event, traces: Traces) -> _Json:
    players = [player for player in traces.players if player.event == event]
    teams = dict.fromkeys(player.pair.team for player in players if player.pair)
    return {
        "event": event.name,
        "date": event.date,
        "players": list(map(_player, players)),
        "staff": [{"name": each.name, "role": each.role} for each in traces.staff if each.event == event],
        "contacts": [_contact(each) for each in traces.contacts if each.event == event],
        "teams": [_team(event, team) for team in teams],
    }


def _player(player: Player) -> _Json:
    facts = ("name", "hidden", "replaced", "cannot_travel", "volunteer")
    return {fact: getattr(player, fact) for fact in facts}


def _contact(contact: Contact) -> _Json:
    return {
        "name": contact.contact_name,
        "email": contact.contact_email,
        "phone": contact.contact_phone,
        "club": contact.club,
        "registered_at": contact.registered_at,
    }


def _team(event: Event, team: Team) -> _Json:
    rows = standings_json(results_of(event.slug))["standings"]
    penalties = Penalty.objects.filter(team=team, cancelled_at=None)
    return {
        "name": team.name,
        "status": team.status,
        "checked_in_at": team.checked_in_at,
        "result": next((row for row in rows if row["number"] == team.number), None),
        "penalties": list(penalties.values("offence", "sanction")),
    }
